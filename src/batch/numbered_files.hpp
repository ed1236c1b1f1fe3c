#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wobble {

struct NumberedFile {
  /// Frame lists are bit sets, so a number such as a time stamp is refused.
  static constexpr int max_number = 99'999'999;

  int number = 0;
  std::filesystem::path path;
};

/// The PNG files of the one sequence in a folder, or those that fit a pattern such as `out/shot_####.png`, by rising
/// number. Hidden files and those without a number are passed over. Throws InputError if there are none, or if they
/// are not one sequence.
std::vector<NumberedFile> list_numbered_files(const std::string& folder_or_pattern);

}  // namespace wobble

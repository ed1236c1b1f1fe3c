#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "encode/clip_reader.hpp"

namespace wobble {

/// A picture, a folder of PNG frames or a clip, as frames in order. Every failure is an InputError.
class Footage {
 public:
  explicit Footage(const std::filesystem::path& path);

  bool is_picture() const { return !is_folder_ && !clip_; }
  bool is_folder() const { return is_folder_; }
  /// The picture, or a folder's frames in the order of `comes_before`. A clip has none.
  const std::vector<std::filesystem::path>& files() const { return files_; }

  /// A clip's next frame, or none after its last.
  std::optional<Image> next_clip_frame();

 private:
  bool is_folder_ = false;
  std::vector<std::filesystem::path> files_;
  std::optional<ClipReader> clip_;
  bool ended_ = false;
};

/// Orders frames by their own names, with 9.png before 10.png.
bool comes_before(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace wobble

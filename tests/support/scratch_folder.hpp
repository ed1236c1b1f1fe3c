#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace wobble::testing {

/// An empty folder that is removed, with its contents, at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file inside, making folders as needed, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

  /// The sorted names in a folder inside, hidden ones too; none if it does not exist.
  std::vector<std::string> list(std::string_view folder = ".") const;

 private:
  std::filesystem::path path_;
};

}  // namespace wobble::testing

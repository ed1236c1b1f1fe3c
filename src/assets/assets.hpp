#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "assets/font/font.hpp"
#include "base/files.hpp"
#include "draw/texture.hpp"

namespace wobble {

/// Loads the files that a scene names. Every failure is an InputError that names the file.
class Assets {
 public:
  /// Refuses what is not an ordinary file, such as a folder or a pipe that would never end, and a Git LFS pointer.
  static void require_file(const std::filesystem::path& path);

  /// What `parse` makes of the file's bytes.
  template <class Parse>
  static auto read(const std::filesystem::path& path, const Parse& parse) {
    require_file(path);
    try {
      return parse(read_file(path));
    } catch (const std::bad_alloc&) {
      throw too_large_for_memory(path.string());
    }
  }

  /// A picture named several times is decoded once.
  std::shared_ptr<const Texture> texture(const std::filesystem::path& path);
  /// Likewise.
  const Font& font(const std::filesystem::path& path, const FontFace& face);

  /// A reader that accepts a doubtful file adds a message here, which names the file, the doubt and the cure. It is
  /// shown as a warning at the key that named the file.
  std::vector<std::string>& warnings_about(const std::filesystem::path& path) {
    return warnings_[path.lexically_normal()];
  }

 private:
  std::map<std::filesystem::path, std::vector<std::string>> warnings_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> textures_;
  std::map<std::pair<std::filesystem::path, FontFace>, Font> fonts_;
};

}  // namespace wobble

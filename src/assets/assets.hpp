#pragma once

#include <filesystem>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "assets/font/font.hpp"
#include "base/files.hpp"
#include "base/function_ref.hpp"
#include "draw/texture.hpp"

namespace wobble {

/// Loads the files that a scene names. Every failure is an InputError that names the file. Copies share what has been
/// loaded, and threads may use them at once.
class Assets {
 public:
  Assets();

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

  /// The same, once for each file and `purpose`, which must tell apart all that `parse` depends on.
  template <class Parse>
  auto parsed(const std::filesystem::path& path, const std::string& purpose, const Parse& parse) const {
    using Result = std::invoke_result_t<Parse, std::string_view>;
    return std::static_pointer_cast<const Result>(
        kept(path, purpose, [&] { return std::make_shared<const Result>(read(path, parse)); }));
  }

  /// Of a PNG, a JPEG or an SVG.
  std::shared_ptr<const Texture> texture(const std::filesystem::path& path) const;
  std::shared_ptr<const Artwork> artwork(const std::filesystem::path& path) const;
  Font font(const std::filesystem::path& path, const FontFace& face) const;

  /// What is doubtful about a file that has been accepted. Each names the file, the doubt and the cure, and is shown as
  /// a warning at the key that named the file.
  std::vector<std::string> warnings_about(const std::filesystem::path& path) const;

  /// Call it after each scene of a batch. It lets go of the files that the last few have not named.
  void release_unused() const;

 private:
  struct Store;
  using Erased = std::shared_ptr<const void>;

  void note_warnings(const std::filesystem::path& path, std::vector<std::string> warnings) const;
  Erased kept(const std::filesystem::path& path, const std::string& purpose, FunctionRef<Erased()> load) const;

  std::shared_ptr<Store> store_;
};

}  // namespace wobble

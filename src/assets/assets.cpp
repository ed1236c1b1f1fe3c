#include "assets/assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

std::string cure_for_missing(const fs::path& path) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", unreadable)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  if (const auto near = nearest_word(path.filename().string(), candidates)) {
    return fmt::format("did you mean {}?", quote(*near));
  }
  if (path.string().find('\\') != std::string::npos) return "separate folders with /";
  if (path.string().find(":/") != std::string::npos) return "a scene can name local files only";
  return "files are looked for beside the scene, or in the working folder for standard input and --set";
}

}  // namespace

void Assets::require_file(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (fs::is_regular_file(status)) {
    constexpr std::uintmax_t longest_pointer = 1024;
    if (fs::file_size(path, failure) <= longest_pointer) refuse_lfs_pointer(read_file(path), path.string());
    return;
  }
  const std::string name = quote(path.string());
  if (status.type() == fs::file_type::not_found) {
    throw InputError(fmt::format("there is no file {}; {}", name, cure_for_missing(path)));
  }
  if (failure) throw InputError(fmt::format("cannot read {}: {}", name, system_reason(failure.value())));
  throw InputError(fmt::format("{} is not an ordinary file", name));
}

std::shared_ptr<const Texture> Assets::texture(const fs::path& path) {
  auto& texture = textures_[path.lexically_normal()];
  if (!texture) {
    texture = read(path, [&](std::string_view bytes) {
      DecodedImage decoded = decode_to_srgb(bytes, path.string());
      warnings_about(path) = std::move(decoded.warnings);
      return std::make_shared<const Texture>(decoded.image);
    });
  }
  return texture;
}

const Font& Assets::font(const fs::path& path, const FontFace& face) {
  const std::pair key(path.lexically_normal(), face);
  if (!fonts_.contains(key)) fonts_.emplace(key, Font::read(path, face));
  return fonts_.at(key);
}

}  // namespace wobble

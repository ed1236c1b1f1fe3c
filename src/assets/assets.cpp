#include "assets/assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "assets/decal.hpp"
#include "assets/svg/svg.hpp"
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

struct Assets::Store {
  struct Entry {
    /// Held while it is loaded, so that others wait for this file alone.
    std::mutex loading;
    Erased value;
    std::size_t last_named = 0;
  };

  std::mutex mutex;
  std::map<std::pair<fs::path, std::string>, std::shared_ptr<Entry>> entries;
  std::map<fs::path, std::vector<std::string>> warnings;
  std::size_t scenes_done = 0;
};

Assets::Assets() : store_(std::make_shared<Store>()) {}

Assets::Erased Assets::kept(const fs::path& path, const std::string& purpose, FunctionRef<Erased()> load) const {
  std::unique_lock lock(store_->mutex);
  std::shared_ptr<Store::Entry>& slot = store_->entries[{path.lexically_normal(), purpose}];
  if (!slot) slot = std::make_shared<Store::Entry>();
  slot->last_named = store_->scenes_done;
  const std::shared_ptr<Store::Entry> entry = slot;
  lock.unlock();

  const std::scoped_lock loading(entry->loading);
  if (!entry->value) entry->value = load();
  return entry->value;
}

void Assets::release_unused() const {
  constexpr std::size_t scenes_remembered = 8;
  const std::scoped_lock lock(store_->mutex);
  const std::size_t now = ++store_->scenes_done;
  std::erase_if(store_->entries, [&](const auto& entry) { return entry.second->last_named + scenes_remembered < now; });
}

void Assets::note_warnings(const fs::path& path, std::vector<std::string> warnings) const {
  const std::scoped_lock lock(store_->mutex);
  store_->warnings[path.lexically_normal()] = std::move(warnings);
}

std::shared_ptr<const Texture> Assets::texture(const fs::path& path) const {
  return parsed(path, "picture", [&](std::string_view bytes) {
    if (looks_like_xml(bytes)) return texture_of(artwork(path));
    DecodedImage decoded = decode_to_srgb(bytes, path.string());
    note_warnings(path, std::move(decoded.warnings));
    return Texture(decoded.image);
  });
}

std::shared_ptr<const Artwork> Assets::artwork(const fs::path& path) const {
  return parsed(path, "artwork", [&](std::string_view bytes) {
    DecodedArtwork decoded = parse_svg(bytes, path.string());
    note_warnings(path, std::move(decoded.warnings));
    return std::move(decoded.artwork);
  });
}

Font Assets::font(const fs::path& path, const FontFace& face) const {
  const std::string purpose = fmt::format("font {} {}", face.index, face.weight.value_or(0));
  return *std::static_pointer_cast<const Font>(
      kept(path, purpose, [&] { return std::make_shared<const Font>(Font::read(path, face)); }));
}

std::vector<std::string> Assets::warnings_about(const fs::path& path) const {
  const std::scoped_lock lock(store_->mutex);
  const auto found = store_->warnings.find(path.lexically_normal());
  return found != store_->warnings.end() ? found->second : std::vector<std::string>();
}

}  // namespace wobble

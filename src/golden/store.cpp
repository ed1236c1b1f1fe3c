#include "golden/store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/png.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// A file that cannot even be looked at counts as there, so that reading it says why.
bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type() != fs::file_type::not_found;
}

void remove_file(const fs::path& path) {
  std::error_code failure;
  fs::remove(path, failure);
  if (failure) {
    throw OutputError(fmt::format("cannot remove {}: {}", quote(path.string()), system_reason(failure.value())));
  }
}

/// What a link points to may be anyone's, so it is the link that gives way.
void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::is_symlink(path, absent)) remove_file(path);
  write_file(path, bytes);
}

}  // namespace

fs::path GoldenStore::frame_path(int frame) const { return folder_ / fmt::format("{:04}.png", frame); }

bool GoldenStore::has_manifest() const { return is_there(manifest_path()); }

std::optional<Manifest> GoldenStore::read_manifest() const {
  if (!has_manifest()) return std::nullopt;
  return Manifest::parse(read_file(manifest_path()), manifest_path().string());
}

std::optional<Image> GoldenStore::read_frame(int frame) const {
  const fs::path path = frame_path(frame);
  if (!is_there(path)) return std::nullopt;
  const std::string bytes = read_file(path);
  refuse_lfs_pointer(bytes, path.string());
  try {
    return decode_image(bytes, path.string());
  } catch (const InputError& error) {
    throw DamagedGolden(error.what());
  }
}

std::vector<int> GoldenStore::frames_beyond(const std::vector<int>& wanted) const {
  std::vector<int> frames;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const std::int64_t number = parse_integer(entry.path().stem().string()).value_or(-1);
    if (number < 0 || number >= Scene::max_frames || entry.is_directory(absent)) continue;
    const auto frame = static_cast<int>(number);
    if (entry.path() == frame_path(frame) && !std::ranges::binary_search(wanted, frame)) frames.push_back(frame);
  }
  std::ranges::sort(frames);
  return frames;
}

void GoldenStore::write_manifest(const Manifest& manifest) const {
  replace_file(manifest_path(), manifest.to_string());
}

void GoldenStore::write_frame(int frame, const Image& image) const {
  replace_file(frame_path(frame), encode_png(image, PngEffort::small));
}

void GoldenStore::remove_frame(int frame) const { remove_file(frame_path(frame)); }

}  // namespace wobble

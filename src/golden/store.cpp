#include "golden/store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/png.hpp"
#include "golden/own_files.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// A file that cannot even be looked at counts as there, so that reading it says why.
bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type() != fs::file_type::not_found;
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

void GoldenStore::refuse_foreign_frames(const std::vector<int>& wanted) const {
  const std::vector<int> others = frames_beyond(wanted);
  if (others.empty() || has_manifest()) return;
  throw InputError(
      fmt::format("{} holds {} and no manifest, so they may not be goldens; remove them, or give another --golden",
                  quote(folder_.string()), frames_in_words(others)));
}

void GoldenStore::write_manifest(const Manifest& manifest) const {
  replace_file(manifest_path(), manifest.to_string());
}

void GoldenStore::write_frame(int frame, const Image& image) const {
  replace_file(frame_path(frame), encode_png(image, PngEffort::small));
}

void GoldenStore::remove_frame(int frame) const { remove_file(frame_path(frame)); }

void GoldenStore::remove_all() const {
  if (std::error_code absent; fs::is_symlink(folder_, absent)) return remove_file(folder_);
  // The manifest goes last, so that what an interruption leaves is still known for goldens.
  for (const int frame : frames_beyond({})) remove_frame(frame);
  remove_file(manifest_path());
  remove_folder_if_empty(folder_);
}

std::string frames_in_words(const std::vector<int>& frames) {
  constexpr std::size_t most_named = 6;
  const auto shown = std::span(frames).first(std::min(frames.size(), most_named));
  return fmt::format("frame{} {}{}", frames.size() == 1 ? "" : "s", fmt::join(shown, ", "),
                     frames.size() > shown.size() ? fmt::format(" and {} more", frames.size() - shown.size()) : "");
}

}  // namespace wobble

#include "golden/footage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/frame_record.hpp"
#include "encode/png_chunks.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// An APNG announces itself before its first pixels, and may well be called .png.
bool is_animated_png(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  std::ifstream file(path, std::ios::binary);
  std::string head(8, '\0');
  if (!file.read(head.data(), 8) || head != png_signature) return false;
  while (file.read(head.data(), 8) && !head.ends_with("IDAT")) {
    if (head.ends_with("acTL")) return true;
    file.seekg(std::streamoff{read_big_endian(head)} + 4, std::ios::cur);
  }
  return false;
}

std::vector<fs::path> frames_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code failure;
  for (const fs::path& path : fs::directory_iterator(folder, failure)) {
    const bool hidden = path.filename().string().starts_with('.');
    if (!hidden && equal_ignoring_case(path.extension().string(), ".png")) files.push_back(path);
  }
  if (failure) {
    throw InputError(fmt::format("cannot read {}: {}", quote(folder.string()), system_reason(failure.value())));
  }
  std::ranges::sort(files, comes_before);
  return files;
}

}  // namespace

Footage::Footage(const fs::path& path) : path_(path) {
  std::error_code ignored;
  is_folder_ = fs::is_directory(path, ignored);
  const std::string extension = lower_case(path.extension().string());
  if (is_folder_) {
    files_ = frames_in(path);
  } else if ((extension == ".png" && !is_animated_png(path)) || extension == ".jpg" || extension == ".jpeg") {
    files_ = {path};
  } else {
    clip_.emplace(path);
  }
}

ClipTiming Footage::timing() const {
  if (clip_) return ClipReader::timing_of(path_);
  const auto record = files_.empty() ? std::nullopt : inspect_png_file(files_.front()).value_or(PngFacts()).record;
  return {std::vector(files_.size(), record ? 1 / record->render.fps.to_double() : 0.0)};
}

std::optional<Image> Footage::next_clip_frame() {
  if (repeats_left_ == 0) {
    ended_ = ended_ || !clip_ || !clip_->read(picture_);
    if (ended_) return std::nullopt;
    repeats_left_ = pictures_read_ < holds_.size() ? holds_[pictures_read_++] : 1;
  }
  return --repeats_left_ > 0 ? picture_ : std::exchange(picture_, Image());
}

bool comes_before(const fs::path& a, const fs::path& b) {
  const std::string first = a.filename().string();
  const std::string second = b.filename().string();
  return first.size() != second.size() ? first.size() < second.size() : first < second;
}

}  // namespace wobble

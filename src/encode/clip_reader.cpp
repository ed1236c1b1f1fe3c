#include "encode/clip_reader.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace wobble {

ClipReader::ClipReader(const std::filesystem::path& path) : file_(path) {
  try {
    reader_ = video_module("read the clip " + file_.name()).read_video(file_.descriptor());
  } catch (const VideoFailure& failure) {
    fail(failure.what());
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(file_.path().string());
  }
}

bool ClipReader::read(Image& image) {
  VideoReader::Picture picture;
  try {
    picture = reader_->read();
  } catch (const VideoFailure& failure) {
    fail(failure.what());
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(file_.path().string());
  }
  if (picture.pixels == nullptr) {
    if (frames_read_ == 0) fail("it holds no frame");
    return false;
  }

  image.resize(picture.size);
  for (int y = 0; y < image.height(); ++y) {
    std::memcpy(image.row(y).data(), picture.pixels + y * picture.bytes_per_row, image.row(y).size_bytes());
  }
  ++frames_read_;
  return true;
}

ClipTiming ClipReader::timing_of(const std::filesystem::path& path) {
  const ClipReader clip(path);
  try {
    return clip.reader_->read_timing();
  } catch (const VideoFailure& failure) {
    clip.fail(failure.what());
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(path.string());
  }
}

void ClipReader::fail(const char* reason) const {
  const std::string place = frames_read_ > 0 ? " after " + counted(frames_read_, "frame") : "";
  throw InputError(fmt::format("cannot read the clip {}{}: {}", file_.name(), place, reason));
}

}  // namespace wobble

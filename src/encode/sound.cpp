#include "encode/sound.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"

namespace wobble {

void check_sound_file(const std::filesystem::path& file) { const Sound opened(file); }

Sound::Sound(const std::filesystem::path& file) : file_(file) {
  try {
    reader_ = video_module("read the sound " + file_.name()).read_sound(file_.descriptor());
  } catch (const VideoFailure& failure) {
    fail(failure.what());
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(file_.path().string());
  }
  decode_more();
  if (stretch_.empty()) fail("it holds no sound");
}

void Sound::read(std::int64_t position, std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  const std::int64_t begin = position * channels();
  const std::int64_t end = begin + std::ssize(samples);
  while (!stretch_.empty()) {
    const std::int64_t stretch_end = passed_ + std::ssize(stretch_);
    const std::int64_t from = std::max(begin, passed_);
    const std::int64_t to = std::min(end, stretch_end);
    if (from < to) std::ranges::copy(stretch_.subspan(from - passed_, to - from), samples.begin() + (from - begin));
    if (stretch_end >= end) return;
    decode_more();
  }
}

void Sound::decode_more() {
  passed_ += std::ssize(stretch_);
  try {
    stretch_ = reader_->read();
  } catch (const VideoFailure& failure) {
    fail(failure.what());
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(file_.path().string());
  }
}

void Sound::fail(const char* reason) const {
  throw InputError(
      fmt::format("cannot read the sound {}: {}; use a WAV, FLAC, MP3, AAC, Ogg or Opus file", file_.name(), reason));
}

}  // namespace wobble

#include "encode/sound.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"

namespace wobble {

namespace {

/// A file of floats may hold anything.
float tamed(float sample) { return std::isnan(sample) ? 0 : std::clamp(sample, -16.0F, 16.0F); }

}  // namespace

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
    if (from < to)
      std::ranges::transform(stretch_.subspan(from - passed_, to - from), samples.begin() + (from - begin), tamed);
    if (stretch_end >= end) return;
    decode_more();
  }
}

std::vector<float> Sound::read_all(std::int64_t longest) {
  std::vector<float> samples;
  for (; !stretch_.empty(); decode_more()) {
    if (passed_ + std::ssize(stretch_) > longest * channels()) {
      throw InputError(fmt::format("the sound {} is over {} s long; cut it, or play it with 'audio'", file_.name(),
                                   longest / sound_rate));
    }
    std::ranges::transform(stretch_, std::back_inserter(samples), tamed);
  }
  return samples;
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

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "encode/input_file.hpp"
#include "encode/video_module.hpp"

namespace wobble {

/// Decodes the first moment of a sound file, as a render would. Throws InputError if it cannot be used, and OutputError
/// if the video module is missing.
void check_sound_file(const std::filesystem::path& file);

/// A sound file at `sound_rate`, with endless silence before and after it. It throws as `check_sound_file` does.
class Sound {
 public:
  explicit Sound(const std::filesystem::path& file);

  int channels() const { return reader_->channels(); }

  /// Fills `samples`, with the channels interleaved, from the sample `position` on. It can only move forwards.
  void read(std::int64_t position, std::span<float> samples);
  /// All of it, in place of `read`. Throws InputError if it is longer than this many samples.
  std::vector<float> read_all(std::int64_t longest);

 private:
  void decode_more();
  [[noreturn]] void fail(const char* reason) const;

  InputFile file_;
  std::unique_ptr<SoundReader> reader_;
  /// The latest stretch that was decoded, and the number of values before it.
  std::span<const float> stretch_;
  std::int64_t passed_ = 0;
};

}  // namespace wobble

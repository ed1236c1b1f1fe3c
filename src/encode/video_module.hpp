// The face of src/video/, the only code that uses libav. It is a module, loaded on first use, because linking libav's
// hundred-odd shared libraries would add 45 ms to every start.
//
// The module knows no formats and makes no files. It reports a failure as a VideoFailure that holds only the reason,
// and a lack of memory, in whichever library, as std::bad_alloc.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/size.hpp"
#include "base/sound_rate.hpp"

namespace wobble {

class VideoFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using LibavOptions = std::vector<std::pair<std::string, std::string>>;

/// A clip to write, in libav's names.
struct VideoRecipe {
  std::string muxer;
  LibavOptions muxer_options;
  std::string encoder;
  LibavOptions encoder_options;
  std::string pixel_format;
  /// Tags YUV with the sRGB curve in place of BT.709's. RGB is always tagged so.
  bool srgb_transfer = false;
  Size size;
  std::int64_t fps_numerator = 30;
  std::int64_t fps_denominator = 1;

  /// No sound is written if `sound_channels` is 0.
  int sound_channels = 0;
  std::string sound_encoder;
  LibavOptions sound_options;
};

class VideoWriter {
 public:
  virtual ~VideoWriter() = default;

  /// The level that an H.264 encoder chose, times ten. 0 for any other codec.
  virtual int h264_level() const = 0;

  /// The planes follow one another without gaps.
  virtual void write_picture(std::span<const std::uint8_t> planes) = 0;
  /// The channels are interleaved.
  virtual void write_sound(std::span<const float> samples) = 0;
  virtual void finish() = 0;
};

class SoundReader {
 public:
  virtual ~SoundReader() = default;

  /// 1 or 2: any more are mixed down.
  virtual int channels() const = 0;
  /// The next stretch of sound, with the channels interleaved, valid until the next call. Empty at the end.
  virtual std::span<const float> read() = 0;
};

/// How long each stored picture of a clip is shown.
struct ClipTiming {
  /// In seconds. A still WebP has one of 0.
  std::vector<double> durations;
  /// What the format rounds them to, if its writers store a run of equal frames as one picture; otherwise 0.
  double delay_unit = 0;
};

class VideoReader {
 public:
  struct Picture {
    Size size;
    /// RGBA with straight alpha, valid until the next call. Null at the end.
    const std::uint8_t* pixels = nullptr;
    std::size_t bytes_per_row = 0;
  };

  virtual ~VideoReader() = default;

  virtual Picture read() = 0;
  /// Passes over the whole clip without decoding it, in place of `read`.
  virtual ClipTiming read_timing() = 0;
};

/// The descriptors are borrowed, and must stay open for as long as what is made from them lives.
class VideoModule {
 public:
  virtual ~VideoModule() = default;

  /// A regular file must be open for reading too.
  virtual std::unique_ptr<VideoWriter> write_video(int descriptor, const VideoRecipe& recipe) const = 0;
  virtual std::unique_ptr<VideoReader> read_video(int descriptor) const = 0;
  virtual std::unique_ptr<SoundReader> read_sound(int descriptor) const = 0;
  /// Of the libraries that were loaded.
  virtual std::string versions() const = 0;
};

/// Loads the module if that has not been done. Throws an OutputError that begins "cannot " and `purpose`.
const VideoModule& video_module(const std::string& purpose);

}  // namespace wobble

/// The one symbol that the module exports.
extern "C" [[gnu::visibility("default")]] const wobble::VideoModule* wobble_video_module();

#pragma once

#include <filesystem>
#include <memory>

#include "encode/input_file.hpp"
#include "encode/video_module.hpp"
#include "image/image.hpp"

namespace wobble {

/// Yields the frames of a local clip one by one, in sRGB with straight alpha. It reads what wobble writes (except
/// headerless rgba) and the other common containers, told apart by content.
///
/// A missing, damaged or cut-off clip is an InputError, from the constructor or from `read`. A missing video module is
/// an OutputError.
class ClipReader {
 public:
  explicit ClipReader(const std::filesystem::path& path);

  /// Puts the next frame in `image`, or returns false after the last.
  bool read(Image& image);

  static ClipTiming timing_of(const std::filesystem::path& path);

 private:
  [[noreturn]] void fail(const char* reason) const;

  InputFile file_;
  std::unique_ptr<VideoReader> reader_;
  int frames_read_ = 0;
};

}  // namespace wobble

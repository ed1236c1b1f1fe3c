#include "video/module.hpp"

#include <webp/decode.h>

#include "video/libav.hpp"

namespace wobble::video {
namespace {

/// Both libav and libwebp keep each part of a version in a byte.
std::string dotted(unsigned version) {
  return std::to_string(version >> 16) + '.' + std::to_string(version >> 8 & 255) + '.' + std::to_string(version & 255);
}

class Libav final : public VideoModule {
 public:
  Libav() { capture_log(); }

  std::unique_ptr<VideoWriter> write_video(int descriptor, const VideoRecipe& recipe) const override {
    return open_writer(descriptor, recipe);
  }
  std::unique_ptr<VideoReader> read_video(int descriptor) const override { return open_video_reader(descriptor); }
  std::unique_ptr<SoundReader> read_sound(int descriptor) const override { return open_sound_reader(descriptor); }
  std::string versions() const override {
    return std::string("FFmpeg ") + av_version_info() + ", libavcodec " + dotted(avcodec_version()) + ", libavformat " +
           dotted(avformat_version()) + ", libwebp " + dotted(WebPGetDecoderVersion());
  }
};

}  // namespace
}  // namespace wobble::video

const wobble::VideoModule* wobble_video_module() {
  static const wobble::video::Libav libav;
  return &libav;
}

#include "video/module.hpp"

#include "video/libav.hpp"

namespace wobble::video {
namespace {

class Libav final : public VideoModule {
 public:
  Libav() { capture_log(); }

  std::unique_ptr<VideoWriter> write_video(int descriptor, const VideoRecipe& recipe) const override {
    return open_writer(descriptor, recipe);
  }
  std::unique_ptr<VideoReader> read_video(int descriptor) const override { return open_video_reader(descriptor); }
  std::unique_ptr<SoundReader> read_sound(int descriptor) const override { return open_sound_reader(descriptor); }
};

}  // namespace
}  // namespace wobble::video

const wobble::VideoModule* wobble_video_module() {
  static const wobble::video::Libav libav;
  return &libav;
}

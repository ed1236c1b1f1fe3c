#include <fmt/core.h>

#include <new>
#include <optional>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "encode/alpha.hpp"
#include "encode/outputs.hpp"
#include "encode/sound_feed.hpp"
#include "encode/video_recipe.hpp"

namespace wobble {
namespace {

constexpr int highest_common_h264_level = 52;

class VideoOutput final : public Output {
 public:
  VideoOutput(const Destination& destination, const ClipSettings& settings)
      : settings_(settings), plan_(plan_video(destination, settings)), purpose_("write " + destination.description()) {
    const VideoModule& module = video_module(purpose_);
    if ((settings.soundtrack || settings.has_mix) && !plan_.recipe.sound_encoder.empty()) {
      plan_.recipe.sound_channels = sound_.emplace(settings_).channels();
    }
    file_.emplace(destination.out);
    naming_failures([&] { writer_ = module.write_video(file_->descriptor(), plan_.recipe); });
    for (const std::string& note : plan_.notes) add_note(note);
    if (const int level = writer_->h264_level(); level > highest_common_h264_level) {
      add_note(
          fmt::format("{} needs H.264 level {}.{}, and many players stop at 5.2, which holds 3840x2160 at 60 fps; "
                      "lower --scale or --fps, or use a faster --preset",
                      destination.description(), level / 10, level % 10));
    }
  }

  bool needs_mix() const override { return sound_ && settings_.has_mix; }

  void prepare(OutgoingFrame& frame) const override {
    convert_pixels(with_alpha_settled(*frame.image), plan_.layout, plan_.recipe.size, frame.prepared);
  }

  void write(const OutgoingFrame& frame) override {
    naming_failures([&] {
      writer_->write_picture(frame.prepared);
      if (sound_) sound_->feed(frame, [&](std::span<const float> samples) { writer_->write_sound(samples); });
    });
  }

  void finish() override {
    naming_failures([&] { writer_->finish(); });
    file_->commit();
  }

 private:
  const Image& with_alpha_settled(const Image& image) const {
    if (plan_.layout == PixelLayout::yuv420p || plan_.layout == PixelLayout::dithered_yuv420p)
      return over_matte(image, settings_);
    const bool lossy_with_alpha = plan_.layout == PixelLayout::yuva420p || plan_.layout == PixelLayout::yuva444p10le;
    thread_local Image spread;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the frame outlives the call, and copies are dear
    return lossy_with_alpha ? spread_edge_colours(image, spread) : image;
  }

  void naming_failures(FunctionRef<void()> work) const {
    try {
      work();
    } catch (const VideoFailure& failure) {
      throw OutputError(fmt::format("cannot {}: {}", purpose_, failure.what()));
    } catch (const std::bad_alloc&) {
      throw OutputError(fmt::format(
          "cannot {}: out of memory in the encoder; use a smaller --scale or a faster --preset, or allow more memory",
          purpose_));
    }
  }

  ClipSettings settings_;
  VideoPlan plan_;
  std::string purpose_;
  std::optional<SoundFeed> sound_;
  std::optional<AtomicFile> file_;
  std::unique_ptr<VideoWriter> writer_;
};

}  // namespace

std::unique_ptr<Output> open_video(const Destination& destination, const ClipSettings& settings) {
  return std::make_unique<VideoOutput>(destination, settings);
}

}  // namespace wobble

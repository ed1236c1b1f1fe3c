#include <algorithm>
#include <vector>

#include "video/decoder.hpp"
#include "video/module.hpp"

extern "C" {
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
}

namespace wobble::video {
namespace {

class ResamplingReader final : public SoundReader {
 public:
  explicit ResamplingReader(int descriptor)
      : decoder_(descriptor, AVMEDIA_TYPE_AUDIO),
        channels_(std::clamp(decoder_.stream().codecpar->ch_layout.nb_channels, 1, 2)) {}

  int channels() const override { return channels_; }

  std::span<const float> read() override {
    samples_.clear();
    while (samples_.empty() && !ended_) {
      const AVFrame* const frame = decoder_.next_frame();
      ended_ = frame == nullptr;
      // Files that were joined may change their rate or channels midway.
      if (ended_ || Source::of(*frame) != source_) {
        if (resampler_) resample(nullptr, 0);
        if (!ended_) start_resampler(*frame);
      }
      if (!ended_) resample(frame->extended_data, frame->nb_samples);
    }
    return samples_;
  }

 private:
  struct Source {
    int format = AV_SAMPLE_FMT_NONE;
    int rate = 0;
    int channels = 0;

    static Source of(const AVFrame& frame) { return {frame.format, frame.sample_rate, frame.ch_layout.nb_channels}; }
    friend bool operator==(const Source&, const Source&) = default;
  };

  void start_resampler(const AVFrame& frame) {
    source_ = Source::of(frame);
    AVChannelLayout from = frame.ch_layout;
    if (from.order != AV_CHANNEL_ORDER_NATIVE || source_.channels == 1)
      av_channel_layout_default(&from, source_.channels);
    AVChannelLayout to{};
    av_channel_layout_default(&to, channels_);
    SwrContext* resampler = nullptr;
    check(swr_alloc_set_opts2(&resampler, &to, AV_SAMPLE_FMT_FLT, sound_rate, &from,
                              static_cast<AVSampleFormat>(source_.format), source_.rate, 0, nullptr));
    resampler_.reset(resampler);
    check(av_opt_set_double(resampler, "rematrix_maxval", 1, 0));  // so that mixing down cannot clip
    // Sums of floats would follow the CPU's vector instructions, and whole numbers do not.
    if (source_.rate != sound_rate || source_.channels != channels_)
      check(av_opt_set_sample_fmt(resampler, "internal_sample_fmt", AV_SAMPLE_FMT_S32P, 0));
    check(swr_init(resampler));
  }

  /// Appends to `samples_`. Null planes bring out what the resampler holds back.
  void resample(std::uint8_t** planes, int count) {
    const std::size_t before = samples_.size();
    const int room = check(swr_get_out_samples(resampler_.get(), count)) + 1;
    samples_.resize(before + static_cast<std::size_t>(room) * channels_);
    auto* out = reinterpret_cast<std::uint8_t*>(&samples_[before]);
    const int made = check(swr_convert(resampler_.get(), &out, room, const_cast<const std::uint8_t**>(planes), count));
    samples_.resize(before + static_cast<std::size_t>(made) * channels_);
  }

  Decoder decoder_;
  int channels_;
  Source source_;
  Owned<SwrContext, swr_free> resampler_;
  std::vector<float> samples_;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<SoundReader> open_sound_reader(int descriptor) {
  return std::make_unique<ResamplingReader>(descriptor);
}

}  // namespace wobble::video

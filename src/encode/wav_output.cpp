#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "encode/bytes.hpp"
#include "encode/outputs.hpp"
#include "encode/sound_feed.hpp"

namespace wobble {
namespace {

static_assert(std::endian::native == std::endian::little);

/// For 16-bit stereo. Its members leave no padding.
struct WavHeader {
  std::array<char, 4> riff{'R', 'I', 'F', 'F'};
  std::uint32_t bytes_that_follow = 0;
  std::array<char, 8> wave_format{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
  std::uint32_t format_bytes = 16;
  std::uint16_t pcm = 1;
  std::uint16_t channels = 2;
  std::uint32_t rate = sound_rate;
  std::uint32_t bytes_per_second = 4 * sound_rate;
  std::uint16_t bytes_per_sample = 4;
  std::uint16_t bits = 16;
  std::array<char, 4> data{'d', 'a', 't', 'a'};
  std::uint32_t data_bytes = 0;
};
static_assert(sizeof(WavHeader) == 44);

class WavOutput final : public Output {
 public:
  WavOutput(const Destination& destination, ClipSettings settings) : settings_(std::move(settings)), sound_(settings_) {
    const std::int64_t bytes = 4 * sound_.length();
    if (!std::in_range<std::uint32_t>(bytes + sizeof(WavHeader))) {
      throw InputError(
          fmt::format("cannot write {}: a WAV file holds at most 6.2 hours; write it in parts with --frames",
                      destination.description()));
    }
    const WavHeader header{.bytes_that_follow = static_cast<std::uint32_t>(bytes + sizeof(WavHeader) - 8),
                           .data_bytes = static_cast<std::uint32_t>(bytes)};
    file_.emplace(destination.out).write(as_text(std::span(&header, 1)));
    if (!settings_.has_mix && !settings_.soundtrack)
      add_note(fmt::format("there is no sound, so {} is silent", destination.description()));
  }

  bool needs_pictures() const override { return false; }
  bool needs_mix() const override { return settings_.has_mix; }
  void prepare(OutgoingFrame& /*frame*/) const override {}

  void write(const OutgoingFrame& frame) override {
    sound_.feed(frame, [&](std::span<const float> samples) {
      for (const float sample : samples) {
        const auto whole = static_cast<std::int16_t>(std::clamp(std::round(sample * 32768), -32768.0F, 32767.0F));
        waiting_.push_back(whole);
        if (sound_.channels() == 1) waiting_.push_back(whole);
      }
      if (waiting_.size() >= sound_rate) flush();
    });
  }

  void finish() override {
    flush();
    file_->commit();
  }

 private:
  void flush() {
    file_->write(as_text(std::span<const std::int16_t>(waiting_)));
    waiting_.clear();
  }

  ClipSettings settings_;
  SoundFeed sound_;
  std::optional<AtomicFile> file_;
  std::vector<std::int16_t> waiting_;
};

}  // namespace

std::unique_ptr<Output> open_wav(const Destination& destination, const ClipSettings& settings) {
  return std::make_unique<WavOutput>(destination, settings);
}

}  // namespace wobble

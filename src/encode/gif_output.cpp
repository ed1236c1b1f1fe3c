#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "encode/gif_changes.hpp"
#include "encode/palette/paletted_output.hpp"

namespace wobble {
namespace {

/// Delays are in hundredths of a second. Browsers play 0 or 1 as 10.
constexpr int shortest_delay = 2;
constexpr int longest_delay = 65535;
constexpr int highest_rate = 100 / shortest_delay;

/// The frames that are stored, and how long each is shown. Every frame starts within a rounding of its true time, so
/// no error builds up.
struct Timetable {
  std::vector<int> frames;
  std::vector<int> delays;
};

Timetable timetable_for(const ClipSettings& settings) {
  const std::int64_t count = std::ssize(settings.frames);
  const Rational rate = std::min(settings.fps, Rational(highest_rate));
  const std::int64_t end = std::max<std::int64_t>(nearest_whole(Rational(100 * count) / settings.fps), shortest_delay);
  Timetable timetable;
  for (std::int64_t start = 0, slot = 0; start < end; ++slot) {
    std::int64_t next = nearest_whole(Rational(100 * (slot + 1)) / rate);
    const std::int64_t source = std::min(nearest_whole(Rational(slot) * settings.fps / rate), count - 1);
    if (next + shortest_delay > end || source == count - 1) next = end;
    timetable.frames.push_back(settings.frames[source]);
    timetable.delays.push_back(static_cast<int>(next - start));
    start = next;
  }
  return timetable;
}

class GifOutput final : public PalettedOutput {
 public:
  GifOutput(const Destination& destination, const ClipSettings& clip, std::vector<int> delays)
      : PalettedOutput(clip, Transparency::kept, ChannelDepth::eight_bits),
        delays_(std::move(delays)),
        file_(destination.out) {}

  void write(const OutgoingFrame& frame) override {
    if (frame.prepared.empty()) return;
    if (changes_) {
      write_held_frame(frame.prepared);
    } else {
      file_.write(changes_.emplace(settings().size, palette(), has_clear_pixels()).header());
      first_ = frame.prepared;
    }
    held_ = frame.prepared;
  }

  void finish() override {
    write_held_frame(first_);
    file_.write(GifWriter::trailer);
    file_.commit();
  }

 private:
  void write_held_frame(const Bytes& next) { file_.write(changes_->encode(held_, next, delays_[written_++])); }

  std::vector<int> delays_;
  AtomicFile file_;
  std::optional<GifChanges> changes_;
  Bytes first_;
  /// The latest picture, which is written when the next is known.
  Bytes held_;
  std::size_t written_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_gif(const Destination& destination, const ClipSettings& settings) {
  if (Rational(100) / settings.fps > Rational(longest_delay)) {
    throw InputError(fmt::format("{} cannot run as slowly as {} fps; raise --fps", destination.description(),
                                 settings.fps.to_string()));
  }
  Timetable timetable = timetable_for(settings);
  ClipSettings stored = settings;
  stored.frames = std::move(timetable.frames);
  auto output = std::make_unique<GifOutput>(destination, stored, std::move(timetable.delays));
  if (stored.frames.size() < settings.frames.size()) {
    output->add_note(fmt::format(
        "{} keeps {} of the {} frames, at the true length: GIF ends at {} fps; --fps {} is smoother",
        destination.description(), stored.frames.size(), settings.frames.size(), highest_rate, highest_rate));
  }
  return output;
}

}  // namespace wobble

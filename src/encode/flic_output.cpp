#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "encode/flic.hpp"
#include "encode/palette/paletted_output.hpp"

namespace wobble {
namespace {

Rational ticks_per_second(flic::Dialect dialect) { return dialect == flic::Dialect::fli ? 70 : 1000; }

/// Throws InputError if the header's fields cannot hold the clip.
flic::Header header_for(const Destination& destination, const ClipSettings& settings) {
  constexpr int largest_field = 65535;
  const auto dialect = destination.format == Format::fli ? flic::Dialect::fli : flic::Dialect::flc;
  if (settings.size != destination.forced_size().value_or(settings.size)) {
    throw InputError(fmt::format("{} cannot be {}x{}: FLI is always 320x200; use .flc for other sizes",
                                 destination.description(), settings.size.width, settings.size.height));
  }
  if (settings.frames.size() > largest_field) {
    throw InputError(fmt::format("{} cannot hold {} frames: the format ends at {}; select fewer with --frames",
                                 destination.description(), settings.frames.size(), largest_field));
  }
  const std::int64_t delay = std::max<std::int64_t>(nearest_whole(ticks_per_second(dialect) / settings.fps), 1);
  if (delay > largest_field) {
    throw InputError(fmt::format("{} cannot run as slowly as {} fps; raise --fps", destination.description(),
                                 settings.fps.to_string()));
  }
  return {dialect, settings.size, static_cast<int>(settings.frames.size()), static_cast<std::uint32_t>(delay)};
}

class FlicOutput final : public PalettedOutput {
 public:
  FlicOutput(const Destination& destination, const ClipSettings& clip)
      : PalettedOutput(clip, Transparency::matted,
                       destination.format == Format::fli ? ChannelDepth::six_bits : ChannelDepth::eight_bits),
        name_(destination.description()),
        header_(header_for(destination, clip)),
        file_(destination.out) {
    rewind();
    note_limits();
  }

  void write(const OutgoingFrame& frame) override {
    if (first_.empty()) {
      const Bytes whole = flic::encode_first_frame(header_, palette(), frame.prepared);
      header_.first_frame_bytes = whole.size();
      append(flic::encode_header(header_));
      append(whole);
      first_ = frame.prepared;
    } else {
      append(flic::encode_change(header_, previous_, frame.prepared));
    }
    previous_ = frame.prepared;
  }

  void finish() override {
    append(flic::encode_change(header_, previous_, first_));
    rewind();
    file_.write(as_text(flic::encode_header(header_)));
    file_.commit();
  }

 private:
  void note_limits() {
    const Rational rate = ticks_per_second(header_.dialect) / Rational(header_.delay);
    if (rate != settings().fps) {
      add_note(fmt::format("{} plays at {:.4g} fps, not {:.4g}: its frames last a whole number of {}", name_,
                           rate.to_double(), settings().fps.to_double(),
                           header_.dialect == flic::Dialect::fli ? "seventieths of a second" : "milliseconds"));
    }
    if (header_.frame_count > 4000) {
      add_note(fmt::format("{} has more than the 4000 frames that Autodesk's own players take", name_));
    }
    if (std::max(header_.size.width, header_.size.height) > 4096 || header_.delay > 2000) {
      add_note(fmt::format("{} is so large or slow that FFmpeg recognises it only with -f flic", name_));
    }
  }

  void append(const Bytes& bytes) {
    if (bytes.size() > std::numeric_limits<std::uint32_t>::max() - header_.file_bytes) {
      throw OutputError(fmt::format("cannot write {}: the format ends at 4 GB; use --scale or fewer frames", name_));
    }
    file_.write(as_text(bytes));
    header_.file_bytes += bytes.size();
  }

  void rewind() {
    if (::lseek(file_.descriptor(), 0, SEEK_SET) < 0) {
      throw OutputError(fmt::format(
          "cannot write {}: the format begins with its own length, so it needs a file and not a pipe", name_));
    }
  }

  std::string name_;
  flic::Header header_;
  AtomicFile file_;
  Bytes first_;
  Bytes previous_;
};

}  // namespace

std::unique_ptr<Output> open_flic(const Destination& destination, const ClipSettings& settings) {
  return std::make_unique<FlicOutput>(destination, settings);
}

}  // namespace wobble

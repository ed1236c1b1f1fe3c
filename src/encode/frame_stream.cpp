#include <fmt/core.h>
#include <unistd.h>

#include <optional>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "encode/outputs.hpp"
#include "encode/pixel_layout.hpp"

namespace wobble {
namespace {

class FrameStream final : public Output {
 public:
  FrameStream(const Destination& destination, ClipSettings settings)
      : format_(destination.format), settings_(std::move(settings)) {
    if (!destination.is_standard_output()) file_.emplace(destination.out);
  }

  void prepare(OutgoingFrame& frame) const override {
    if (format_ == Format::png) prepare_png(frame, settings_);
    if (format_ == Format::y4m) {
      convert_pixels(over_matte(*frame.image, settings_), PixelLayout::yuv420p, settings_.size, frame.prepared);
    }
  }

  void write(const OutgoingFrame& frame) override {
    if (format_ == Format::y4m) {
      if (frame.number == settings_.frames.front()) {
        send(fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", settings_.size.width,
                         settings_.size.height, settings_.fps.numerator(), settings_.fps.denominator()));
      }
      send("FRAME\n");
    }
    send(format_ == Format::rgba ? as_text(frame.image->pixels()) : as_text(frame.prepared));
  }

  void finish() override {
    if (file_) file_->commit();
  }

 private:
  void send(std::string_view bytes) { file_ ? file_->write(bytes) : write_standard_output(bytes); }

  Format format_;
  ClipSettings settings_;
  std::optional<AtomicFile> file_;
};

}  // namespace

std::unique_ptr<Output> open_frame_stream(const Destination& destination, const ClipSettings& settings) {
  if (destination.is_standard_output() && ::isatty(STDOUT_FILENO) != 0) {
    throw InputError("standard output is a terminal, which cannot show frames; pipe it to a program, or name a file");
  }
  return std::make_unique<FrameStream>(destination, settings);
}

}  // namespace wobble

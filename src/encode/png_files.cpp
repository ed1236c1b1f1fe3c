#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "encode/outputs.hpp"
#include "encode/png_chunks.hpp"
#include "encode/png_fast.hpp"

namespace wobble {
namespace {

class PngFiles final : public Output {
 public:
  PngFiles(Destination destination, ClipSettings settings)
      : destination_(std::move(destination)), settings_(std::move(settings)) {
    if (!settings_.frames.empty()) file_.emplace(destination_.path_of(settings_.frames.front()));
  }

  bool needs_mix() const override { return settings_.record && settings_.record->has_mix; }

  void prepare(OutgoingFrame& frame) const override {
    if (wants(frame)) prepare_png(frame, settings_);
  }

  void write(const OutgoingFrame& frame) override {
    if (!wants(frame)) return;
    const std::filesystem::path path = destination_.path_of(frame.number);
    if (!file_ || file_->destination() != path) file_.emplace(path);
    // The mix goes before the chunk that ends the file.
    const std::string_view png = as_text(frame.prepared);
    const std::size_t split = needs_mix() ? png.size() - png_chunk("IEND", {}).size() : png.size();
    file_->write(png.substr(0, split));
    if (needs_mix()) file_->write(mix_chunk(frame.sound).append(png.substr(split)));
    // `--resume` and `encode` check each frame of a sequence, and waiting for the disk would set the pace.
    file_->commit(destination_.is_sequence() ? Durability::cached : Durability::flushed);
    file_.reset();
  }

  void finish() override { file_.reset(); }

 private:
  bool wants(const OutgoingFrame& frame) const { return std::ranges::binary_search(settings_.frames, frame.number); }

  Destination destination_;
  ClipSettings settings_;
  /// The first frame's file is opened at the start, to learn early whether it can be.
  std::optional<AtomicFile> file_;
};

}  // namespace

std::unique_ptr<Output> open_png_files(const Destination& destination, const ClipSettings& settings) {
  if (!destination.is_sequence() && settings.frames.size() > 1) {
    const std::string numbered = std::filesystem::path(destination.out).replace_extension().string() + "_####.png";
    throw InputError(
        fmt::format("{} holds one frame, but {} are selected; pick one with --frames {}, number them with -o {}, or "
                    "write a clip such as .apng or .mp4",
                    destination.description(), settings.frames.size(), settings.frames.front(), quote(numbered)));
  }
  return std::make_unique<PngFiles>(destination, settings);
}

void prepare_png(OutgoingFrame& frame, const ClipSettings& settings) {
  encode_fast_png(*frame.image, frame.prepared, frame.scratch);
  if (settings.record) add_record(frame.prepared, *settings.record, frame.number);
}

}  // namespace wobble

#include "encode/palette/paletted_output.hpp"

#include <algorithm>
#include <utility>

namespace wobble {

PalettedOutput::PalettedOutput(ClipSettings settings, Transparency transparency, ChannelDepth depth)
    : settings_(std::move(settings)),
      transparency_(transparency),
      depth_(depth),
      census_(std::ssize(settings_.frames)) {}

void PalettedOutput::study(const Image& image) { census_->add(as_shown(image)); }

void PalettedOutput::finish_studying() {
  has_clear_pixels_ = census_->saw_clear();
  const std::vector<ColourCount> colours = census_->colours();
  census_.reset();
  // GIF needs a spare index for clear pixels, and packs better with one for unchanged pixels, but not at the cost of
  // an exact palette.
  const bool spare = transparency_ == Transparency::kept && (has_clear_pixels_ || colours.size() > 256);
  mapper_.emplace(choose_palette(colours, spare ? 255 : 256, depth_), settings_.dither);
}

void PalettedOutput::prepare(OutgoingFrame& frame) const {
  if (std::ranges::binary_search(settings_.frames, frame.number)) {
    mapper_->map(as_shown(*frame.image), frame.prepared);
  } else {
    frame.prepared.clear();
  }
}

const Image& PalettedOutput::as_shown(const Image& image) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the frame outlives the call, and copies are dear
  return transparency_ == Transparency::matted ? over_matte(image, settings_) : image;
}

}  // namespace wobble

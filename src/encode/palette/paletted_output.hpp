#pragma once

#include <optional>
#include <vector>

#include "encode/outputs.hpp"
#include "encode/palette/choose.hpp"
#include "encode/palette/mapper.hpp"

namespace wobble {

/// An output with one palette for the whole clip. It studies every frame that it will store, since a colour may be in
/// only one, and prepares each as one index a pixel.
class PalettedOutput : public Output {
 public:
  std::vector<int> frames_to_study() const final { return settings_.frames; }
  void study(const Image& image) final;
  void finish_studying() final;
  void prepare(OutgoingFrame& frame) const final;

 protected:
  enum class Transparency { kept, matted };

  /// Frames that are not among `settings.frames` are prepared as no indices at all.
  PalettedOutput(ClipSettings settings, Transparency transparency, ChannelDepth depth);

  const ClipSettings& settings() const { return settings_; }

  /// These are known once the studying is finished. Clear pixels have the index after the palette's last.
  const Palette& palette() const { return mapper_->palette(); }
  bool has_clear_pixels() const { return has_clear_pixels_; }

 private:
  const Image& as_shown(const Image& image) const;

  ClipSettings settings_;
  Transparency transparency_;
  ChannelDepth depth_;
  std::optional<ColourCensus> census_;
  std::optional<PaletteMapper> mapper_;
  bool has_clear_pixels_ = false;
};

}  // namespace wobble

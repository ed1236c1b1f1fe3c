#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "encode/bytes.hpp"
#include "encode/palette/nearest.hpp"

namespace wobble {

/// Turns pixels into indices. An index depends only on the pixel's colour and place, so what is still never flickers
/// and a dither pattern never crawls. A colour that is in the palette is never dithered.
class PaletteMapper {
 public:
  PaletteMapper(Palette palette, bool dither);

  const Palette& palette() const { return palette_; }

  /// Clear pixels get the index after the palette's last. Several threads may call it at once.
  void map(const Image& image, Bytes& indices) const;

 private:
  /// How to show one colour: as `other` on `share` pixels of every 64, and as `nearest` on the rest.
  struct Mixture {
    ColourKey key = ~ColourKey{0};
    std::uint8_t nearest = 0;
    std::uint8_t other = 0;
    std::uint16_t share = 0;
  };

  Mixture mixture_for(ColourKey key) const;
  Mixture work_out_mixture(ColourKey key) const;

  Palette palette_;
  NearestColour nearest_;
  bool dither_;
  /// Mixtures as whole words, so that threads can share them without a lock.
  mutable std::vector<std::atomic<std::uint64_t>> remembered_;
};

}  // namespace wobble

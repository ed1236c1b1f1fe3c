#pragma once

#include "draw/display_list.hpp"

namespace wobble {

/// A drop shadow, as a display list keeps it: a picture of its own, whose alpha is blurred and then painted in one
/// colour. That picture is the coarser the wider the blur is, so every blur costs about as much.
struct PlacedShadow {
  /// The widest blur in the caster's pixels. Stretching so smooth a picture is wrong by about a level at most.
  static constexpr double max_deviation = 2.5;

  /// It reaches beyond the main picture on each side, because what is out there blurs into it.
  DisplayList caster;
  /// The caster's pixels that hold any shadow once they are blurred.
  PixelBox box;
  /// The main picture's pixels to one of the caster's; at least 1.
  double coarseness = 1;
  /// The main picture's corner is this many of the caster's pixels across and down.
  int margin = 0;

  /// Of the Gaussian blur, in the caster's pixels, and where it is cut off.
  double deviation = 0;
  int radius = 0;

  SolidShader shader;
  float opacity = 1;
};

}  // namespace wobble

// Drop shadows, blurs and glows, as a display list keeps them.
#pragma once

#include <optional>
#include <vector>

#include "draw/display_list.hpp"

namespace wobble {

/// What is to be blurred, as a picture of its own. It is the coarser the wider the blur is, so every blur costs about
/// as much.
struct CoarsePicture {
  /// It reaches beyond the main picture on each side, because what is out there blurs into it.
  DisplayList contents{Size{}};
  /// Its pixels that hold anything once they are blurred.
  PixelBox box;
  /// The main picture's pixels to one of its own; at least 1.
  double coarseness = 1;
  /// The main picture's corner is this many of its own pixels across and down.
  int margin = 0;
};

/// Its alpha is blurred and then painted in one colour.
struct PlacedShadow : CoarsePicture {
  /// The widest blur in its own pixels. Stretching so smooth a picture is wrong by about a level at most.
  static constexpr double max_deviation = 2.5;

  /// Of the Gaussian blur, in its own pixels, and where it is cut off.
  double deviation = 0;
  int radius = 0;

  SolidShader shader;
  float opacity = 1;
};

/// One term of a filter that is a sum of Gaussians.
struct Gaussian {
  /// In the pixels of what is filtered.
  double deviation = 0;
  double weight = 1;
};

/// It is blurred in full colour.
struct PlacedBlur : CoarsePicture {
  std::vector<Gaussian> filter;
  /// A glow is light: it saturates softly, and adds to what is dark behind it.
  bool is_glow = false;
  /// In place of its own colours.
  std::optional<Colour> colour;
  float opacity = 1;
};

}  // namespace wobble

// What a clip path or a mask lets through, from the shapes in it.
#pragma once

#include "draw/artwork.hpp"

namespace wobble::svg {

/// A single shape keeps its curves. Several are united, to within `tolerance`.
Artwork::Clip clip_of(const Artwork::Group& contents, double tolerance);

/// A mask of opaque shapes in black and white is a clip, and Figma writes many such.
struct HardMask {
  Region region;
  /// It lets a share through somewhere, which has been rounded to all or nothing.
  bool is_rounded = false;
};

HardMask hard_mask_of(const Artwork::Group& contents, bool by_alpha, double tolerance);

}  // namespace wobble::svg

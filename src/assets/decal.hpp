// Artwork on the things that it gives their shape to.
#pragma once

#include <map>
#include <mutex>

#include "draw/artwork.hpp"

namespace wobble {

/// The colours of a shape that was cut from artwork: as paths while the shape is rigid, and as a picture for a mesh.
class Decal {
 public:
  /// `placement` takes the artwork to the coordinates of `silhouette`. Only what is inside `window` is drawn.
  Decal(Artwork::Group artwork, const Affine& placement, std::vector<Contour> silhouette,
        std::optional<Path> window = {});

  const Artwork::Group& artwork() const { return artwork_; }
  const Affine& placement() const { return placement_; }

  void draw(Canvas canvas) const;
  /// At least this fine, unless that takes over 4,096 pixels a side. Its colours continue beyond the silhouette, so
  /// that a mesh alone shapes the edge. Any thread may ask.
  Picture picture(double pixels_per_unit) const;
  Colour mean_colour() const;

 private:
  Artwork::Group artwork_;
  Affine placement_;
  std::vector<Contour> silhouette_;
  std::optional<Path> window_;

  mutable std::mutex mutex_;
  /// By the exponent of their pixels per unit, which are a power of two.
  mutable std::map<int, Picture> pictures_;
};

/// The whole of it, 2,048 pixels along its longer side. Flat shapes are still filled with its paths.
Texture texture_of(const std::shared_ptr<const Artwork>& artwork);

/// What `draw` paints within `box`.
Image picture_within(const Aabb& box, Size size, Canvas::Drawing draw);

}  // namespace wobble

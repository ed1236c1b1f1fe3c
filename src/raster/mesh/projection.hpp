#pragma once

#include <span>

#include "base/affine.hpp"
#include "base/size.hpp"
#include "draw/space/affine3.hpp"
#include "raster/mesh/facet.hpp"

namespace wobble::mesh {

/// How a scene becomes a picture. A *projected* point is (x d, y d, d) in perspective, where d is its distance ahead,
/// and otherwise (x, y, nearness); x and y are in pixels.
struct Projection {
  Affine3 matrix;
  Size size;
  /// In perspective, what is closer than this is cut away. It is 0 for a parallel projection.
  double near = 0;

  /// The camera's, for a canvas that `to_pixels` puts in the picture.
  static Projection of(const Scenery& scenery, const Affine& to_pixels, Size picture);

  bool perspective() const { return near > 0; }
  /// What divides a projected point's x and y.
  double divisor(Vec3 projected) const { return perspective() ? projected.z : 1; }
};

/// The ramp whose value at the pixel (x, y) is dot(coefficients, (x, y, 1)), for a facet in `box`.
Ramp ramp_of(Vec3 coefficients, const PixelBox& box);
/// The ramps whose values at (x, y) are the coordinates of `map.map_vector({x, y, 1})`.
std::array<Ramp, 3> ramps_of(const Affine3& map);

/// The part of a convex polygon that is in the picture. Two polygons that share an edge share it after clipping too.
class ClippedPolygon {
 public:
  /// Takes at most Facet::max_corners projected points. It is empty if any is not finite.
  ClippedPolygon(std::span<const Vec3> projected, const Projection& projection);

  const PixelBox& box() const { return box_; }
  bool empty() const { return box_.empty(); }

  /// Adds a copy of `facet` with these corners and this box, or several if clipping has left too many corners for one.
  void add_to(FacetBatch& batch, const Facet& facet) const;

  /// Each of the five planes that clip can add one corner.
  static constexpr int max_corners = Facet::max_corners + 5;

 private:
  void snap(std::span<const Vec3> projected, const Projection& projection);

  PixelBox box_;
  int count_ = 0;
  std::array<Corner, max_corners> corners_;
};

/// The pixels that may show the unit ball under `projected`, which is a placement followed by the projection.
PixelBox box_of_ellipsoid(const Affine3& projected, const Projection& projection);

}  // namespace wobble::mesh

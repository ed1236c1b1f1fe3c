// Colours that are fixed to a mesh, so that they move and bend with it.
#pragma once

#include <span>

#include "base/aabb.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/paint.hpp"
#include "kinds/common/fill.hpp"

namespace wobble {

/// One colour, or a picture and each point's place on it.
struct MeshMaterial {
  Colour colour = colours::white;
  std::shared_ptr<const Texture> texture;
  std::vector<Vec2> places;

  /// A paint as seen along z, on the points that were written at these places. `to_paint` leads to its coordinates.
  static MeshMaterial painted(const Paint& paint, std::span<const Vec3> written, const Affine& to_paint = {});
  /// In 3D: a fill that spans `frame`, upright as it is seen from +z.
  static MeshMaterial seen_from_front(const Fill& fill, double time, const Aabb& frame, std::span<const Vec3> written);
  /// A colour map of each point's share, from 0 to 1.
  static MeshMaterial mapped(std::span<const ColourStop> stops, std::span<const double> shares);

  /// Near one of the mesh's points.
  Colour colour_at(std::size_t point) const;

  template <class Point>
  void apply_to(Mesh<Point>& mesh) const {
    mesh.colour = colour;
    mesh.texture = texture;
    mesh.texture_points = places;
  }
};

/// How fine the picture of an SVG is in 3D, where the size on the screen differs from place to place.
inline constexpr double decal_pixels_in_3d = 4;

}  // namespace wobble

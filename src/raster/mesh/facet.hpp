// What every mesh and solid is turned into before it is drawn: convex polygons and ellipsoids, in pixels.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "base/pixel_box.hpp"
#include "draw/space/space.hpp"
#include "draw/texture.hpp"

namespace wobble::mesh {

/// A quantity that changes evenly across the picture. A facet's are measured from the top left of its box, where
/// floats are precise enough.
struct Ramp {
  float per_x = 0;
  float per_y = 0;
  float start = 0;

  constexpr float at(float x, float y) const { return per_x * x + per_y * y + start; }
};

/// Premultiplied, from 0 to 255.
using Channels = std::array<float, 4>;
using Triple = std::array<float, 3>;
/// A matrix, row by row.
using Rows = std::array<Triple, 3>;

constexpr Triple triple_of(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
constexpr Rows rows_of(const Affine3& m) { return {triple_of(m.row(0)), triple_of(m.row(1)), triple_of(m.row(2))}; }

/// What changes across a triangle. Each ramp gives its value times the nearness, which is linear in perspective too.
struct Varyings {
  bool has_colour = false;
  bool has_normal = false;
  const Texture* texture = nullptr;
  std::array<Ramp, 4> colour;
  std::array<Ramp, 3> normal;
  std::array<Ramp, 2> texture_point;
};

/// An ellipsoid's nearness is its facet's ramp plus the root of a quadratic, which is negative outside the outline.
struct Bulge {
  /// The quadratic is xx x^2 + xy x y + yy y^2 + rest.
  float xx = 0;
  float xy = 0;
  float yy = 0;
  Ramp rest;

  /// The point of the unit ball that is seen at a nearness n is eye + ray / n.
  Triple eye{};
  std::array<Ramp, 3> ray;
  /// From that point to the surface's normal.
  Rows to_normal{};
  /// How much of the unit ball one pixel spans.
  float pixel = 0;
  const Markings* markings = nullptr;
  std::array<Channels, 3> inks{};
};

/// A polygon's corner, in fixed point.
struct Corner {
  static constexpr int fraction_bits = 8;

  std::int32_t x = 0;
  std::int32_t y = 0;
};

struct Facet {
  static constexpr int max_corners = 6;

  PixelBox box;
  /// Greater is nearer: one over the distance ahead in perspective, the height towards the sun for shadows, 1 in 2D.
  Ramp nearness;
  /// Facets of one layer hide each other, and layers are blended in turn. Layer 0 holds everything opaque.
  std::uint32_t layer = 0;
  Channels colour{};
  /// In the scene's axes, on the side that is seen.
  Triple normal{};
  float gloss = 0;
  /// Null in 2D.
  const Space::Solid* solid = nullptr;
  /// What replaces the colour and the normal, if anything does.
  const Varyings* varyings = nullptr;
  /// An ellipsoid has this in place of corners.
  const Bulge* bulge = nullptr;
  /// It is seen from inside its solid, or from behind.
  bool is_far_side = false;
  int corner_count = 0;
  std::array<Corner, max_corners> corners;
};

/// Facets and what they point to.
struct FacetBatch {
  std::vector<Facet> facets;
  std::deque<Varyings> varyings;
  std::deque<Bulge> bulges;
};

}  // namespace wobble::mesh

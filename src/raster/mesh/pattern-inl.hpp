// The patterns on ellipsoids. Each shape is given by how far inside it a point of the unit ball is.
#if defined(WOBBLE_MESH_PATTERN) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_PATTERN
#undef WOBBLE_MESH_PATTERN
#else
#define WOBBLE_MESH_PATTERN
#endif

#include <numbers>

#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// `paint` over a surface, which stays as translucent as it was.
HWY_INLINE Colours painted(const Colours& surface, const Colours& paint) {
  const Floats scale = splat(1.0F / 255);
  return surface * (splat(1.0F) - paint.a * scale) + paint * (surface.a * scale);
}

HWY_INLINE Floats towards(float x, float y, const Vectors& point) { return splat(x) * point.x + splat(y) * point.y; }

/// Every other octant.
HWY_INLINE Floats in_octants(const Vectors& point) {
  const Floats nearest = hn::Min(hn::Min(hn::Abs(point.x), hn::Abs(point.y)), hn::Abs(point.z));
  return hn::IfThenElse(point.x * point.y * point.z > splat(0.0F), nearest, hn::Neg(nearest));
}

/// The squares of a truncated octahedron.
HWY_INLINE Floats in_squares(const Vectors& point) {
  const Vectors size{hn::Abs(point.x), hn::Abs(point.y), hn::Abs(point.z)};
  return hn::Max(hn::Max(size.x, size.y), size.z) - (size.x + size.y + size.z) * splat(2.0F / 3);
}

/// A pentagram is what lies behind at least four of its five lines.
HWY_INLINE Floats in_star(const Vectors& point) {
  constexpr std::array<std::array<float, 2>, 5> tips{
      {{0, 1}, {0.951F, 0.309F}, {0.588F, -0.809F}, {-0.588F, -0.809F}, {-0.951F, 0.309F}}};
  Floats least = splat(2.0F);
  Floats second_least = least;
  for (const auto& [x, y] : tips) {
    const Floats behind = splat(0.25F) - towards(x, y, point);
    second_least = hn::Min(second_least, hn::Max(least, behind));
    least = hn::Min(least, behind);
  }
  return second_least;
}

inline Colours patterned(Colours colour, const Bulge& bulge, const Vectors& point) {
  const auto shader = [&](const Channels& paint, Floats inside) HWY_ATTR {
    colour = painted(colour, splat(paint) * saturated(inside * splat(0.8F / bulge.pixel) + splat(0.5F)));
  };
  const auto& [first, second, third] = bulge.inks;
  switch (bulge.markings->pattern) {
    case Markings::Pattern::none:
      break;
    case Markings::Pattern::panels: {
      const Floats octants = in_octants(point);
      const Floats squares = in_squares(point);
      shader(first, octants);
      shader(second, squares);
      shader({0, 0, 0, 150}, splat(0.022F) - hn::Min(hn::Abs(squares), hn::Abs(octants) + at_least(squares, 0)));
      break;
    }
    case Markings::Pattern::beach: {
      constexpr float slope = std::numbers::sqrt3_v<float> / 2;
      const Floats rising = towards(slope, -0.5F, point);
      const Floats falling = towards(slope, 0.5F, point);
      shader(first, hn::Min(point.y, rising));
      shader(second, hn::Min(point.y, hn::Neg(falling)));
      shader(third, hn::Min(rising, hn::Neg(falling)));
      shader(first, splat(0.2F) - hn::Sqrt(point.x * point.x + point.y * point.y));
      break;
    }
    case Markings::Pattern::stripe:
      shader(first, splat(0.35F) - hn::Abs(point.y));
      break;
    case Markings::Pattern::quarters:
      shader(first, in_octants(point));
      break;
    case Markings::Pattern::dot: {
      const Vectors off{point.x - splat(0.5F), point.y, hn::Abs(point.z) - splat(0.866F)};
      shader(first, splat(0.28F) - hn::Sqrt(dot(off, off)));
      break;
    }
    case Markings::Pattern::star:
      shader(first, in_star(point));
      break;
  }
  return colour;
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

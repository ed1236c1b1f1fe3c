// The liquid's own units, and its particles. A length of 1 is a cell, a time of 1 is a step, and a mass of 1 is a cell
// of liquid of density 1. The centres of cells lie at whole coordinates.
#pragma once

#include "base/aabb.hpp"
#include "base/time.hpp"
#include "sim/liquid/liquid.hpp"

namespace wobble::physics::liquid {

inline constexpr int particles_per_cell = 4;
/// A particle that gets this many cells from the origin is lost.
inline constexpr float farthest_cell = 60'000;
inline constexpr float fastest_particle = 256;

struct Units {
  /// In px.
  double cell = 0;
  /// Finer cells take shorter steps, so that a splash crosses about as many in each.
  int ticks() const { return cell >= 6 ? 5 : cell >= 3 ? 2 : 1; }
  double seconds() const { return ticks() * tick_seconds; }
  /// What one of each is in the world.
  double speed() const { return cell / seconds(); }
  double acceleration() const { return speed() / seconds(); }
  double mass() const { return mass_per_volume(square(cell), true); }

  /// A little off the round numbers that scenes are written in, so that no wall runs exactly through a cell's centre.
  static constexpr Vec2 origin{-0.4983, -0.5021};
  Vec2 to_grid(Vec2 point) const { return point / cell + origin; }
  Vec2 to_world(Vec2 point) const { return (point - origin) * cell; }
  Aabb to_world(const Aabb& box) const { return {to_vec3(to_world(box.min.xy())), to_vec3(to_world(box.max.xy()))}; }
};

/// A liquid's material in those units.
struct Material {
  float density = 1;
  /// Dynamic.
  float viscosity = 0;
  float tension = 0;
  /// Of a drop that slides over a solid.
  float friction = 0;
  /// The share of its velocity that a particle takes from the grid in a step. The rest is its own, as in FLIP.
  float smoothing = 0;
};

struct Float2 {
  float x = 0;
  float y = 0;

  static Float2 of(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
  Vec2 exact() const { return {x, y}; }
};

/// Which of the four cell centres round a point can be seen from it: top left, top right, bottom left, bottom right.
using Sight = std::uint8_t;
/// No solid is near enough to close a face that the point uses.
inline constexpr Sight clear_sight = 0xff;

inline constexpr int most_exposure = 255;

struct Particle {
  /// At the start of the step.
  Float2 position;
  /// How far it goes in the step, unless a solid stops it.
  Float2 move;
  Float2 velocity;
  /// Its place in the order of pouring.
  std::uint32_t serial = 0;
  LiquidId liquid{};
  std::uint8_t foam = 0;
  /// How near the surface the last step found it.
  std::uint8_t exposure = 1;
  Sight sight = clear_sight;
};

}  // namespace wobble::physics::liquid

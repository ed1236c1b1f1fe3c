// How water looks. None of it acts on the bodies.
#pragma once

#include <span>

#include "draw/canvas.hpp"
#include "draw/space/space.hpp"
#include "sim/event.hpp"

namespace wobble {

struct WaterLook {
  /// After this many seconds a splash has left no trace.
  static constexpr double splash_life = 4;

  Aabb area;
  std::span<const Splash> splashes;
  double time = 0;
  double gravity = 0;

  /// How far the surface is raised at a place on it.
  double rise_at(Vec3 place) const;

  void draw(Canvas canvas, const Paint& paint, Colour tint) const;
  void draw(Space& space, Colour tint) const;
};

}  // namespace wobble

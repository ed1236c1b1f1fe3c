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

  struct Spray {
    Splash splash;
    /// The acceleration that wind gives its drops.
    Vec3 wind;
    /// The water's `drift` at the time.
    Vec3 drift;
  };

  Aabb area;
  std::span<const Spray> splashes;
  double time = 0;
  double gravity = 0;
  /// What the size of the spray is multiplied by.
  double spray_size = 1;
  /// How far the current has carried the water.
  Vec3 drift;

  bool is_calm() const { return splashes.empty() && drift == Vec3{}; }

  /// How far the surface is raised at a place on it.
  double rise_at(Vec3 place) const;

  void draw(Canvas canvas, const Paint& paint, Colour tint) const;
  void draw(Space& space, Colour tint) const;
};

}  // namespace wobble

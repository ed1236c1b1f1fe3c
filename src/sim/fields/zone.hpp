#pragma once

#include <optional>
#include <span>

#include "base/aabb.hpp"
#include "sim/body.hpp"

namespace wobble {

/// A part of the world that acts on what touches it, as it is during one tick.
struct Zone {
  struct Magnet {
    Vec3 position;
    double strength = 0;
  };
  struct Water {
    double density = 1;
    double drag = 2;
  };

  ObjectId owner = ObjectId::none;
  Aabb area = Aabb::everywhere();
  /// Sorted. If it is absent, the zone acts on every object.
  std::optional<std::span<const ObjectId>> affects;

  Vec3 force;
  Vec3 acceleration;
  double drag = 0;
  Magnet magnet;
  std::optional<Water> water;

  bool acts_on(ObjectId object) const;
  /// The height of the area's top.
  double surface(bool flat) const { return flat ? area.min.y : area.max.y; }
};

/// What gravity and zones do to one body or point.
struct Influence {
  Vec3 acceleration;
  /// In 1/s.
  double drag = 0;

  /// Adds all of a zone but its water.
  void add(const Zone& zone, Vec3 position, double mass);

  /// The steady acceleration that has the same effect over a tick. It is exact, and so stable, for any drag.
  Vec3 over_tick(Vec3 velocity) const;
};

/// The drag that, applied as a steady force for a tick, slows as much as this one does continuously.
double drag_over_tick(double drag);

}  // namespace wobble

#pragma once

#include <memory>
#include <optional>

#include "base/aabb.hpp"
#include "sim/body.hpp"
#include "sim/fields/wind.hpp"

namespace wobble {

enum class ZoneId : std::uint32_t {};

/// A force field: a part of the world that acts on what touches it.
struct Zone {
  struct Magnet {
    Vec3 position;
    double strength = 0;

    friend bool operator==(const Magnet&, const Magnet&) = default;
  };
  struct Water {
    /// What its density is multiplied by in the pressure of a flow: the half of Bernoulli's equation.
    static constexpr double drag_coefficient = 0.5;

    double density = 1;
    double drag = 2;
    Vec3 current;

    /// Archimedes' principle: the acceleration that it gives to what is wholly under it.
    Vec3 buoyancy(Vec3 gravity, double own_density) const { return gravity * (-density / own_density); }
    /// The same with the pull of its current on what is at rest.
    Vec3 push(Vec3 gravity, double own_density) const { return buoyancy(gravity, own_density) + current * drag; }

    friend bool operator==(const Water&, const Water&) = default;
  };

  /// Sorted. If they are null, the zone acts on every object.
  struct Targets {
    std::shared_ptr<const std::vector<ObjectId>> objects;

    friend bool operator==(const Targets& a, const Targets& b) {
      return a.objects == b.objects || (a.objects && b.objects && *a.objects == *b.objects);
    }
  };

  ObjectId owner = ObjectId::none;
  Aabb area = Aabb::everywhere();
  Targets affects;

  Vec3 force;
  Vec3 acceleration;
  double drag = 0;
  Magnet magnet;
  std::optional<Water> water;
  std::optional<Wind> wind;

  bool acts_on(ObjectId object) const;
  /// The height of the area's top.
  double surface(bool flat) const { return flat ? area.min.y : area.max.y; }

  friend bool operator==(const Zone&, const Zone&) = default;
};

/// What gravity and zones do to one body or point.
struct Influence {
  Vec3 acceleration;
  /// In 1/s.
  double drag = 0;

  /// Adds all of a zone but its water and wind.
  void add(const Zone& zone, Vec3 position, double mass);
  /// Adds the water that covers this share of it.
  void add(const Zone::Water& water, Vec3 gravity, double density, double share = 1) {
    acceleration += water.push(gravity, density) * share;
    drag += water.drag * share;
  }
  /// Adds the wind's form drag on a speck of density 1, which is `size` px across.
  void add(const Wind& wind, Vec3 position, Vec3 velocity, double size);

  /// The steady acceleration that has the same effect over a tick. It is exact, and so stable, for any drag.
  Vec3 over_tick(Vec3 velocity) const;
};

/// The drag that, applied as a steady force for a tick, slows as much as this one does continuously.
double drag_over_tick(double drag);

}  // namespace wobble

// A gel as the world is told of it, and as it is seen from outside.
#pragma once

#include <limits>

#include "base/aabb.hpp"
#include "sim/body.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {

enum class GelId : std::uint32_t {};

struct GelMaterial {
  enum class Volume { cells, neighbours, foam };

  double stiffness = 0.3;
  /// From 0 to 1.
  double damping = 0.3;
  int reach = 1;
  Volume volume = Volume::cells;
  double density = 1;
  /// In place of `density`, if above 0.
  double mass = 0;
  double strength = std::numeric_limits<double>::infinity();
};

struct GelDefinition {
  ObjectId owner = ObjectId::none;
  /// The objects that it passes through.
  ObjectSet ignored;
  TopologyPtr topology;
  GelMaterial material;
  /// Rising.
  std::vector<PointIndex> pins;
  /// Once it is dynamic, it rests under its own weight in the shape as written.
  bool settle = false;
  /// How briskly each piece turns back to the way up that it was placed with, in swings per second.
  double upright = 0;
  /// As in CollisionFilter.
  ObjectSet ignored_models;
  ObjectId model = ObjectId::none;
  double bounce = 0;
  double friction = 0.4;
  /// The box round the whole shape as written, if each of its pieces comes in through the bounds by itself.
  std::optional<Aabb> spread;
};

struct GelState {
  TopologyPtr topology;
  /// These three are as long as the grid. A point that does not exist has a finite place that means nothing.
  std::vector<std::uint8_t> exists;
  std::vector<Vec3> points;
  /// That of the point's most strained spring, from the shape as written; negative if it is compressed.
  std::vector<float> strains;

  double mass = 0;
  /// Of the centre of mass.
  Vec3 position;
  Vec3 velocity;
  /// Of the collision mesh's vertices.
  Aabb bounds;
  /// Of its rest shape, against the topology.
  double scale = 1;
  /// Over the volume at rest.
  double volume = 1;
  /// The largest strain, without its sign.
  double stress = 0;
  std::int64_t springs = 0;
  /// A digest of its velocities, its rest lengths and how it has been cut.
  std::uint64_t hidden = 0;

  /// Moves `share` of the way to the state a tick later. What has torn or been carved since then stays whole.
  void approach(const GelState& next, double share);

  Vec3 place_of(const Anchor& anchor) const {
    return blended(topology->grid.blend(anchor), [&](PointIndex point) { return points[point]; });
  }
};

}  // namespace wobble

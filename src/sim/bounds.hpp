#pragma once

#include "sim/dynamics/rigid_world.hpp"

namespace wobble::physics {

/// The walls of the world, each a kinematic half-space with a collision category of its own. Whatever appears outside a
/// wall has that category taken from its mask until it has come in.
struct Bounds {
  /// `area` may be endless on any side.
  static Bounds around(const Aabb& area, RigidWorld& rigid);

  struct Wall {
    HalfSpace space;
    std::uint32_t category = 0;
  };
  struct Outsider {
    BodyId body{};
    std::uint32_t walls = 0;
  };

  Aabb area;
  std::vector<Wall> walls;
  std::vector<Outsider> outsiders;

  /// The categories of the walls that a point is behind.
  std::uint32_t behind(Vec3 point) const;
  /// Those that stand too near their opposites for something of this size.
  std::uint32_t too_near_for(Vec3 size) const;
  /// Those that may close behind something: its centre is inside, and it has either cleared the wall or turned back.
  std::uint32_t passed_by(Vec3 centre, Vec3 velocity, const Aabb& extent) const;

  /// Call it when a body becomes dynamic.
  void admit(BodyId id, RigidWorld& rigid);
  void close_behind_bodies(RigidWorld& rigid);
};

}  // namespace wobble::physics

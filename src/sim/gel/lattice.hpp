#pragma once

#include <span>
#include <vector>

#include "sim/gel/gel.hpp"
#include "sim/piece.hpp"
#include "sim/zone.hpp"

namespace wobble::physics {

/// A gel's points and the forces between them. It knows nothing of contacts.
///
/// A tick is `feel`, `steer` if there are pins, and then `substeps()` or more equal rounds of `accelerate` and `move`.
/// Contacts `kick` and `nudge` points between those two.
class Lattice {
 public:
  /// It starts at rest as written, around the origin.
  Lattice(const Grid& grid, const Filling& filling, const GelMaterial& material, int dimensions);

  /// These points have no inverse mass from now on, and go where `steer` says.
  void pin(std::span<const PointIndex> points);
  /// Puts it there as written, moving as a rigid body. The spin is in radians per second.
  void place(const Pose& pose, Vec3 velocity, Vec3 spin);
  /// Changes the rest lengths so that, as it is placed, it bears its weight on its pins and on `supported`.
  void settle(Vec3 gravity, std::span<const PointIndex> supported);
  /// After carving or tearing. No cell gains, and the points that remain keep their places and velocities.
  void refill(const Filling& filling);

  /// What the water did in a tick.
  struct Wetting {
    /// The share of the volume that is under water.
    double share = 0;
    ObjectId water = ObjectId::none;
  };
  /// Works out the tick's outside accelerations.
  Wetting feel(Vec3 gravity, std::span<const Zone> zones, ObjectId owner);
  /// Gives the pins the velocity that takes them to this placement in one tick.
  void steer(const Pose& next);

  /// The fewest that are stable.
  int substeps() const;
  /// Adds all forces to the velocities: outside ones, springs, damping and volume.
  void accelerate(double seconds);
  void move(double seconds);

  bool exists(PointIndex point) const;
  Vec3 position(PointIndex point) const;
  Vec3 velocity(PointIndex point) const;
  double inverse_mass(PointIndex point) const;
  /// Adds to the velocity.
  void kick(PointIndex point, Vec3 change);
  /// Adds to the position.
  void nudge(PointIndex point, Vec3 by);

  double mass() const;
  struct Centre {
    Vec3 position;
    Vec3 velocity;
  };
  Centre centre() const;

  /// The cells that are stretched past the material's strength, rising.
  std::vector<CellIndex> overstrained() const;
  /// Sets all but `flesh` and `bounds`.
  void measure(GelState& state) const;
};

}  // namespace wobble::physics

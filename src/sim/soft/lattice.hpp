#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/collision/collider.hpp"
#include "sim/fields/zone.hpp"
#include "sim/soft/gel.hpp"
#include "sim/soft/lattice_points.hpp"
#include "sim/soft/pieces.hpp"
#include "sim/soft/settle.hpp"
#include "sim/soft/springs.hpp"
#include "sim/soft/volume.hpp"

namespace wobble::physics {

/// A gel's points and the forces between them. It knows nothing of contacts.
///
/// A tick is `steer` if there are pins, `feel`, and then `substeps()` or more equal rounds of `accelerate` and `move`.
/// Contacts apply their impulses between those two.
class Lattice {
 public:
  /// It starts at rest as written, around the origin.
  Lattice(const Grid& grid, const Filling& filling, const GelMaterial& material, int dimensions);

  /// These points have no inverse mass from now on, and go where `steer` says.
  void pin(std::span<const PointIndex> points);
  /// Puts it there as written, moving as a rigid body. The spin is in radians per second.
  void place(const Pose& pose, Vec3 velocity, Vec3 spin);
  /// Makes its rest shape `scale` times as large as `topology`. A sudden change is made about `pivot`, which stays put.
  void rescale(const Topology& topology, const GelMaterial& material, double scale, Vec3 pivot);
  double scale() const { return scale_; }
  /// Changes the rest lengths so that, as it is placed, it bears its weight on its pins and on `supported`.
  void settle(Vec3 gravity, std::span<const PointIndex> supported);
  /// Between ticks, after carving or tearing. No cell gains, and the points that remain keep their places and
  /// velocities. Only the `changed` cells differ from the last filling.
  void refill(const Filling& filling, const GridBox& changed);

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

  /// The fewest that are stable in this tick. It rises while the gel is squeezed hard, so ask after each `feel`.
  int substeps() const;
  /// Adds all forces to the velocities: outside ones, springs, damping and volume.
  void accelerate(double seconds);
  void move(double seconds) { points_.move(seconds); }

  bool exists(PointIndex point) const { return points_.exists(point); }
  Vec3 position(PointIndex point) const {
    return points_.frame.origin + points_.get(LatticePoints::rest, point) +
           points_.get(LatticePoints::displacement, point);
  }
  Vec3 velocity(PointIndex point) const { return points_.drift + points_.get(LatticePoints::velocity, point); }
  double inverse_mass(PointIndex point) const { return points_[LatticePoints::mobility][point] * inner_inverse_mass_; }
  /// Adds to the velocity.
  void add_velocity(PointIndex point, Vec3 change) { points_.add(LatticePoints::velocity, point, change); }
  /// Moves all of it.
  void shift(Vec3 by) { points_.frame.origin += by; }
  /// Adds to the position.
  void nudge(PointIndex point, Vec3 by) { points_.add(LatticePoints::displacement, point, by); }
  /// Undoes this share of what its rest lengths have crept.
  void recover(double share) { springs_.recover(share); }
  /// Call it before `substeps` in a tick in which something strikes it.
  void absorb_impact() { springs_.absorb_impact(); }
  /// Call it in each tick in which a body of this mass presses on so many contacts.
  void bear(double mass, double gravity, int contacts);
  /// Stops every point.
  void halt();

  /// Whether a cell is flattened or inside out.
  bool is_crushed(CellIndex cell) const { return relative_volume(points_, cell) < 0.2; }
  /// Visits the triangle or tetrahedron at each corner of each cell, with its points in the order that gives it a
  /// positive volume at rest. Unless it is `everywhere`, it does so only round the corners that had lost half of
  /// theirs.
  void for_each_corner(bool everywhere, FunctionRef<void(std::span<const PointIndex>)> visit) const;

  Pieces pieces() const { return {points_.grid, {points_[LatticePoints::bearing], points_.grid.size()}}; }
  /// Holds every cell that has, or whose shards may have, a part within this distance of a place.
  GridBox cells_near(Vec3 place, double distance) const;
  /// The speed of sound, in spacings a second.
  double wave_rate() const { return std::sqrt(rate_); }
  /// How fast the sides of a crack spring apart: the strain that they lose, times the speed of sound.
  double recoil_speed() const { return strength_ * wave_rate() * points_.grid.spacing; }

  double mass() const { return mass_; }
  /// Of a point with whole cells all round it.
  double inner_inverse_mass() const { return inner_inverse_mass_; }
  struct Centre {
    Vec3 position;
    Vec3 velocity;
  };
  Centre centre() const;

  /// The cells that tear now, rising: of those stretched past the material's strength, the worst in each neighbourhood.
  /// After a `refill` there are none until the cells around have had time to feel it, so a crack runs as a line.
  std::vector<CellIndex> overstrained() const;
  /// The principal direction of a cell's stretch, along the grid's axes.
  Vec3 stretch_direction(CellIndex cell) const;
  /// Sets all but `topology` and `bounds`.
  void measure(GelState& state) const;

  static auto members(auto& self) {
    return std::tie(self.points_, self.density_, self.strength_, self.rate_, self.springs_, self.pressure_,
                    self.hardening_, self.wanted_hardening_, self.mass_, self.inner_inverse_mass_, self.shares_,
                    self.bearing_, self.pins_, self.supported_, self.settlement_, self.frame_point_,
                    self.first_of_tick_, self.ticks_until_tearing_, self.findings_, self.scale_);
  }

 private:
  /// Sets what the cells bear and the points weigh, where these cells have a say.
  void lump(const Filling& filling, const GridBox& cells);
  /// For each point, whether its piece has a pin or a support.
  std::vector<std::uint8_t> held_points() const;
  /// Adds to the forces the share of a settled weight that the springs cannot bear.
  void lift(const Settlement& settlement);
  void choose_frame_point();
  /// Keeps the frame with the gel, so that the floats stay small.
  void recentre_frame();

  LatticePoints points_;
  double density_;
  double strength_;
  /// Young's modulus over the density and the square of the spacing.
  double rate_;
  Springs springs_;
  CellPressure pressure_;

  /// What all forces between the points are multiplied by, and the value that this tick's loads call for.
  double hardening_ = 1;
  double wanted_hardening_ = 1;

  double scale_ = 1;
  double mass_ = 0;
  double inner_inverse_mass_ = 0;
  /// The sums of the columns `share` and `bearing`.
  double shares_ = 0;
  double bearing_ = 0;
  std::vector<PointIndex> pins_;
  std::vector<PointIndex> supported_;
  std::optional<Settlement> settlement_;
  /// The point that the frame follows.
  PointIndex frame_point_ = 0;

  bool first_of_tick_ = true;
  int ticks_until_tearing_ = 0;
  /// What the tick's first substep found in each stretch.
  struct Findings {
    float strain = 0;
    CellPressure::Findings cells;
  };
  std::vector<Findings> findings_;
};

}  // namespace wobble::physics

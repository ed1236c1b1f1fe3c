#pragma once

#include "sim/dynamics/rigid_world.hpp"
#include "sim/soft/lattice.hpp"

namespace wobble::physics {

/// Lets a joint hold a gel. A body without a shape stands for the mean motion of the lattice points round the anchor:
/// it has their mass, inertia and momentum, and what is done to it is passed on to them. They stay free to deform.
class Attachment {
 public:
  Attachment() = default;
  /// Adds its body, with the origin at `place`. That is kinematic if the nearest point is pinned. The lattice must have
  /// a point.
  Attachment(const Lattice& lattice, const Grid& grid, Vec3 place, RigidWorld& rigid);

  BodyId body() const { return body_; }

  /// Before a tick: fits the body to the points, by shape matching. Returns false if they are all gone.
  [[nodiscard]] bool follow(const Lattice& lattice, int pieces, RigidWorld& rigid);
  /// Within the solver, if it is dynamic: gives the body the points' mean twist, and then gives the points what the
  /// body has gained since.
  void load(const Lattice& lattice, Bodies& bodies);
  void store(Lattice& lattice, const Bodies& bodies) const;

  static auto members(auto& self) {
    return std::tie(self.body_, self.points_, self.scale_, self.spacing_, self.is_pinned_, self.pieces_, self.mass_,
                    self.inverse_inertia_, self.loaded_);
  }

 private:
  struct Point {
    PointIndex index = 0;
    /// Where it was from the anchor at first.
    Vec3 own;
    /// In this tick, and from the points' centre of mass.
    double mass = 0;
    Vec3 arm;
  };

  void drop_lost_points(const Lattice& lattice, int pieces);
  Twist mean_twist(const Lattice& lattice) const;

  BodyId body_{};
  /// The nearest to the anchor is first.
  std::vector<Point> points_;
  /// The gel's scale, and its spacing at that.
  double scale_ = 1;
  double spacing_ = 0;
  bool is_pinned_ = false;
  int pieces_ = 0;
  double mass_ = 0;
  Mat3 inverse_inertia_;
  Twist loaded_;
};

}  // namespace wobble::physics

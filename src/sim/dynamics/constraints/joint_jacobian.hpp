#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/dynamics/constraints/phase.hpp"

namespace wobble::physics {

/// On the first body. Between ticks they are kept as forces, which suit any number of substeps.
struct JointImpulses {
  std::array<double, 6> locked{};
  /// On the free coordinate: of its motor or spring, and of its limits.
  double drive = 0;
  double limit = 0;

  JointImpulses operator*(double k) const;
};

struct Joint {
  JointType type = JointType::hinge;
  std::array<BodyId, 2> bodies{};
  /// In the coordinates of each body's shape.
  std::array<Vec3, 2> anchors;
  /// In the second's. `across` is square to it, and in 2D in the plane.
  Vec3 axis;
  Vec3 across;
  /// From the second's coordinates to the first's, as they were when it was connected.
  Rotation reference;
  /// In 2D: the difference of their angles then. In 3D: the hinge's angle a tick ago, which counts the whole turns.
  Angle angle;
  /// What a spring's frequency refers to, if it is not the body's own mass.
  std::array<std::optional<double>, 2> sprung_masses;
  JointSettings settings;

  bool connected = false;
  /// It is connected and one of its bodies is dynamic, so it is a constraint of that body's island.
  bool linked = false;

  /// What the last tick found.
  struct Solution {
    JointImpulses forces;
    /// The mean size of the force.
    double load = 0;
    /// How far it has given way, in px.
    double error = 0;
  } solution;
  /// While it is in a batch of hinges, that has its solution.
  struct Lane {
    std::uint32_t colour = 0;
    std::uint32_t index = 0;
  };
  std::optional<Lane> lane;
};

/// Any joint within one tick, in doubles: up to six locked rows and the row of its free coordinate.
///
/// All are solved at once, so that a small bob on a long arm costs no iterations. With K = J M⁻¹ Jᵀ split into its
/// locked part A, the free row's own entry c and their coupling b, the free row meets the inverse mass c - bᵀ A⁻¹ b
/// (the Schur complement), and each unit of its impulse takes A⁻¹ b off the locked ones.
class JointJacobian {
 public:
  using Twists = std::array<Twist, 2>;

  /// After both bodies have flown freely for `later`. Its impulses are 0.
  JointJacobian(const Bodies& from, const Joint& joint, double later = 0);

  std::array<const Body*, 2> bodies;
  Twists twists;
  JointImpulses impulses;

  /// Takes the rows again, after the bodies have moved and turned by this much in the tick's first `elapsed` seconds.
  void linearize(const Twists& travels, double elapsed);
  /// Runs a phase on `twists`, for a step of this many seconds. Returns the greatest change of a row's speed.
  double solve(Phase phase, double seconds);

  const std::array<Vec3, 2>& anchors() const { return anchors_; }
  double coordinate() const { return free_.error; }
  /// The size of the sum of the impulses.
  double linear_impulse() const { return linear_impulse(impulses); }
  double error() const;

 private:
  /// Its speed is linear · (v0 - v1) + angular[0] · w0 - angular[1] · w1.
  struct JacobianRow {
    Vec3 linear;
    std::array<Vec3, 2> angular;
    double error = 0;
    /// Each body's change of spin from a unit impulse.
    std::array<Vec3, 2> spin;
  };
  using Column = std::array<double, 6>;

  void find_rows(const Twists& travels);
  /// From an anchor to the farthest point of a dynamic body.
  double radius() const;
  void factorize();
  /// Replaces x by A⁻¹ x.
  void substitute(Column& x) const;
  double inverse_mass(const JacobianRow& one, const JacobianRow& other) const;
  double speed(const JacobianRow& row) const;
  void apply(const JacobianRow& row, double impulse);
  double linear_impulse(const JointImpulses& of) const;
  /// `speed` is the free coordinate's under the present impulses, and `k` its inverse mass.
  void solve_free_row(Phase phase, double seconds, double speed, double k, JointImpulses& next) const;

  const Joint* joint_;
  bool flat_;
  /// At the start of the tick.
  std::array<Vec3, 2> positions_;
  std::array<Rotation, 2> orientations_;
  std::array<Mat3, 2> inverse_inertias_;
  double start_angle_ = 0;

  std::array<Vec3, 2> anchors_;
  /// From the least of the coordinate up to it, and from there up to the most.
  double room_below_ = 0;
  double room_above_ = 0;
  std::size_t count_ = 0;
  std::array<JacobianRow, 6> locked_;
  /// Its error is the coordinate.
  JacobianRow free_;
  /// A = L D Lᵀ, with L under the diagonal and 1 / D on it.
  std::array<Column, 6> factors_{};
  /// b and A⁻¹ b.
  Column coupling_{};
  Column yield_{};
};

}  // namespace wobble::physics

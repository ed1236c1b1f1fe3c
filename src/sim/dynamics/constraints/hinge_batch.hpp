#pragma once

#include "sim/dynamics/constraints/batch.hpp"
#include "sim/dynamics/constraints/joint_jacobian.hpp"

namespace wobble::physics {

/// Plain 2D hinges between dynamic bodies, of which chains and nets have thousands. Its kernel takes the rows again by
/// itself, so a lane is prepared only once.
struct Hinges2d {
  using Vectors = std::array<Lanes<>, 2>;
  using ByEnd = std::array<Lanes<>, 2>;

  /// From each centre to its anchor, and from the first anchor to the second.
  struct Geometry {
    std::array<Vectors, 2> arm{};
    Vectors error{};
  };

  BatchHeader header;
  Geometry now;
  ByEnd inverse_radius{};
  /// Times the body's radius.
  ByEnd inverse_inertia{};
  /// On the second body.
  Vectors impulses{};
  /// The inverse of J M⁻¹ Jᵀ: xx, xy and yy.
  std::array<Lanes<>, 3> mass{};
  /// At the start of the tick.
  Geometry start;
  /// In each body's own coordinates.
  std::array<Vectors, 2> own_arm{};

  /// Whether floats can bear the joint, and it has no free row.
  static bool suits(const Bodies& bodies, const Joint& joint);

  /// `rate` is the substeps in a second.
  void prepare(std::size_t lane, const Bodies& bodies, const Joint& joint, double rate);
  Joint::Solution solution(std::size_t lane, double rate) const;
};

}  // namespace wobble::physics

// The kinds of contact constraint. Their fields are in the order in which the phases read them.
#pragma once

#include <span>

#include "sim/dynamics/constraints/batch.hpp"

namespace wobble::physics {

/// Two dynamic balls. Its kernel is its own narrow phase, so it never needs preparing again: `tolerance` is the
/// separation at which it ends.
template <std::size_t dimensions>
struct BallContacts {
  BatchHeader header;
  Lanes<> radii{};
  Lanes<> separation{};
  std::array<Lanes<>, dimensions> normal{};
  /// The reduced mass.
  Lanes<> mass{};
  Lanes<> friction{};
  /// Along the normal, and then along the tangent in 2D or each axis in 3D.
  std::array<Lanes<>, dimensions == 2 ? 2 : 4> impulses{};

  void prepare(std::size_t lane, const ContactSetup& setup);
  ContactSolution solution(std::size_t lane) const;
};

bool suits_ball_kernel(const ContactJacobian& jacobian);

/// With K the matrix of inverse normal masses at two points: 1 over its diagonal, its other entry, and its inverse.
struct BlockMasses {
  std::array<Lanes<>, 2> point_mass{};
  Lanes<> coupling{};
  std::array<Lanes<>, 3> inverse{};

  /// A point that is not there has an endless inverse mass.
  void set(std::size_t lane, std::array<double, 2> diagonal, double shared);
};

/// Any two colliders in 2D, at one point or two. The separations follow the bodies through the Jacobian, so the
/// manifold is kept until they have moved by `tolerance`.
struct Contacts2d {
  using ByEnd = std::array<Lanes<>, 2>;
  using ByPoint = std::array<Lanes<>, 2>;

  BatchHeader header;
  ReferencePoses<2> reference;
  ByPoint reference_separation{};

  std::array<Lanes<>, 2> normal{};
  /// The angular part of the Jacobian for each point, over the body's radius.
  std::array<ByEnd, 2> normal_arm{};
  ByPoint separation{};
  ByPoint growth{};
  /// The square of the radius over the moment of inertia.
  ByEnd inverse_inertia{};
  BlockMasses block;
  /// At each point, along the tangent, and of rolling friction.
  std::array<Lanes<>, 4> impulses{};

  ByEnd tangent_arm{};
  Lanes<> tangent_mass{};
  Lanes<> friction{};
  Lanes<> surface_speed{};
  Lanes<> rolling_resistance{};
  ByEnd inverse_radius{};
  Lanes<> rolling_mass{};

  void prepare(std::size_t lane, const ContactSetup& setup);
  ContactSolution solution(std::size_t lane) const;
};

/// Any two colliders in 3D, at up to four points, in the manner of Contacts2d. The points are solved as two blocks, in
/// the three coordinates of their plane: its lift and its two slopes. Friction acts once, at the patch's centre.
struct Contacts3d {
  using Vectors = std::array<Lanes<>, 3>;
  using ByPoint = std::array<Lanes<>, 2>;
  /// The diagonal of a matrix, and then xy, xz and yz.
  using Symmetric = std::array<Lanes<>, 6>;

  /// Two points that are opposite each other.
  struct Diagonal {
    /// Along the tangents, from the patch's centre.
    ByPoint x{};
    ByPoint y{};
    ByPoint reference_separation{};
    ByPoint separation{};
    BlockMasses block;
  };

  BatchHeader header;
  ReferencePoses<3> reference;

  std::array<Lanes<>, 2> inverse_radius{};
  /// From each centre of mass to the patch's.
  std::array<Vectors, 2> arm{};
  /// Two tangents and the normal.
  std::array<Vectors, 3> axes{};
  std::array<Diagonal, 2> diagonals;
  Lanes<> growth{};
  /// In the plane's coordinates.
  Symmetric inverse_mass{};
  /// Times the body's radius.
  std::array<Symmetric, 2> inverse_inertia{};

  /// At each point; of friction along the tangents and round the patch; and the vector of rolling friction.
  std::array<Lanes<>, 10> impulses{};
  static constexpr std::size_t friction_impulses = 4;
  static constexpr std::size_t rolling_impulses = 7;

  Lanes<> patch_radius{};
  Lanes<> tangent_mass{};
  Lanes<> friction{};
  Lanes<> rolling_resistance{};
  Lanes<> rolling_mass{};

  void prepare(std::size_t lane, const ContactSetup& setup);
  ContactSolution solution(std::size_t lane) const;
};

/// Pairs that are apart, and so have no constraint. Each keeps a separating axis, along which the bodies may close by
/// `tolerance` before the narrow phase has to look again.
template <std::size_t dimensions>
struct SeparatedPairs {
  BatchHeader header;
  ReferencePoses<dimensions> reference;
  std::array<Lanes<>, dimensions> axis{};

  void prepare(std::size_t lane, const ContactJacobian& jacobian, const Bodies& bodies);
  /// The least that is left of the tolerance in this tick, if the bodies fly freely. It is the scan's test for one
  /// lane.
  double room_after_tick(std::size_t lane, const Bodies& bodies) const
    requires(dimensions == 3);
};

}  // namespace wobble::physics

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

/// Any two colliders in 2D, at one point or two. The separations follow the bodies through the Jacobian, so the
/// manifold is kept until they have moved by `tolerance`.
struct Contacts2d {
  using ByEnd = std::array<Lanes<>, 2>;
  using ByPoint = std::array<Lanes<>, 2>;

  BatchHeader header;
  ReferencePoses<4> reference;
  ByPoint reference_separation{};

  std::array<Lanes<>, 2> normal{};
  /// The angular part of the Jacobian for each point, over the body's radius.
  std::array<ByEnd, 2> normal_arm{};
  ByPoint separation{};
  ByPoint growth{};
  /// The square of the radius over the moment of inertia.
  ByEnd inverse_inertia{};
  /// With K the matrix of inverse normal masses: 1 over its diagonal, its other entry, and its inverse.
  ByPoint point_mass{};
  Lanes<> coupling{};
  std::array<Lanes<>, 3> block_mass{};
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

/// A sphere and any collider, in the manner of Contacts2d.
struct Contacts3d {
  using Vectors = std::array<Lanes<>, 3>;
  using ByEnd = std::array<Lanes<>, 2>;

  BatchHeader header;
  ReferencePoses<3> reference;
  Lanes<> reference_separation{};

  Vectors normal{};
  /// From each centre to the point, over the body's radius.
  std::array<Vectors, 2> arm{};
  Lanes<> separation{};
  Lanes<> growth{};
  ByEnd inverse_inertia{};
  Lanes<> normal_mass{};
  /// Along the normal, and then the vectors of friction and rolling friction.
  std::array<Lanes<>, 7> impulses{};

  Lanes<> tangent_mass{};
  Lanes<> friction{};
  Lanes<> rolling_resistance{};
  ByEnd inverse_radius{};
  Lanes<> rolling_mass{};

  void prepare(std::size_t lane, const ContactSetup& setup);
  ContactSolution solution(std::size_t lane) const;
};

/// Pairs that are apart, and so have no constraint. Each keeps a separating axis, along which the bodies may close by
/// `tolerance` before the narrow phase has to look again.
struct SeparatedPairs {
  BatchHeader header;
  ReferencePoses<4> reference;
  std::array<Lanes<>, 3> axis{};

  void prepare(std::size_t lane, const ContactJacobian& jacobian, const Bodies& bodies);
};

}  // namespace wobble::physics

#pragma once

#include "sim/dynamics/constraints/joint_jacobian.hpp"
#include "sim/dynamics/jacobian.hpp"

namespace wobble::physics {

/// Contacts that are this near count as touching at the same time.
inline constexpr double simultaneous_gap = 0.01;

/// Newton's restitution and then Coulomb's friction, for contacts and joints that take one blow together. The manifolds
/// must hold only the points that touch. The results are in their twists, which agree for a body that is in several.
/// Returns the normal impulse of each contact, which lasts until the next call.
std::span<const double> rebound(std::span<ContactJacobian> contacts, std::span<JointJacobian> joints, double bounce);

}  // namespace wobble::physics

// The narrow phase of a gel with another gel, and with itself.
#pragma once

#include "sim/soft/pair_builder.hpp"

namespace wobble::physics {

struct GelProximity {
  /// Their surfaces come close somewhere.
  bool close = false;
  /// A vertex of one is deep inside the other.
  bool entangled = false;
};

/// `may_be_entangled` has it also look for vertices that are too deep for the search near the surface to find.
GelProximity collide_gels(const GelBody& gel, const GelBody& other, bool may_be_entangled, bool flat,
                          PairBuilder& builder);

/// The way in which `gel` leaves `other` soonest, by the separating axis test on their convex hulls over a few axes. A
/// free gel does not leave a held one downwards, where the ground would stop it.
Vec3 parting_direction(const GelBody& gel, const GelBody& other, Vec3 gravity, bool flat);

/// Pushes all vertices that are inside the other gel the same way, which moves the two apart without squeezing them.
/// Returns whether any is deep inside.
bool part_gels(const GelBody& gel, const GelBody& other, Vec3 direction, PairBuilder& builder);

void collide_with_itself(const GelBody& gel, bool flat, PairBuilder& builder);

}  // namespace wobble::physics

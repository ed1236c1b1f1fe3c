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

void collide_with_itself(const GelBody& gel, bool flat, PairBuilder& builder);

}  // namespace wobble::physics

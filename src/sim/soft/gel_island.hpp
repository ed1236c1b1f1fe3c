#pragma once

#include "sim/soft/gel_contacts.hpp"

namespace wobble::physics {

/// Gels that touch one another or the same free body. They go through a tick in step, at the stiffest one's pace.
struct GelIsland {
  std::vector<GelBody*> gels;
  std::vector<const GelContactPair*> pairs;
  std::vector<BodyProxy*> proxies;
  bool has_thin_gel = false;
};

/// Takes an island through a tick. Different islands may run at once.
void step(const GelIsland& island, GelContacts& touches);

}  // namespace wobble::physics

#pragma once

#include "sim/gel/touches.hpp"

namespace wobble::physics {

/// Gels that touch one another or the same free body. They go through a tick in step, at the stiffest one's pace.
struct Island {
  std::vector<GelBody*> gels;
  std::vector<const Meeting*> meetings;
  std::vector<Visitor*> visitors;
  bool has_thin_gel = false;
};

/// Takes an island through a tick. Different islands may run at once.
void step(const Island& island, Touches& touches);

}  // namespace wobble::physics

#pragma once

#include <span>

#include "sim/fields/blast.hpp"
#include "sim/soft/gels.hpp"

namespace wobble::physics {

/// The blasts that are about to go off, and what the last ones removed.
struct Blasts {
  std::vector<Blast> pending;
  /// For each blast that went off last.
  std::vector<std::vector<Rubble>> rubble;

  /// It goes off at the next `detonate`, so that it meets whatever else appears at the same time. Returns its number in
  /// `rubble`.
  std::size_t add(const Blast& blast) {
    pending.push_back(blast);
    return pending.size() - 1;
  }

  /// Digs the craters, and throws what is free.
  void detonate(double time, RigidWorld& rigid, Gels& gels, EventStream& stream);
};

}  // namespace wobble::physics

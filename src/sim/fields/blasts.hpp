#pragma once

#include <span>

#include "sim/fields/blast.hpp"
#include "sim/liquid/liquids.hpp"
#include "sim/soft/gels.hpp"

namespace wobble::physics {

/// The blasts that are about to go off, and what the last ones removed.
struct Blasts {
  /// Those of this tick.
  std::vector<Blast> pending;
  /// How many of them have gone off.
  std::size_t spent = 0;
  /// For each blast that went off last.
  std::vector<std::vector<Rubble>> rubble;

  void begin_tick() {
    pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(std::exchange(spent, 0)));
  }
  /// It goes off at the next `detonate`, so that it meets whatever else appears at the same time. Returns its number in
  /// `rubble`.
  std::size_t add(const Blast& blast) {
    pending.push_back(blast);
    return pending.size() - 1;
  }

  /// Digs the craters, and throws what is free.
  void detonate(double time, RigidWorld& rigid, Gels& gels, Liquids& liquids, EventStream& stream);
};

}  // namespace wobble::physics

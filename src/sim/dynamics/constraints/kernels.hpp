// The SIMD passes over batches of constraints.
#pragma once

#include "sim/dynamics/constraints/contact_batches.hpp"
#include "sim/dynamics/constraints/hinge_batch.hpp"
#include "sim/dynamics/constraints/phase.hpp"

namespace wobble::physics {

struct Pass {
  Phase phase = Phase::warm_start;
  /// The substeps in a second.
  float rate = 0;
  /// From the start of the tick to that of the substep.
  float elapsed = 0;
  /// The first body of each lane is not dynamic. Several lanes may share it, so it is only read.
  bool grounded = false;
};

template <class Batch>
void solve_batches(std::span<Batch> batches, const Pass& pass, Bodies& bodies);

/// At the start of a tick: brings the separations up to date, and adds to `found` the contacts that the narrow phase
/// must look at. Those have moved past their tolerance, or are about to close by over `slowest` px in this tick.
template <class Batch>
void scan_batches(std::span<Batch> batches, const Bodies& bodies, float slowest, std::vector<ContactId>& found);

/// A contact is pressing if its impulse changes the speed by more than this, in px/s.
inline constexpr double least_press = 0.01;

}  // namespace wobble::physics

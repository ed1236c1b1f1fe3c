#pragma once

namespace wobble::physics {

/// A substep runs these in turn, each over all constraints. All three work on velocities.
enum class Phase {
  /// Applies the impulses of the substep before, which are nearly right for anything at rest.
  warm_start,
  /// Corrects them so that no separation is more than closed, and errors shrink. Then the bodies move.
  solve,
  /// Takes back the speed that only served to shrink errors, so that it adds no energy, and applies friction.
  relax,
};

}  // namespace wobble::physics

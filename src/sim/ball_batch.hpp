// The fast path: contacts between plain, free balls, eight at a time.
#pragma once

#include <array>
#include <span>

#include "base/time.hpp"
#include "sim/bodies.hpp"

namespace wobble::physics {

/// Up to eight pairs of balls, no ball twice, so its lanes are independent and any SIMD width gives the same result.
/// Unused lanes repeat the first pair's slots without mass.
struct alignas(32) BallBatch {
  static constexpr std::size_t width = 8;
  using Floats = std::array<float, width>;

  std::array<Slot, width> first{};
  std::array<Slot, width> second{};
  /// The sum of the radii.
  Floats reach{};
  /// The reduced mass.
  Floats mass{};
  Floats friction{};
  /// This tick's gap, and an extra one for a pair that only seems to be on course for a hit.
  Floats gap{};
  Floats leeway{};
  /// The impulse along the normal, kept from tick to tick.
  Floats push{};

  struct Axis {
    /// From the first centre to the second, when both shifts are zero.
    Floats offset{};
    Floats normal{};
    /// The impulse of friction on the second.
    Floats grip{};
  };
  std::array<Axis, 3> axes{};
};

struct BallLane {
  BallBatch* batch = nullptr;
  std::size_t lane = 0;
};

/// Hits are looked for a little beyond the tick, so that rounding never lets the solver meet one first and swallow it.
inline constexpr double impact_horizon = 1.001 * tick_seconds;

/// Adds the pairs that close faster than `slowest` and would meet within a tick, unless they are already pressing.
void find_ball_impacts(std::span<BallBatch> batches, const Bodies& bodies, float slowest, std::vector<BallLane>& found);

/// The passes of a tick, as in contact.hpp.
void warm_start(std::span<BallBatch> batches, Bodies& bodies);
void push_apart(std::span<BallBatch> batches, Bodies& bodies);
void relax(std::span<BallBatch> batches, Bodies& bodies);

}  // namespace wobble::physics

// The fast path: contacts between plain, free balls, eight at a time.
#pragma once

#include <array>
#include <span>

#include "base/time.hpp"
#include "sim/dynamics/bodies.hpp"

namespace wobble::physics {

/// A slot, held as its row's distance from the first: an instruction can scale an index by 4, and not by 16.
struct RowOffset {
  std::uint32_t floats = 0;

  static RowOffset of(Slot slot) { return {4 * slot}; }
  Slot slot() const { return floats / 4; }
};

/// Up to eight pairs of balls, no ball twice, so its lanes are independent and any SIMD width gives the same result.
/// Unused lanes repeat the first pair's slots without mass.
///
/// A large crowd is limited by memory traffic, so the fields are in cache lines by when they are read and written.
struct alignas(64) BallBatch {
  static constexpr std::size_t width = 8;
  using Floats = std::array<float, width>;

  std::array<RowOffset, width> first{};
  std::array<RowOffset, width> second{};

  /// The reduced mass.
  Floats mass{};
  Floats friction{};

  /// The sum of the radii.
  Floats reach{};
  /// An extra separation for this tick, for a pair that only seems to be on course for a hit.
  Floats leeway{};

  /// From the first centre to the second, when both shifts are zero.
  std::array<Floats, 3> offset{};

  alignas(64) Floats separation{};
  /// The impulse along the normal, kept from tick to tick.
  Floats push{};

  std::array<Floats, 3> normal{};
  /// The impulse of friction on the second. In 2D the first axis holds all of it, along the tangent.
  std::array<Floats, 3> grip{};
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
float push_apart(std::span<BallBatch> batches, Bodies& bodies);
float relax(std::span<BallBatch> batches, Bodies& bodies);

}  // namespace wobble::physics

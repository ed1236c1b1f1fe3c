// What the SIMD kernels see of a body: rows of four 32-bit numbers, one load each.
//
// In 2D the third number stands for the turn, as the length of the arc at the body's bounding radius. So the same
// Jacobian serves velocities and poses, and no point of the body goes farther than the sum of a row's three numbers. In
// 3D a second row holds the turn in that way, as a rotation vector.
#pragma once

#include <bit>
#include <cstdint>

#include "base/vec.hpp"

namespace wobble::physics {

/// A body's index in the arrays of rows. Slots are sorted by place now and then, so that neighbours in the world are
/// neighbours in memory. Slot 0 has no body, and is where the unused lanes of a batch point.
using Slot = std::uint32_t;

struct alignas(16) Row {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  Vec3 xyz() const { return {x, y, z}; }
  void set(Vec3 v) { *this = {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), w}; }
};

/// A pose in fixed point, modulo 4,096 px. Differences of up to half that are exact, however far from the origin.
struct alignas(16) PoseRow {
  static constexpr double per_pixel = 0x1p20;
  /// A body that may go farther in a tick is tested in doubles.
  static constexpr double longest_sweep = 256;

  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t z = 0;
  /// How far a point of its surface may go in this tick, up to `longest_sweep`.
  std::uint32_t sweep = 0;

  /// At 1.5 * 2^32 a double's last bit is worth 2^-20, so the addition rounds and the low word is the result. It is
  /// right up to 2^31 px.
  static constexpr std::uint32_t fixed(double pixels) {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(pixels + 0x1.8p32));
  }
  PoseRow moved(Vec3 by) const { return {x + fixed(by.x), y + fixed(by.y), z + fixed(by.z), sweep}; }
};

/// The poses at which a body is still inside its fat AABBs. The default one holds none.
struct PoseRange {
  PoseRow least{1, 1, 1};
  PoseRow most;

  bool holds(const PoseRow& pose) const {
    const std::uint32_t signs = (pose.x - least.x) | (pose.y - least.y) | (pose.z - least.z) | (most.x - pose.x) |
                                (most.y - pose.y) | (most.z - pose.z);
    return signs >> 31 == 0;
  }
};

/// Rows as the numbers that they consist of, for SIMD loads and stores.
inline const float* words_of(const Row* rows) { return reinterpret_cast<const float*>(rows); }
inline float* words_of(Row* rows) { return reinterpret_cast<float*>(rows); }
inline const std::uint32_t* words_of(const PoseRow* rows) { return reinterpret_cast<const std::uint32_t*>(rows); }
inline std::uint32_t* words_of(PoseRow* rows) { return reinterpret_cast<std::uint32_t*>(rows); }

}  // namespace wobble::physics

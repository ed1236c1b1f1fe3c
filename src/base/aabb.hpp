#pragma once

#include <algorithm>
#include <limits>

#include "base/vec.hpp"

namespace wobble {

/// An axis-aligned box, with no depth in 2D. The default one is empty, and grows with `include`.
struct Aabb {
  static constexpr double endless = std::numeric_limits<double>::infinity();

  Vec3 min{endless, endless, endless};
  Vec3 max{-endless, -endless, -endless};

  static constexpr Aabb everywhere() { return {{-endless, -endless, -endless}, {endless, endless, endless}}; }
  static constexpr Aabb between(Vec3 a, Vec3 b) { return Aabb{a, a}.include(b); }

  constexpr Vec3 size() const { return max - min; }
  constexpr Vec3 centre() const { return (min + max) * 0.5; }
  constexpr bool empty() const { return min.x > max.x; }

  constexpr Aabb& include(Vec3 point) {
    for (int axis = 0; axis < 3; ++axis) {
      min[axis] = std::min(min[axis], point[axis]);
      max[axis] = std::max(max[axis], point[axis]);
    }
    return *this;
  }

  constexpr Aabb& include(const Aabb& other) { return other.empty() ? *this : include(other.min).include(other.max); }

  constexpr Aabb grown(double margin) const {
    const Vec3 by{margin, margin, margin};
    return {min - by, max + by};
  }

  constexpr Aabb moved(Vec3 by) const { return {min + by, max + by}; }

  /// True also if the two only touch.
  constexpr bool meets(const Aabb& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
           min.z <= other.max.z && other.min.z <= max.z;
  }

  constexpr bool contains(Vec3 point) const { return meets({point, point}); }

  friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
};

constexpr Aabb mix(const Aabb& a, const Aabb& b, double share) {
  return {mix(a.min, b.min, share), mix(a.max, b.max, share)};
}

}  // namespace wobble

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/aabb.hpp"

namespace wobble::physics {

/// An Aabb in floats, rounded outwards.
struct FloatAabb {
  std::array<float, 3> min{};
  std::array<float, 3> max{};

  static FloatAabb around(const Aabb& area);
  Aabb area() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }
  bool holds(const Aabb& other) const { return area().contains(other.min) && area().contains(other.max); }
};

/// Finds the boxes that meet a box. It is a packed tree with eight children to a node, which one SIMD test covers, and
/// unlike a grid it minds neither mixed sizes nor empty space.
class Bvh {
 public:
  static constexpr std::size_t width = 8;
  struct alignas(32) Node {
    std::array<std::array<float, width>, 3> min;
    std::array<std::array<float, width>, 3> max;
  };
  /// The leaves first; the last level is one node.
  using Levels = std::vector<std::vector<Node>>;

  /// The order in which to give these boxes to `build`. Every run whose length is a power of two, and which starts at a
  /// multiple of it, is a compact part of the world.
  static std::vector<std::uint32_t> spatial_order(std::span<const FloatAabb> boxes);

  void build(std::span<const FloatAabb> boxes);

  FloatAabb box(std::size_t item) const;
  /// Enlarges an item's box to take in `more`.
  void grow(std::size_t item, const FloatAabb& more);

  /// Sets `found` to the items from `first` on whose boxes meet `box`, in rising order.
  void find(const FloatAabb& box, std::size_t first, std::vector<std::uint32_t>& found) const;

 private:
  Levels levels_;
};

}  // namespace wobble::physics

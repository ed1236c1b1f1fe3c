#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <tuple>
#include <vector>

#include "base/aabb.hpp"
#include "base/function_ref.hpp"

namespace wobble::physics {

/// An Aabb in floats, rounded outwards.
struct FloatAabb {
  static constexpr float endless = std::numeric_limits<float>::infinity();

  /// The default one is empty.
  std::array<float, 3> min{endless, endless, endless};
  std::array<float, 3> max{-endless, -endless, -endless};

  static FloatAabb around(const Aabb& exact);
  Aabb exact() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }
  bool holds(const Aabb& other) const { return exact().contains(other.min) && exact().contains(other.max); }
};

/// A bounding volume hierarchy. It is packed, with eight children to a node, which one SIMD test covers, and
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

  /// It has room for `capacity` items, if that is more. The further ones are empty.
  void build(std::span<const FloatAabb> boxes, std::size_t capacity = 0);

  FloatAabb box(std::size_t item) const;
  /// Replaces an item's box. The nodes above it only grow, so the tree gets slower until it is built again.
  void set(std::size_t item, const FloatAabb& box);

  /// Sets `found` to the items whose boxes meet `box`, in rising order.
  void find(const FloatAabb& box, std::vector<std::uint32_t>& found) const;
  /// Branch and bound: calls `visit(item)` for each item whose box is nearer to a point than what `visit` last
  /// returned, which is the distance to the nearest thing so far.
  void find_nearest(Vec3 point, FunctionRef<double(std::uint32_t)> visit) const;

  static auto members(auto& self) { return std::tie(self.levels_); }

 private:
  Levels levels_;
};

}  // namespace wobble::physics

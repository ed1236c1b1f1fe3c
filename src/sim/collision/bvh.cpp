#include "sim/collision/bvh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"

namespace wobble::physics {
namespace {

/// Endless boxes are cut off here, where their centres can still be compared.
constexpr double horizon = 1e30;

struct Centre {
  std::array<float, 3> at;
  std::uint32_t item;
};

/// Splits across the longest side, again and again, as a k-d tree does. Ties go by item, so the result is the same with
/// any standard library.
void split(std::span<Centre> centres) {
  if (centres.size() <= Bvh::width) {
    std::ranges::sort(centres, {}, &Centre::item);
    return;
  }
  std::array<float, 3> low = centres[0].at;
  std::array<float, 3> high = low;
  for (const Centre& centre : centres) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], centre.at[axis]);
      high[axis] = std::max(high[axis], centre.at[axis]);
    }
  }
  const std::array extent{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
  const std::size_t axis = std::ranges::max_element(extent) - extent.begin();
  const std::size_t half = std::bit_floor(centres.size() - 1);
  std::ranges::nth_element(centres, centres.begin() + static_cast<std::ptrdiff_t>(half),
                           [axis](const Centre& a, const Centre& b) {
                             return a.at[axis] != b.at[axis] ? a.at[axis] < b.at[axis] : a.item < b.item;
                           });
  if (centres.size() > 4096) {
    parallel_for(2, [&](std::size_t side) { split(side == 0 ? centres.first(half) : centres.subspan(half)); });
  } else {
    split(centres.first(half));
    split(centres.subspan(half));
  }
}

struct NearestSearch {
  const Bvh::Levels& levels;
  std::array<float, 3> point;
  FunctionRef<double(std::uint32_t)> visit;
  double bound = Aabb::endless;

  /// Takes the nearest child first.
  void descend(std::size_t level, std::size_t index) {
    const Bvh::Node& node = levels[level][index];
    std::array<float, Bvh::width> squares{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t lane = 0; lane < Bvh::width; ++lane) {
        // Written so that it vectorizes.
        const float below = node.min[axis][lane] - point[axis];
        const float above = point[axis] - node.max[axis][lane];
        const float gap = below > above ? below : above;
        squares[lane] += (gap + std::abs(gap)) * (gap + std::abs(gap)) / 4;
      }
    }
    const auto nearest = static_cast<std::size_t>(std::ranges::min_element(squares) - squares.begin());
    for (std::size_t turn = 0; turn < Bvh::width; ++turn) {
      const std::size_t lane = nearest ^ turn;
      if (!(squares[lane] < bound * bound)) continue;
      if (level == 0) {
        bound = visit(static_cast<std::uint32_t>(index * Bvh::width + lane));
      } else {
        descend(level - 1, index * Bvh::width + lane);
      }
    }
  }
};

}  // namespace

FloatAabb FloatAabb::around(const Aabb& exact) {
  FloatAabb box;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = exact.min[axis] > -horizon ? std::min(exact.min[axis], horizon) : -horizon;
    const double high = exact.max[axis] < horizon ? std::max(exact.max[axis], -horizon) : horizon;
    box.min[axis] = static_cast<float>(low - std::abs(low) * 0x1p-23);
    box.max[axis] = static_cast<float>(high + std::abs(high) * 0x1p-23);
  }
  return box;
}

std::vector<std::uint32_t> Bvh::spatial_order(std::span<const FloatAabb> boxes) {
  std::vector<Centre> centres(boxes.size());
  for (std::uint32_t item = 0; item < boxes.size(); ++item) {
    centres[item].item = item;
    for (std::size_t axis = 0; axis < 3; ++axis) centres[item].at[axis] = boxes[item].min[axis] + boxes[item].max[axis];
  }
  split(centres);
  std::vector<std::uint32_t> order(centres.size());
  std::ranges::transform(centres, order.begin(), &Centre::item);
  return order;
}

void Bvh::build(std::span<const FloatAabb> boxes, std::size_t capacity) {
  Node empty{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    empty.min[axis].fill(std::numeric_limits<float>::infinity());
    empty.max[axis].fill(-std::numeric_limits<float>::infinity());
  }
  std::size_t depth = 0;
  for (std::size_t count = std::max({boxes.size(), capacity, std::size_t{2}}); count > 1; ++depth) {
    count = (count + width - 1) / width;
    if (depth == levels_.size()) levels_.emplace_back();
    levels_[depth].assign(count, empty);
  }
  levels_.resize(depth);
  for (std::size_t item = 0; item < boxes.size(); ++item) set(item, boxes[item]);
}

void Bvh::find_nearest(Vec3 point, FunctionRef<double(std::uint32_t)> visit) const {
  if (levels_.empty()) return;
  NearestSearch{levels_, FloatAabb::around({point, point}).min, visit}.descend(levels_.size() - 1, 0);
}

FloatAabb Bvh::box(std::size_t item) const {
  const Node& node = levels_.front()[item / width];
  const std::size_t lane = item % width;
  return {{node.min[0][lane], node.min[1][lane], node.min[2][lane]},
          {node.max[0][lane], node.max[1][lane], node.max[2][lane]}};
}

void Bvh::set(std::size_t item, const FloatAabb& box) {
  for (std::vector<Node>& level : levels_) {
    Node& node = level[item / width];
    const std::size_t lane = item % width;
    const bool is_leaf = &level == levels_.data();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      node.min[axis][lane] = is_leaf ? box.min[axis] : std::min(node.min[axis][lane], box.min[axis]);
      node.max[axis][lane] = is_leaf ? box.max[axis] : std::max(node.max[axis][lane], box.max[axis]);
    }
    item /= width;
  }
}

}  // namespace wobble::physics

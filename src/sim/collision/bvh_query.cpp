#include <bit>

#include "base/simd_kernel.hpp"
#include "sim/collision/bvh.hpp"
#define HWY_TARGET_INCLUDE "sim/collision/bvh_query.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each child that meets the box.
HWY_INLINE unsigned children_meeting(const Bvh::Node& node, const FloatAabb& box) {
  const hn::CappedTag<float, Bvh::width> d;
  unsigned children = 0;
  for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(d)) {
    auto meets = hn::FirstN(d, Bvh::width);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      meets = hn::And(meets, hn::Load(d, &node.min[axis][lane]) <= hn::Set(d, box.max[axis]));
      meets = hn::And(meets, hn::Load(d, &node.max[axis][lane]) >= hn::Set(d, box.min[axis]));
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, meets, bits.data());
    children |= static_cast<unsigned>(bits[0]) << lane;
  }
  return children;
}

void search(const Bvh::Levels& levels, std::size_t level, std::size_t node, const FloatAabb& box, std::size_t first,
            std::vector<std::uint32_t>& found) {
  for (unsigned children = children_meeting(levels[level][node], box); children != 0; children &= children - 1) {
    const std::size_t child = node * Bvh::width + std::countr_zero(children);
    if (child < first >> (3 * level)) continue;
    if (level == 0) {
      found.push_back(static_cast<std::uint32_t>(child));
    } else {
      search(levels, level - 1, child, box, first, found);
    }
  }
}

}  // namespace wobble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::physics::Bvh::find(const FloatAabb& box, std::size_t first, std::vector<std::uint32_t>& found) const {
  found.clear();
  WOBBLE_KERNEL(search)(levels_, levels_.size() - 1, 0, box, first, found);
}
#endif

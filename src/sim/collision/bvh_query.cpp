#include <bit>

#include "base/simd_kernel.hpp"
#include "sim/collision/bvh.hpp"
#define HWY_TARGET_INCLUDE "sim/collision/bvh_query.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Breadth first, with `found` as the queue: each level's nodes are replaced by their children that meet the box.
void search(const Bvh::Levels& levels, const FloatAabb& box, std::vector<std::uint32_t>& found) {
  const hn::CappedTag<float, Bvh::width> d;
  const auto min_x = hn::Set(d, box.min[0]);
  const auto min_y = hn::Set(d, box.min[1]);
  const auto min_z = hn::Set(d, box.min[2]);
  const auto max_x = hn::Set(d, box.max[0]);
  const auto max_y = hn::Set(d, box.max[1]);
  const auto max_z = hn::Set(d, box.max[2]);

  found.push_back(0);
  std::size_t begin = 0;
  for (std::size_t level = levels.size(); level-- > 0;) {
    for (const std::size_t end = found.size(); begin < end; ++begin) {
      const std::uint32_t index = found[begin];
      const auto& [min, max] = levels[level][index];
      for (std::uint32_t lane = 0; lane < Bvh::width; lane += hn::MaxLanes(d)) {
        const auto x = hn::And(hn::Load(d, &min[0][lane]) <= max_x, hn::Load(d, &max[0][lane]) >= min_x);
        const auto y = hn::And(hn::Load(d, &min[1][lane]) <= max_y, hn::Load(d, &max[1][lane]) >= min_y);
        const auto z = hn::And(hn::Load(d, &min[2][lane]) <= max_z, hn::Load(d, &max[2][lane]) >= min_z);
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::And(hn::And(x, y), z), bits.data());
        for (unsigned rest = bits[0]; rest != 0; rest &= rest - 1)
          found.push_back(index * Bvh::width + lane + std::countr_zero(rest));
      }
    }
  }
  found.erase(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(begin));
}

}  // namespace wobble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::physics::Bvh::find(const FloatAabb& box, std::vector<std::uint32_t>& found) const {
  found.clear();
  if (!levels_.empty()) WOBBLE_KERNEL(search)(levels_, box, found);
}
#endif

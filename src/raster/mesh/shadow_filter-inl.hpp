// Filters the shadow map round a vector of points.
#if defined(WOBBLE_MESH_SHADOW_FILTER) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_SHADOW_FILTER
#undef WOBBLE_MESH_SHADOW_FILTER
#else
#define WOBBLE_MESH_SHADOW_FILTER
#endif

#include "raster/mesh/lanes-inl.hpp"
#include "raster/mesh/shadow_map.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Each point's filter starts on the texel `first`. Its surface is at `height` there, and rises by `per_x` and `per_y`
/// from one texel to the next.
class ShadowFilters {
 public:
  HWY_INLINE ShadowFilters(Ints first, Ints phase_x, Ints phase_y, Ints height, Ints per_x, Ints per_y) {
    hn::Store(first, ints, first_.data());
    hn::Store(phase_x, ints, phase_x_.data());
    hn::Store(phase_y, ints, phase_y_.data());
    hn::Store(hn::BitCast(ints, flat::in_both_halves(height)), ints, height_.data());
    hn::Store(hn::BitCast(ints, flat::in_both_halves(per_x)), ints, per_x_.data());
    hn::Store(hn::BitCast(ints, flat::in_both_halves(per_y)), ints, per_y_.data());
  }

  /// For each point, the weight of the texels that are above its surface.
  /// Out of line, it loads each point's numbers, which is quicker than picking them out of registers.
  HWY_NOINLINE Ints weights_above(const ShadowMap& map) const {
    // Each round adds up the lanes of two vectors in pairs, and interleaves the sums.
    const auto of_two = [&](int point) HWY_ATTR __attribute__((always_inline)) {
      return paired(halves, columns_above(map, point), columns_above(map, point + 1));
    };
    const auto of_four = [&](int point) HWY_ATTR
        __attribute__((always_inline)) { return paired(words, of_two(point), of_two(point + 2)); };
    const Halves early = of_four(0);
    const Halves sums =
        paired(hn::Repartition<std::uint64_t, decltype(words)>(), early, lanes > 4 ? of_four(4) : early);
#if HWY_MAX_BYTES > 16
    return hn::PromoteTo(ints, hn::LowerHalf(sums + hn::SwapAdjacentBlocks(sums)));
#else
    return hn::PromoteTo(ints, hn::LowerHalf(sums));
#endif
  }

 private:
  using Each = std::array<std::int32_t, max_lanes>;
  /// A vector holds this many of a filter's rows.
  static constexpr int rows = 2 * lanes / ShadowMap::taps;

  template <class Unit>
  static HWY_INLINE Halves paired(Unit unit, Halves a, Halves b) {
    return hn::BitCast(halves, hn::InterleaveLower(unit, hn::BitCast(unit, a), hn::BitCast(unit, b))) +
           hn::BitCast(halves, hn::InterleaveUpper(unit, hn::BitCast(unit, a), hn::BitCast(unit, b)));
  }

  static HWY_INLINE flat::Shorts load_rows(const std::int16_t* texels, [[maybe_unused]] std::ptrdiff_t pitch) {
#if HWY_MAX_BYTES > 16
    const hn::Half<decltype(flat::shorts)> row;
    return hn::Combine(flat::shorts, hn::LoadU(row, texels + pitch), hn::LoadU(row, texels));
#else
    return hn::LoadU(flat::shorts, texels);
#endif
  }

  /// Lanes that add up to one point's weight.
  HWY_INLINE Halves columns_above(const ShadowMap& map, int point) const {
    using flat::shorts;
    alignas(32) static constexpr std::array<std::int16_t, 16> column{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    alignas(32) static constexpr std::array<std::int16_t, 16> row{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    const auto of_point = [&](const Each& each) HWY_ATTR { return hn::BitCast(shorts, splat(each[point])); };
    const flat::Shorts per_y = of_point(per_y_);
    const flat::Shorts step = rows > 1 ? per_y + per_y : per_y;
    flat::Shorts surface =
        of_point(height_) + hn::Load(shorts, column.data()) * of_point(per_x_) + hn::Load(shorts, row.data()) * per_y;
    const std::ptrdiff_t pitch = map.size.width;
    const std::int16_t* texels = &map.heights[first_[point]];
    const std::uint16_t* weights = ShadowMap::row_weights[phase_y_[point]].data();
    Halves columns = hn::Zero(halves);
#pragma GCC unroll 8
    for (int y = 0; y < ShadowMap::taps; y += rows, texels += rows * pitch) {
      const auto above = hn::RebindMask(halves, load_rows(texels, pitch) > surface);
      columns = columns + hn::IfThenElseZero(above, hn::Load(halves, weights + y * ShadowMap::taps));
      surface = surface + step;
    }
    return columns * hn::LoadDup128(halves, ShadowMap::filters[phase_x_[point]].data());
  }

  alignas(32) Each first_;
  alignas(32) Each phase_x_;
  alignas(32) Each phase_y_;
  /// These hold each number in both halves.
  alignas(32) Each height_;
  alignas(32) Each per_x_;
  alignas(32) Each per_y_;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// An edge is cut at the grid lines across its longer direction, a piece to each lane. A piece lies in one cell or
// spills into a second, so nothing branches on its angle. The parts are queued, and added in one plain loop.
//
// Heights are differences of rounded ends, never rounded differences, so those of a closed outline cancel exactly.
#include "raster/cells.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "raster/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {
namespace {

using namespace flat;

/// For each set of lanes, their numbers. Highway's own Compress copies such a table to the stack on every call.
constexpr auto chosen_lanes = [] {
  std::array<std::array<std::uint8_t, lanes>, 1 << lanes> table{};
  for (std::size_t set = 0; set < table.size(); ++set) {
    for (std::uint8_t lane = 0, count = 0; lane < lanes; ++lane) {
      if ((set >> lane & 1) != 0) table[set][count++] = lane;
    }
  }
  return table;
}();

/// Parts of edges that each lie in one cell.
struct Parts {
  Floats cell;
  Ints height;
  Floats middle;  // the mean distance from the cell's left side
};

class PartQueue {
 public:
  static constexpr int capacity = 256;

  HWY_INLINE void put(int at, const Parts& parts) {
    StoreU(parts.cell, floats, &cell_[at]);
    StoreU(parts.height, ints, &height_[at]);
    StoreU(parts.middle, floats, &middle_[at]);
  }

  /// Adds the first `count` parts to their cells. Those without height are dropped, and may be outside the grid.
  HWY_NOINLINE void add_to(CellGrid& grid, int count) {
    StoreU(Zero(ints), ints, &height_[count]);
    std::array<std::int32_t, room> indices;
    std::array<std::int32_t, room> values;
    int kept = 0;
    for (int i = 0; i < count; i += lanes) {
      const Ints height = Load(ints, &height_[i]);
      const Ints area = rounded(ConvertTo(floats, height) * Load(floats, &middle_[i]));
      const std::size_t set = bits_of(ints, height != Zero(ints));
      const Ints order = PromoteTo(ints, LoadU(hn::Rebind<std::uint8_t, decltype(ints)>(), chosen_lanes[set].data()));
      StoreU(TableLookupLanes(rounded(Load(floats, &cell_[i])), IndicesFromVec(ints, order)), ints, &indices[kept]);
      StoreU(TableLookupLanes(hn::ShiftLeft<16>(area) + height, IndicesFromVec(ints, order)), ints, &values[kept]);
      kept += std::popcount(set);
    }

    auto* const cells = reinterpret_cast<std::uint32_t*>(grid.blocks.data());  // unsigned, so that sums wrap
    std::uint8_t* const marks = grid.marks.data();
#pragma GCC unroll 4
    for (int i = 0; i < kept; ++i) {
      const auto index = static_cast<std::uint32_t>(indices[i]);
      cells[index] += values[i];
      marks[index / Band::block] = 1;
    }
  }

 private:
  static constexpr int room = capacity + 3 * Band::block;

  alignas(32) std::array<float, room> cell_;
  alignas(32) std::array<std::int32_t, room> height_;
  alignas(32) std::array<float, room> middle_;
};

class EdgeCutter {
 public:
  HWY_INLINE EdgeCutter(CellGrid& grid, PartQueue& queue) : grid_(grid), queue_(queue) {}

  HWY_INLINE void add(const BoundaryRun& run) {
    const Floats unit = all(static_cast<float>(run.side * CellGrid::one));
    ChainPoint from = in_grid(run.first);
    for (std::size_t i = 0; i <= run.between.size(); ++i) {
      const ChainPoint to = in_grid(i < run.between.size() ? run.between[i] : run.last);
      if (to.y - from.y > std::abs(to.x - from.x)) {
        cut_into_rows(from, to, unit);
      } else if (to.y > from.y) {
        cut_into_columns(from, to, unit);
      }
      from = to;
    }
  }

  HWY_INLINE void flush() {
    queue_.add_to(grid_, queued_);
    queued_ = 0;
  }

 private:
  HWY_INLINE ChainPoint in_grid(ChainPoint point) const {
    return {std::min(std::max(point.x - left_, 0.0F), width_), point.y - top_};
  }

  HWY_INLINE void cut_into_rows(ChainPoint from, ChainPoint to, Floats unit) {
    const Floats slope = all((to.x - from.x) / (to.y - from.y));
    const Floats y_per_x = all((to.y - from.y) / std::max(std::abs(to.x - from.x), 1e-9F));
    for (int first = static_cast<int>(from.y), end = static_cast<int>(std::ceil(to.y)); first < end; first += lanes) {
      const Floats row = counting_from(first);
      const Floats top = Max(row, all(from.y));
      const Floats bottom = Min(row + all(1.0F), all(to.y));
      const Floats top_x = all(from.x) + (top - all(from.y)) * slope;
      const Floats bottom_x = all(from.x) + (bottom - all(from.y)) * slope;
      const Floats least_x = Max(Min(top_x, bottom_x), Zero(floats));
      const Floats column = Min(hn::Floor(least_x), all(width_ - 1));
      const Floats reach = Min(Max(top_x, bottom_x), all(width_)) - column;
      const Floats spill = Max(reach - all(1.0F), Zero(floats));

      const Ints height = rounded(bottom * unit) - rounded(top * unit);
      const Ints spilt = rounded(Min(spill * y_per_x, bottom - top) * unit);
      const Floats cell = row * all(width_) + column;
      queue(end - first, {cell, height - spilt, (least_x - column + reach - spill) * all(0.5F)},
            {cell + all(1.0F), spilt, spill * all(0.5F)});
    }
  }

  HWY_INLINE void cut_into_columns(ChainPoint from, ChainPoint to, Floats unit) {
    // Distances run the way that the edge does, from the side by which it enters its first column.
    const float way = std::copysign(1.0F, to.x - from.x);
    const float origin = way * std::floor(way * from.x);
    const float start = way * (from.x - origin);
    const float end = way * (to.x - origin);
    const float run = std::abs(to.x - from.x);
    const Floats slope = all((to.y - from.y) / run);
    const Floats run_per_y = all(run / (to.y - from.y));
    const float entry_side = (1 - way) / 2;
    const float first_column = origin - entry_side;
    for (int first = 0, count = std::max(static_cast<int>(std::ceil(end)), 1); first < count; first += lanes) {
      const Floats step = counting_from(first);
      const Floats enters = Max(step, all(start));
      const Floats leaves = Min(step + all(1.0F), all(end));
      const auto y_at = [&](Floats distance)
                            HWY_ATTR { return Min(all(from.y) + (distance - all(start)) * slope, all(to.y)); };
      const Floats top = y_at(enters);
      const Floats bottom = IfThenElse(leaves == all(end), all(to.y), y_at(leaves));
      const Floats row = hn::Floor(top);
      const Floats border = Min(row + all(1.0F), bottom);
      const Floats crosses = Max(leaves - (bottom - border) * run_per_y, enters);
      const auto middle = [&](Floats a, Floats b)
                              HWY_ATTR { return (a + b) * all(way / 2) + (all(entry_side) - step * all(way)); };

      const Ints border_units = rounded(border * unit);
      const Floats cell = row * all(width_) + (all(first_column) + step * all(way));
      queue(count - first, {cell, border_units - rounded(top * unit), middle(enters, crosses)},
            {cell + all(width_), rounded(bottom * unit) - border_units, middle(crosses, leaves)});
    }
  }

  /// Queues the first `count` lanes.
  HWY_INLINE void queue(int count, const Parts& main, const Parts& spill) {
    const int used = std::min(count, lanes);
    queue_.put(queued_, main);
    queue_.put(queued_ + used, spill);
    queued_ += 2 * used;
    if (queued_ >= PartQueue::capacity) flush();
  }

  CellGrid& grid_;
  PartQueue& queue_;
  int queued_ = 0;
  float left_ = static_cast<float>(grid_.box.left);
  float top_ = static_cast<float>(grid_.box.top);
  float width_ = static_cast<float>(grid_.box.width());
};

}  // namespace

void add_boundary(std::span<const BoundaryRun> boundary, CellGrid& grid) {
  PartQueue queue;
  EdgeCutter cutter(grid, queue);
  for (const BoundaryRun& run : boundary) cutter.add(run);
  cutter.flush();
}

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::CellGrid::fill(const PixelBox& bounds, std::span<const BoundaryRun> boundary) {
  box = {Band::round_down(bounds.left), bounds.top, Band::round_up(bounds.right), bounds.bottom};
  if (const std::size_t needed = block_count() + marks_per_word; blocks.size() < needed) {
    blocks.resize(needed);
    marks.resize(needed);
    spans.resize(needed);
    touched.resize(needed);
  }
  WOBBLE_KERNEL(add_boundary)(boundary, *this);
}
#endif

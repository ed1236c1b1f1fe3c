// An edge is cut at the grid lines across its longer direction, a piece to each lane. A piece lies in one cell or
// spills into a second, so nothing branches on its angle. What the cells get is queued, and added in one plain loop.
//
// Heights are differences of rounded ends, never rounded differences, so those of a closed outline cancel exactly.
#include "raster/cells.hpp"

#include <algorithm>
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

/// What some cells get.
struct Deposits {
  Ints height;
  Floats middle;  // the mean distance of the edge from the cell's left side

  HWY_INLINE Ints packed() const { return hn::ShiftLeft<16>(rounded(ConvertTo(floats, height) * middle)) + height; }
};

struct Queue {
  static constexpr int capacity = 512;

  std::array<std::int32_t, capacity + 2 * Band::block> cell;
  std::array<std::int32_t, capacity + 2 * Band::block> value;

  HWY_NOINLINE void add_to(CellGrid& grid, int count) const {
    auto* const cells = reinterpret_cast<std::uint32_t*>(grid.blocks.data());  // unsigned, so that sums wrap
    std::uint8_t* const marks = grid.marks.data();
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      const auto index = static_cast<std::uint32_t>(cell[i]);
      cells[index] += value[i];
      marks[index / Band::block] = 1;
    }
  }
};

class EdgeCutter {
 public:
  HWY_INLINE EdgeCutter(CellGrid& grid, Queue& queue) : grid_(grid), queue_(queue) {}

  HWY_INLINE void add(const BoundaryRun& run) {
    const Floats unit = all(static_cast<float>(run.side * CellGrid::one));
    StrandPoint from = in_grid(run.first);
    for (std::size_t i = 0; i <= run.between.size(); ++i) {
      const StrandPoint to = in_grid(i < run.between.size() ? run.between[i] : run.last);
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
  HWY_INLINE StrandPoint in_grid(StrandPoint point) const {
    return {std::min(std::max(point.x - left_, 0.0F), width_), point.y - top_};
  }

  HWY_INLINE void cut_into_rows(StrandPoint from, StrandPoint to, Floats unit) {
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
      queue(end - first, row * all(width_) + column, {height - spilt, (least_x - column + reach - spill) * all(0.5F)},
            1, {spilt, spill * all(0.5F)});
    }
  }

  HWY_INLINE void cut_into_columns(StrandPoint from, StrandPoint to, Floats unit) {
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
      const Floats row = Min(hn::Floor(top), all(height_ - 1));
      const Floats border = Min(row + all(1.0F), bottom);
      const Floats crosses = Max(leaves - (bottom - border) * run_per_y, enters);
      const auto middle = [&](Floats a, Floats b)
                              HWY_ATTR { return (a + b) * all(way / 2) + (all(entry_side) - step * all(way)); };

      const Ints border_units = rounded(border * unit);
      queue(count - first, row * all(width_) + (all(first_column) + step * all(way)),
            {border_units - rounded(top * unit), middle(enters, crosses)}, stride_,
            {rounded(bottom * unit) - border_units, middle(crosses, leaves)});
    }
  }

  /// Queues the first `count` lanes. The cells that they spill into are `offset` further on, if anything spills.
  HWY_INLINE void queue(int count, Floats cell, const Deposits& main, int offset, const Deposits& spill) {
    const Ints index = rounded(cell);
    StoreU(index, ints, &queue_.cell[queued_]);
    StoreU(main.packed(), ints, &queue_.value[queued_]);
    queued_ += std::min(count, lanes);
    StoreU(index + IfThenZeroElse(spill.height == Zero(ints), all(offset)), ints, &queue_.cell[queued_]);
    StoreU(spill.packed(), ints, &queue_.value[queued_]);
    queued_ += std::min(count, lanes);
    if (queued_ >= Queue::capacity) flush();
  }

  CellGrid& grid_;
  Queue& queue_;
  int queued_ = 0;
  int stride_ = grid_.box.width();
  float left_ = static_cast<float>(grid_.box.left);
  float top_ = static_cast<float>(grid_.box.top);
  float width_ = static_cast<float>(grid_.box.width());
  float height_ = static_cast<float>(grid_.box.height());
};

}  // namespace

void add_boundary(std::span<const BoundaryRun> boundary, CellGrid& grid) {
  Queue queue;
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

#include "raster/nonzero.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace wobble {
namespace {

/// The sweep stops for crossings no more often than this, and overlooks chains that trespass by less.
constexpr float least_step = 1.0F / 256;
constexpr float least_trespass = 1.0F / 512;

/// How many chains, summed over its stops, the sweep may handle in one band. A scribble that crosses itself
/// thousands of times there is finished by sampling, which takes a bounded time.
constexpr std::size_t patience = 400'000;
constexpr float sample_spacing = 1.0F / 4;

float x_at(const ChainPoint* edge, float y) {
  return edge[0].x + (edge[1].x - edge[0].x) * ((y - edge[0].y) / (edge[1].y - edge[0].y));
}

/// The edge at `y`, which must not be below the chain's end.
const ChainPoint* edge_at(const ChainPoint* edge, float y) {
  while (edge[1].y < y) ++edge;
  return edge;
}

/// The first height from `top` on at which one chain passes the one on its right, or else `bottom`.
float first_crossing(const ChainPoint* left, const ChainPoint* right, float top, float bottom) {
  left = edge_at(left, top);
  right = edge_at(right, top);
  const auto gap_at = [&](float y) { return x_at(right, y) - x_at(left, y) + least_trespass; };
  for (float y = top;;) {
    const float next = std::min({left[1].y, right[1].y, bottom});
    if (const float next_gap = gap_at(next); next_gap < 0) {
      const float gap = gap_at(y);
      return gap <= 0 ? y : std::min(next, y + (next - y) * (gap / (gap - next_gap)));
    }
    if (next >= bottom) return bottom;
    // Heights are not negative, so their bits sort as they do, and integers compare in a third of the time.
    const auto left_end = std::bit_cast<std::int32_t>(left[1].y);
    const auto right_end = std::bit_cast<std::int32_t>(right[1].y);
    left += static_cast<int>(left_end <= right_end);
    right += static_cast<int>(right_end <= left_end);
    y = next;
  }
}

/// Steps over a chain, and returns 1 on entering the shape and -1 on leaving it.
int step_over(int chain_winding, FillRule rule, int& winding) {
  const bool was_inside = is_filled(winding, rule);
  winding += chain_winding;
  return static_cast<int>(is_filled(winding, rule)) - static_cast<int>(was_inside);
}

}  // namespace

std::span<const BoundaryRun> NonzeroSweep::boundary(const ChainShape& shape, int top, int bottom) {
  waiting_ = shape.store->chains(shape);
  points_ = shape.store->points();
  rule_ = shape.rule;
  active_.clear();
  boundary_.clear();

  auto y = static_cast<float>(top);
  const auto end = static_cast<float>(bottom);
  if (bound_by_two_chains(y, end)) return boundary_;
  for (std::size_t effort = 0; y < end && effort < patience; effort += active_.size()) y = sweep_from(y, end);
  for (Active& chain : active_) set_side(chain, 0, y);
  sample_rows(y, end);
  return boundary_;
}

const ChainPoint* NonzeroSweep::first_edge(const MonotoneChain& chain, float y) const {
  constexpr std::uint32_t leap = 16;
  std::uint32_t point = chain.first_point;
  while (point + leap < chain.last_point && points_[point + leap].y < y) point += leap;
  return edge_at(&points_[point], y);
}

/// Most shapes are convex, and so have one chain on each side. This is the sweep's one step for them, without its
/// lists.
bool NonzeroSweep::bound_by_two_chains(float top, float bottom) {
  if (waiting_.size() != 2) return false;
  top = std::max(top, waiting_[0].top);
  bottom = std::min(bottom, waiting_[0].bottom);
  if (top >= bottom) return true;

  std::array edges{first_edge(waiting_[0], top), first_edge(waiting_[1], top)};
  const float earliest_stop = std::min(bottom, top + least_step);
  const auto place = [y = (top + earliest_stop) / 2](const ChainPoint* edge) {
    return std::pair(x_at(edge_at(edge, y), y), edge);
  };
  if (place(edges[1]) < place(edges[0])) std::swap(edges[0], edges[1]);
  if (bottom > earliest_stop && first_crossing(edges[0], edges[1], earliest_stop, bottom) < bottom) return false;
  for (const int i : {0, 1}) {
    const ChainPoint* last = edge_at(edges[i], bottom);
    boundary_.push_back(
        {{x_at(edges[i], top), top}, {edges[i] + 1, last + 1}, {x_at(last, bottom), bottom}, 1 - 2 * i});
  }
  return true;
}

/// Brings the active chains up to date for the sweep line just below `y`.
void NonzeroSweep::admit(float y) {
  for (Active& chain : active_) {
    if (chain.bottom <= y) set_side(chain, 0, chain.bottom);
  }
  std::erase_if(active_, [&](const Active& chain) { return chain.bottom <= y; });
  for (Active& chain : active_) chain.edge = edge_at(chain.edge, y);

  for (; !waiting_.empty() && waiting_.front().top <= y; waiting_ = waiting_.subspan(1)) {
    const MonotoneChain& chain = waiting_.front();
    if (chain.bottom > y) active_.push_back({first_edge(chain, y), chain.bottom, chain.winding});
  }
}

void NonzeroSweep::sort_at(float y) {
  for (Active& chain : active_) chain.x = x_at(edge_at(chain.edge, y), y);
  const auto left_of = [](const Active& a, const Active& b) { return std::tie(a.x, a.edge) < std::tie(b.x, b.edge); };
  if (!std::ranges::is_sorted(active_, left_of)) std::ranges::sort(active_, left_of);
}

/// Settles which chains bound the shape from `y` on, and returns the height down to which that holds.
float NonzeroSweep::sweep_from(float y, float bottom) {
  admit(y);
  float stop = waiting_.empty() ? bottom : std::min(bottom, waiting_.front().top);
  for (const Active& chain : active_) stop = std::min(stop, chain.bottom);

  // Chains often meet at `y` itself, so their order is read a little lower.
  const float earliest_stop = std::min(stop, y + least_step);
  sort_at((y + earliest_stop) / 2);
  for (std::size_t i = 1; i < active_.size() && stop > earliest_stop; ++i) {
    stop = first_crossing(active_[i - 1].edge, active_[i].edge, earliest_stop, stop);
  }

  int winding = 0;
  for (Active& chain : active_) set_side(chain, step_over(chain.winding, rule_, winding), y);
  return stop;
}

/// Takes the shape's spans on a few lines in each row for the slices around those lines.
void NonzeroSweep::sample_rows(float top, float bottom) {
  while (top < bottom) {
    const float next = std::min(top + sample_spacing, bottom);
    const float middle = std::max(top, next - sample_spacing / 2);
    admit(middle);
    sort_at(middle);
    int winding = 0;
    for (const Active& chain : active_) {
      const int side = step_over(chain.winding, rule_, winding);
      if (side != 0) boundary_.push_back({{chain.x, top}, {}, {chain.x, next}, side});
    }
    top = next;
  }
}

/// If the side changes, adds the stretch of boundary that ends at `y`.
void NonzeroSweep::set_side(Active& chain, int side, float y) {
  if (side == chain.side) return;
  const ChainPoint* edge = edge_at(chain.edge, y);
  const ChainPoint here{x_at(edge, y), y};
  if (chain.side != 0) boundary_.push_back({chain.start, {chain.start_edge + 1, edge + 1}, here, chain.side});
  chain.side = side;
  chain.start = here;
  chain.start_edge = edge;
}

}  // namespace wobble

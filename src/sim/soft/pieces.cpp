#include "sim/soft/pieces.hpp"

#include <algorithm>
#include <numeric>

#include "base/union_find.hpp"

namespace wobble {

Pieces::Pieces(const Grid& grid, std::span<const float> fill) : grid_(grid) {
  const auto bears = [](float share) { return share > 0; };
  for (auto end = fill.begin();;) {
    const auto first = std::find_if(end, fill.end(), bears);
    if (first == fill.end()) break;
    end = std::find_if_not(first, fill.end(), bears);
    runs_.push_back({static_cast<CellIndex>(first - fill.begin()), static_cast<CellIndex>(end - fill.begin())});
  }

  // The last row and layer of points name no cells, so a step over the grid's side finds no run.
  const std::array steps{grid.index(0, 1), grid.index(0, -1, 1), grid.index(0, 0, 1), grid.index(0, 1, 1)};
  UnionFind joined(runs_.size());
  for (const CellIndex step : std::span(steps).first(grid.rank() == 3 ? 4 : grid.rank() - 1)) {
    std::uint32_t next = 0;
    for (std::uint32_t run = 0; run < runs_.size(); ++run) {
      while (next < runs_.size() && runs_[next].end < runs_[run].first + step) ++next;
      for (std::uint32_t other = next; other < runs_.size() && runs_[other].first <= runs_[run].end + step; ++other)
        joined.join(run, other);
    }
  }
  for (std::uint32_t run = 0; run < runs_.size(); ++run) runs_[run].piece = joined.group(run);
}

int Pieces::count() const {
  int count = 0;
  for (std::uint32_t run = 0; run < runs_.size(); ++run) count += runs_[run].piece == run ? 1 : 0;
  return count;
}

template <class Visit>
void Pieces::for_each_row(const Visit& visit) const {
  for (const Run& run : runs_) {
    for (int row = 0; row < grid_.corners_per_cell(); row += 2)
      visit(run, grid_.corner(run.first, row), run.end - run.first + 1);
  }
}

std::vector<PointIndex> Pieces::by_point() const {
  std::vector<PointIndex> lowest(grid_.size());
  std::iota(lowest.begin(), lowest.end(), 0);
  for_each_row([&](const Run& run, PointIndex first, std::size_t count) {
    std::fill_n(&lowest[first], count, runs_[run.piece].first);
  });
  return lowest;
}

std::vector<std::uint8_t> Pieces::joined_to(std::span<const PointIndex> points) const {
  std::vector<std::uint8_t> joined(grid_.size());
  for (const PointIndex point : points) joined[point] = 1;
  std::vector<std::uint8_t> by_piece(runs_.size());
  for_each_row([&](const Run& run, PointIndex first, std::size_t count) {
    if (by_piece[run.piece] == 0) by_piece[run.piece] = std::ranges::max(std::span(&joined[first], count));
  });
  for_each_row([&](const Run& run, PointIndex first, std::size_t count) {
    std::fill_n(&joined[first], count, by_piece[run.piece]);
  });
  return joined;
}

}  // namespace wobble

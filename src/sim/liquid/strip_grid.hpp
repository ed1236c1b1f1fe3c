// A sparse grid, kept as strips of eight cells in a row. Strips are sorted by row and then by column, so a cell's left
// and right neighbours lie beside it in memory, a stencil takes eight cells at a time, and empty space costs nothing.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/line_aligned.hpp"
#include "base/team.hpp"
#include "sim/liquid/particle.hpp"

namespace wobble::physics::liquid {

/// Strips count from 1. Strip 0 stands for all that are missing, and holds zeros.
using Strip = std::uint32_t;
using Cell = std::uint32_t;
/// A number for each cell, or for the face between each and the next along an axis.
using Field = std::vector<float, LineAligned<float>>;

class StripGrid {
 public:
  static constexpr Cell width = 8;
  /// A strip's row and column, in an order that sorts by row.
  using Key = std::uint32_t;
  static Key key_at(int column, int row) { return (row + bias) << column_bits | (column + bias) / width; }
  static Key moved(Key key, int strips, int rows) { return key + rows * (1 << column_bits) + strips; }

  /// The keys may come in any order, and repeat.
  explicit StripGrid(std::vector<Key> keys = {});

  std::size_t strips() const { return keys_.size() - 1; }
  /// With strip 0, and one at the end for the last cell's neighbour.
  std::size_t cells() const { return (keys_.size() + 1) * width; }
  Field field() const { return Field(cells()); }

  Key key(Strip strip) const { return keys_[strip]; }
  int row(Strip strip) const { return static_cast<int>(keys_[strip] >> column_bits) - bias; }
  int first_column(Strip strip) const { return static_cast<int>(keys_[strip] % (1 << column_bits) * width) - bias; }
  Vec2 centre(Cell cell) const { return {1.0 * first_column(cell / width) + cell % width, 1.0 * row(cell / width)}; }

  /// 0 if there is none.
  Strip find(Key key) const;
  /// The nearest cell above and to the left of a point, if it and the next ones are in the grid.
  std::optional<Cell> cell_at(Vec2 point) const;

  Cell above(Cell cell) const { return above_[cell / width] * width + cell % width; }
  Cell below(Cell cell) const { return below_[cell / width] * width + cell % width; }
  /// Along an axis. They are the cell's neighbours only if the face between them is linked.
  Cell next(Cell cell, int axis) const { return axis == 0 ? cell + 1 : below(cell); }
  Cell previous(Cell cell, int axis) const { return axis == 0 ? cell - 1 : above(cell); }
  bool is_linked(Cell cell, int axis) const {
    const Strip strip = cell / width;
    if (axis == 1) return below_[strip] != 0;
    return cell % width < width - 1 || (strip < strips() && keys_[strip + 1] == keys_[strip] + 1);
  }

  /// A field of another grid, at the same places in this one.
  Field adopt(const StripGrid& other, const Field& field) const;

  /// The grid whose cells are twice as wide. `children` gets, for each of its strips, the two upper and the two lower
  /// strips that it covers.
  StripGrid coarsened(std::vector<std::array<Strip, 4>>& children) const;

  /// Calls `work(begin, end)` for runs of strips. Where the runs are cut depends on the threads.
  template <class Work>
  void for_each_run(Team& team, const Work& work) const {
    team.for_each(strips(), run, [&](std::size_t begin, std::size_t end) {
      work(static_cast<Strip>(begin + 1), static_cast<Strip>(end + 1));
    });
  }
  template <class Work>
  void for_each_cell(Team& team, const Work& work) const {
    for_each_run(team, [&](Strip begin, Strip end) {
      for (Cell cell = begin * width; cell < end * width; ++cell) work(cell);
    });
  }
  /// Joins, in order, the lists that `work(strip, list)` adds to.
  template <class Item, class Work>
  std::vector<Item> collect(Team& team, const Work& work) const {
    std::vector<std::vector<Item>> parts(strips() / run + 1);
    team.for_each(parts.size(), 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin * run; i < std::min(end * run, strips()); ++i)
        work(static_cast<Strip>(i + 1), parts[i / run]);
    });
    std::vector<Item> all;
    for (const std::vector<Item>& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  static auto members(auto& self) { return std::tie(self.keys_, self.above_, self.below_); }

 private:
  static constexpr int bias = 1 << 16;
  static constexpr int column_bits = 14;
  static constexpr std::size_t run = 64;

  std::vector<Key> keys_;
  std::vector<Strip> above_;
  std::vector<Strip> below_;
};

/// A grid that holds all that some particles touch, and where those are in it.
struct Binning {
  StripGrid grid;
  /// By cell: the first of the particles that lie between its centre and the next ones to the right and below.
  std::vector<std::uint32_t> starts;

  /// Sorts the particles by cell. `spare` is scratch space.
  static Binning of(std::vector<Particle>& particles, std::vector<Particle>& spare, Team& team);

  template <class Item>
  std::span<Item> in(Cell cell, std::span<Item> particles) const {
    return particles.subspan(starts[cell], starts[cell + 1] - starts[cell]);
  }
};

}  // namespace wobble::physics::liquid

#include "sim/liquid/multigrid.hpp"

#include <algorithm>
#include <numeric>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "sim/liquid/multigrid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::liquid::HWY_NAMESPACE::multigrid {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Level = Multigrid::Level;
constexpr std::size_t width = StripGrid::width;
constexpr hn::CappedTag<float, width> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
using Floats = hn::Vec<decltype(d)>;

HWY_INLINE Floats load(const float* from) { return hn::LoadU(d, from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, d, to); }

/// The strips that a thread takes at a time.
constexpr std::size_t run = 128;

/// Calls `work(strip, cell)` for the first cell of each vector.
template <class Work>
HWY_INLINE void for_each_vector(const StripGrid& grid, Team& team, const Work& work) {
  team.for_each(grid.strips(), run, [&](std::size_t begin, std::size_t end) HWY_ATTR {
    const Work own = work;  // which no store can alias, so what it holds stays in registers
    for (auto strip = static_cast<Strip>(begin + 1); strip <= end; ++strip) {
      for (std::size_t lane = 0; lane < width; lane += lanes) own(strip, static_cast<Cell>(strip * width + lane));
    }
  });
}

/// Adds up what `work(cell)` returns, in an order that depends on neither lanes nor threads.
template <class Work>
HWY_INLINE double sum_over(const StripGrid& grid, Team& team, const Work& work) {
  const std::size_t runs = (grid.strips() + run - 1) / run;
  std::vector<float> sums(runs * width);
  team.for_each(runs, 1, [&](std::size_t begin, std::size_t end) HWY_ATTR {
    const Work own = work;
    for (std::size_t at = begin * width; at < end * width; at += lanes) {
      const std::size_t first = at / width * run + 1;
      const std::size_t last = std::min(first + run - 1, grid.strips());
      Floats sum = hn::Zero(d);
      for (std::size_t strip = first; strip <= last; ++strip) sum = sum + own(strip * width + at % width);
      store(sum, &sums[at]);
    }
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

struct Stencil {
  const StripGrid* grid;
  const float* right;
  const float* down;

  explicit Stencil(const Level& level)
      : grid(level.grid), right(level.matrix.links[0].data()), down(level.matrix.links[1].data()) {}

  /// The sum of each link times the neighbour's value.
  HWY_INLINE Floats neighbours(const float* x, Cell cell) const {
    const Cell above = grid->above(cell);
    return (load(right + cell) * load(x + cell + 1) + load(right + cell - 1) * load(x + cell - 1)) +
           (load(down + cell) * load(x + grid->below(cell)) + load(down + above) * load(x + above));
  }
};

/// Half a sweep: solves for the cells of one colour, and copies the others.
void relax(const Level& level, int colour, const Field& from, Field& to, Team& team) {
  static constexpr std::array<float, width + 1> chequer{1, 0, 1, 0, 1, 0, 1, 0, 1};
  for_each_vector(*level.grid, team,
                  [stencil = Stencil(level), rhs = level.rhs.data(), inverse = level.inverse.data(), x = from.data(),
                   out = to.data(), colour](Strip strip, Cell cell) HWY_ATTR {
                    const auto is_turn = load(&chequer[(stencil.grid->row(strip) + colour) & 1]) > hn::Zero(d);
                    const Floats solved = (load(rhs + cell) + stencil.neighbours(x, cell)) * load(inverse + cell);
                    store(hn::IfThenElse(is_turn, solved, load(x + cell)), out + cell);
                  });
}

/// Calls `finish(even, odd)` with the values that `value(upper, lower)` gives for the left and the right children of
/// each cell of a coarse strip, and stores what it returns.
template <class Value, class Finish>
HWY_INLINE void gather_children(const Level& coarse, Strip strip, const Value& value, const Finish& finish, Field& to) {
  const auto& [upper_left, upper_right, lower_left, lower_right] = coarse.children[strip];
  HWY_ALIGN float row[2 * width];
  for (Cell lane = 0; lane < width; lane += lanes) {
    store(value(upper_left * width + lane, lower_left * width + lane), row + lane);
    store(value(upper_right * width + lane, lower_right * width + lane), row + width + lane);
  }
  for (std::size_t lane = 0; lane < width; lane += lanes) {
    Floats even;
    Floats odd;
    hn::LoadInterleaved2(d, row + 2 * lane, even, odd);
    store(finish(even, odd), &to[strip * width + lane]);
  }
}

template <class Work>
HWY_INLINE void for_each_parent(const Level& coarse, Team& team, const Work& work) {
  team.for_each(coarse.grid->strips(), run / 4, [&](std::size_t begin, std::size_t end) HWY_ATTR {
    for (auto strip = static_cast<Strip>(begin + 1); strip <= end; ++strip) work(strip);
  });
}

void restrict_residual(const Level& fine, Level& coarse, Team& team) {
  const Stencil stencil(fine);
  const auto residual = [&](Cell cell) HWY_ATTR {
    if (cell < width) return hn::Zero(d);
    return load(&fine.rhs[cell]) + stencil.neighbours(fine.x.data(), cell) -
           load(&fine.diagonal[cell]) * load(&fine.x[cell]);
  };
  for_each_parent(coarse, team, [&](Strip strip) HWY_ATTR {
    gather_children(
        coarse, strip, [&](Cell upper, Cell lower) HWY_ATTR { return residual(upper) + residual(lower); },
        [](Floats even, Floats odd) HWY_ATTR { return even + odd; }, coarse.rhs);
  });
}

void prolong(const Level& coarse, Level& fine, Team& team) {
  for_each_parent(coarse, team, [&](Strip strip) HWY_ATTR {
    HWY_ALIGN float row[2 * width];
    for (std::size_t lane = 0; lane < width; lane += lanes) {
      const Floats correction = load(&coarse.x[strip * width + lane]);
      hn::StoreInterleaved2(correction, correction, d, row + 2 * lane);
    }
    for (std::size_t child = 0; child < 4; ++child) {
      if (coarse.children[strip][child] == 0) continue;
      float* x = &fine.x[coarse.children[strip][child] * width];
      for (std::size_t lane = 0; lane < width; lane += lanes)
        store(load(x + lane) + load(row + child % 2 * width + lane), x + lane);
    }
  });
}

/// From the first level's `rhs` to its `x`. The sweeps back up mirror those down, so that it is symmetric.
void cycle(std::span<Level> levels, Team& team) {
  Level& level = levels.front();
  for_each_vector(
      *level.grid, team,
      [rhs = level.rhs.data(), inverse = level.inverse.data(), half = level.half.data()](Strip /*strip*/, Cell cell)
          HWY_ATTR { store(load(rhs + cell) * load(inverse + cell), half + cell); });
  relax(level, 1, level.half, level.x, team);
  if (levels.size() > 1) {
    restrict_residual(level, levels[1], team);
    cycle(levels.subspan(1), team);
    prolong(levels[1], level, team);
  }
  relax(level, 1, level.x, level.half, team);
  relax(level, 0, level.half, level.x, team);
}

void multiply(const Level& level, const Field& factor, Field& product, Team& team) {
  for_each_vector(*level.grid, team,
                  [stencil = Stencil(level), diagonal = level.diagonal.data(), x = factor.data(), out = product.data()](
                      Strip /*strip*/, Cell cell) HWY_ATTR {
                    store(load(diagonal + cell) * load(x + cell) - stencil.neighbours(x, cell), out + cell);
                  });
}

double inner_product(const StripGrid& grid, const Field& one, const Field& other, Team& team) {
  return sum_over(grid, team, [a = one.data(), b = other.data()](std::size_t cell) HWY_ATTR {
    return load(a + cell) * load(b + cell);
  });
}

}  // namespace

/// Galerkin's coarse matrix is twice as stiff as the same operator on wider cells, and is scaled most of the way back.
void coarsen(const Level& fine, Level& coarse, Team& team) {
  const Floats scale = hn::Set(d, 0.55F);
  const Floats excess_scale = fine.matrix.has_mass ? hn::Set(d, 1.0F) : scale;
  const auto both_rows = [](const Field& field) HWY_ATTR {
    return [&field](Cell upper, Cell lower) HWY_ATTR { return load(&field[upper]) + load(&field[lower]); };
  };
  coarse.matrix.has_mass = fine.matrix.has_mass;
  for_each_parent(coarse, team, [&](Strip strip) HWY_ATTR {
    gather_children(
        coarse, strip, both_rows(fine.matrix.excess),
        [&](Floats even, Floats odd) HWY_ATTR { return (even + odd) * excess_scale; }, coarse.matrix.excess);
    gather_children(
        coarse, strip, both_rows(fine.matrix.links[0]),
        [&](Floats /*even*/, Floats odd) HWY_ATTR { return odd * scale; }, coarse.matrix.links[0]);
    gather_children(
        coarse, strip, [&](Cell /*upper*/, Cell lower) HWY_ATTR { return load(&fine.matrix.links[1][lower]); },
        [&](Floats even, Floats odd) HWY_ATTR { return (even + odd) * scale; }, coarse.matrix.links[1]);
  });
}

/// Returns the number of cells whose links outweigh their excess.
double find_diagonal(Level& level, Team& team) {
  const Stencil stencil(level);
  return sum_over(*level.grid, team, [&](std::size_t cell) HWY_ATTR {
    const Floats links = (load(stencil.right + cell) + load(stencil.right + cell - 1)) +
                         (load(stencil.down + cell) + load(stencil.down + level.grid->above(static_cast<Cell>(cell))));
    const Floats excess = load(&level.matrix.excess[cell]);
    const Floats one = hn::Set(d, 1.0F);
    const auto is_unknown = links + excess > hn::Zero(d);
    store(links + excess, &level.diagonal[cell]);
    store(hn::IfThenElseZero(is_unknown, one / hn::IfThenElse(is_unknown, links + excess, one)), &level.inverse[cell]);
    return hn::IfThenElseZero(links > excess, one);
  });
}

int conjugate_gradients(std::span<Level> levels, Field& x, const Multigrid::Accuracy& accuracy, Multigrid::Term further,
                        Team& team) {
  Level& top = levels.front();
  const StripGrid& grid = *top.grid;
  Field& residual = top.rhs;
  Field product = grid.field();
  // Adds so much of `direction` to `x`, takes as much of `product` from the residual, and gives its squared norm.
  const auto advance = [&](const Field& direction, double x_share, double residual_share) HWY_ATTR {
    return sum_over(grid, team,
                    [p = direction.data(), q = product.data(), solution = x.data(), r = residual.data(),
                     a = static_cast<float>(x_share), b = static_cast<float>(residual_share)](std::size_t cell)
                        HWY_ATTR {
                          const Floats left = load(r + cell) - load(q + cell) * hn::Set(d, b);
                          store(load(solution + cell) + load(p + cell) * hn::Set(d, a), solution + cell);
                          store(left, r + cell);
                          return left * left;
                        });
  };
  Field direction = grid.field();
  multiply(top, x, product, team);
  further(x, product);
  double error = advance(direction, 0, 1);
  const double wanted = std::max(error * square(accuracy.share), square(accuracy.enough));

  double last_energy = Aabb::endless;
  int iteration = 0;
  for (; iteration < accuracy.most_iterations && error > wanted; ++iteration) {
    cycle(levels, team);
    const double energy = inner_product(grid, residual, top.x, team);
    for_each_vector(grid, team,
                    [z = top.x.data(), p = direction.data(), kept = static_cast<float>(energy / last_energy)](
                        Strip /*strip*/, Cell cell)
                        HWY_ATTR { store(load(z + cell) + load(p + cell) * hn::Set(d, kept), p + cell); });
    multiply(top, direction, product, team);
    further(direction, product);
    const double curvature = inner_product(grid, direction, product, team);
    if (!(curvature > 0 && energy > 0)) break;
    error = advance(direction, energy / curvature, energy / curvature);
    last_energy = energy;
  }
  return iteration;
}

}  // namespace wobble::physics::liquid::HWY_NAMESPACE::multigrid
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics::liquid {

Hierarchy::Hierarchy(const StripGrid& grid) : finest(grid) {
  // Strips that lie either side of a power of two never merge, so a few may remain.
  constexpr std::size_t most_levels = 9;
  coarser.reserve(most_levels);
  for (const StripGrid* last = &grid; last->strips() > 3 && coarser.size() < most_levels; last = &coarser.back().grid) {
    Level& level = coarser.emplace_back();
    level.grid = last->coarsened(level.children);
  }
}

Multigrid::Multigrid(const Hierarchy& grids, Laplacian matrix, Team& team) : team_(team) {
  levels_.reserve(grids.coarser.size() + 1);
  levels_.push_back({&grids.finest, nullptr, std::move(matrix)});
  // Where every diagonal outweighs its links, smoothing is enough.
  while (WOBBLE_KERNEL(multigrid::find_diagonal)(levels_.back(), team) > 0 && levels_.size() <= grids.coarser.size()) {
    const auto& [grid, children] = grids.coarser[levels_.size() - 1];
    levels_.push_back({&grid, children.data(), Laplacian(grid)});
    WOBBLE_KERNEL(multigrid::coarsen)(levels_[levels_.size() - 2], levels_.back(), team);
  }
}

int Multigrid::solve(Field rhs, Field& x, const Accuracy& accuracy, Term further) {
  levels_.front().rhs = std::move(rhs);
  return WOBBLE_KERNEL(multigrid::conjugate_gradients)(levels_, x, accuracy, further, team_);
}

}  // namespace wobble::physics::liquid
#endif

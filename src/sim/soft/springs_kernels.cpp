#include "base/simd_kernel.hpp"
#include "sim/soft/springs.hpp"
#define HWY_TARGET_INCLUDE "sim/soft/springs_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/soft/lattice_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace {

using enum LatticePoints::Column;

/// From each point to the one `offset` further on.
template <int dimensions>
HWY_INLINE Vectors<dimensions> difference(const float* from, std::size_t offset, std::size_t stride) {
  return Vectors<dimensions>::at(from + offset, stride) - Vectors<dimensions>::at(from, stride);
}

template <int dimensions, bool creep, bool means>
float pull_springs(LatticePoints& points, PointRun run, const Springs::View& springs) {
  using V = Vectors<dimensions>;
  const std::size_t stride = points.stride();
  const std::size_t count = run.size();
  const float* shifts = points[displacement] + run.begin;
  const float* velocities = points[velocity] + run.begin;
  const float* mean = points[mean_strain] + run.begin;
  float* forces = points[force] + run.begin;
  const Floats dashpot = all(springs.dashpot);
  const Floats shortest = all(points.grid.spacing * 1e-9);
  const Floats creep_share = all(springs.creep_share);
  const Floats creep_per_tick = all(springs.creep_per_tick);
  Pending<dimensions> pending;
  HWY_ALIGN float lengths[PointRun::block];
  HWY_ALIGN float dashpots[PointRun::block];
  Floats peak = all(0);

  for (std::size_t which = 0; which < springs.directions.size(); ++which) {
    const Springs::Direction& direction = springs.directions[which];
    const std::size_t offset = direction.offset;
    const float* weights = springs.weights + which * PointRun::block;
    const float* preloads = springs.preloads ? springs.preloads + which * PointRun::block : nullptr;
    float* slacks = springs.slack + which * PointRun::block;
    const V written = V::of(direction.span);
    const Floats rest = all(direction.length);
    const Floats mean_gain = all(springs.mean_gain * direction.length / 2);
    Floats longest = all(0);
    // As one loop, these would be a chain too long for the processor to overlap its rounds.
    for (std::size_t i = 0; i < count; i += lanes) {
      const V span = difference<dimensions>(shifts + i, offset, stride) + written;
      hwy::Prefetch(weights + i + PointRun::block);
      hwy::Prefetch(slacks + i + PointRun::block);
      pending.put(i, span);
      store(hn::Sqrt(span.dot(span)), lengths + i);
      store(difference<dimensions>(velocities + i, offset, stride).dot(span) * dashpot, dashpots + i);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats length = load(lengths + i);
      const Floats inverse = all(1) / (length + shortest);
      const Floats extension = length - rest;
      const Floats weight = load(weights + i);
      Floats slack = load(slacks + i);
      if constexpr (creep) {
        const Floats goal = (preloads ? load(preloads + i) : all(0)) - extension * creep_share;
        slack = flushed(slack + (goal - slack) * creep_per_tick);
        store(slack, slacks + i);
        longest = hn::Max(longest, hn::IfThenElseZero(weight > all(0), extension));
      }
      Floats tension = extension + slack;
      if constexpr (means) tension = tension + (load(mean + i) + load(mean + i + offset)) * mean_gain;
      const V pulled = pending.at(i) * ((tension + load(dashpots + i) * inverse) * (weight * inverse));
      pulled.add_to(forces + i, stride);
      pending.put(i, pulled);
    }
    pending.template hand_over<-1>(count, forces + offset, stride);
    if constexpr (creep) peak = hn::Max(peak, longest / rest);
  }
  return largest(peak);
}

/// Merges a value for each spring into `column` at both of its ends.
template <class ValueOf, class Merge>
HWY_INLINE void to_both_ends(const LatticePoints& points, PointRun run, std::span<const Springs::Direction> directions,
                             const float* weights, float* column, ValueOf value_of, Merge merge) {
  HWY_ALIGN float values[PointRun::block];
  const float* shifts = points[displacement] + run.begin;
  for (const Springs::Direction& direction : directions) {
    const auto written = Vectors<3>::of(direction.span);
    const Floats rest = all(direction.length);
    for (std::size_t i = 0; i < run.size(); i += lanes) {
      const auto span = difference<3>(shifts + i, direction.offset, points.stride()) + written;
      store(value_of(hn::Sqrt(span.dot(span)) - rest, rest, load(weights + i)), values + i);
    }
    for (float* end : {column + run.begin, column + run.begin + direction.offset})
      for (std::size_t i = 0; i < run.size(); i += lanes) store(merge(load(end + i), load(values + i)), end + i);
    weights += PointRun::block;
  }
}

}  // namespace

/// Slows the turning of each edge against the next one along a row.
void damp_flexing(LatticePoints& points, PointRun run, const Springs::Direction& direction, const float* weights,
                  double damping) {
  using V = Vectors<3>;
  const std::size_t stride = points.stride();
  const std::size_t offset = direction.offset;
  const V written = V::of(direction.span);
  const Floats shortest = all(square(direction.length) / 2);
  const Floats scale = all(damping * square(direction.length) / direction.stiffness);
  // The second edge is there if a cell lies along it: the one of its own index, or in cloth the one beside that.
  const float* next_cells = points[bearing] + run.begin + offset;
  const std::size_t beside = points.grid.rank() == 1 ? 0 : points.grid.corner(0, 3) - offset;
  std::array<Pending<3>, 2> pending;
  for (std::size_t i = 0; i < run.size(); i += lanes) {
    std::array<V, 2> levers;
    std::array<V, 2> spins;
    for (std::size_t edge = 0; edge < 2; ++edge) {
      const std::size_t from = run.begin + i + edge * offset;
      const V span = difference<3>(points[displacement] + from, offset, stride) + written;
      levers[edge] = span * (all(1) / hn::Max(span.dot(span), shortest));
      spins[edge] = levers[edge].cross(difference<3>(points[velocity] + from, offset, stride));
    }
    const Floats next = (load(next_cells + i) + load(next_cells + i - beside)) * all(direction.stiffness / 2);
    const V torque = (spins[1] - spins[0]) * (hn::Min(load(weights + i), next) * scale);
    for (std::size_t edge = 0; edge < 2; ++edge) pending[edge].put(i, torque.cross(levers[edge]));
  }
  float* forces = points[force] + run.begin;
  pending[0].hand_over<-1>(run.size(), forces, stride);
  pending[0].hand_over<1>(run.size(), forces + offset, stride);
  pending[1].hand_over<1>(run.size(), forces + offset, stride);
  pending[1].hand_over<-1>(run.size(), forces + 2 * offset, stride);
}

void sum_strains(LatticePoints& points, PointRun run, std::span<const Springs::Direction> directions,
                 const float* weights) {
  to_both_ends(
      points, run, directions, weights, points[mean_strain],
      [](Floats extension, Floats rest, Floats weight) HWY_ATTR { return extension * rest * weight; },
      [](Floats sum, Floats value) HWY_ATTR { return sum + value; });
}

void find_strains(const LatticePoints& points, PointRun run, std::span<const Springs::Direction> directions,
                  const float* weights, float* strains) {
  to_both_ends(
      points, run, directions, weights, strains,
      [](Floats extension, Floats rest, Floats weight)
          HWY_ATTR { return hn::IfThenElseZero(weight > all(0), extension / rest); },
      [](Floats most, Floats value) HWY_ATTR { return hn::IfThenElse(hn::Abs(value) > hn::Abs(most), value, most); });
}

template <int dimensions>
auto pull_kernel_in(bool creep, bool means) {
  if (means) return creep ? &pull_springs<dimensions, true, true> : &pull_springs<dimensions, false, true>;
  return creep ? &pull_springs<dimensions, true, false> : &pull_springs<dimensions, false, false>;
}

auto pull_kernel(int dimensions, bool creep, bool means) {
  return dimensions == 2 ? pull_kernel_in<2>(creep, means) : pull_kernel_in<3>(creep, means);
}

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

float Springs::add_forces(LatticePoints& points, PointRun run, bool creep) {
  for (std::size_t which = 0; flex_damping_ > 0 && which < directions_.size(); ++which) {
    if (directions_[which].steps_squared() == 1)
      WOBBLE_KERNEL(lattice::damp_flexing)(points, run, directions_[which], weights(which, run), flex_damping_);
  }
  const std::size_t first = slot(0, run.begin);
  const View view{.directions = directions_,
                  .weights = weights_.data() + first,
                  .slack = slack_.data() + first,
                  .preloads = preloads_.empty() ? nullptr : preloads_.data() + first,
                  .dashpot = dashpot(),
                  .creep_share = creep_share_,
                  .creep_per_tick = creep_per_tick_,
                  .mean_gain = mean_gain_};
  return WOBBLE_KERNEL(lattice::pull_kernel)(points.dimensions, creep, holds_means())(points, run, view);
}

void Springs::average(LatticePoints& points) const {
  float* means = points[LatticePoints::mean_strain];
  const float* scales = points[LatticePoints::mean_scale];
  std::fill_n(means, points.grid.size(), 0.0F);
  points.each_run_apart([&](std::size_t number) {
    const PointRun run = points.runs()[number];
    WOBBLE_KERNEL(lattice::sum_strains)(points, run, directions_, weights(0, run));
  });
  for (const PointRun run : points.runs())
    for (std::size_t i = run.begin; i < run.end; ++i) means[i] *= scales[i];
}

std::vector<float> Springs::strains(const LatticePoints& points) const {
  std::vector<float> most(points.stride());
  points.each_run_apart([&](std::size_t number) {
    const PointRun run = points.runs()[number];
    WOBBLE_KERNEL(lattice::find_strains)(points, run, directions_, weights(0, run), most.data());
  });
  most.resize(points.grid.size());
  return most;
}

}  // namespace wobble::physics
#endif

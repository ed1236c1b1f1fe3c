// The steps of a lattice's velocities and positions.
#include "base/simd_kernel.hpp"
#include "sim/soft/lattice_points.hpp"
#define HWY_TARGET_INCLUDE "sim/soft/lattice_motion.cpp"
#include <hwy/foreach_target.h>

#include "sim/soft/lattice_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace {

using enum LatticePoints::Column;

/// (1 - exp(-x)) / x: the share of a step's push that outlasts the drag within the step.
HWY_INLINE Floats outlasting(Floats x) {
  const Floats y = hn::Min(x, all(100));
  Floats series = all(1.0 / 720);  // of (exp(y) - 1) / y
  for (const double term : {1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1.0}) series = series * y + all(term);
  return series / (all(1) + x * series);
}

}  // namespace

template <int dimensions, bool uneven>
void accelerate(LatticePoints& points, PointRun run, const Influence& even, double seconds) {
  using V = Vectors<dimensions>;
  const std::size_t stride = points.stride();
  const V even_field = V::of(even.acceleration);
  const Floats even_drag = all(even.drag);
  const Floats even_step = all(seconds) * outlasting(even_drag * all(seconds));
  const V drift = V::of(points.drift);
  float* const base = points[0];
  for (float* at = base + run.begin; at < base + run.end; at += lanes) {
    const Floats mobile = load(at + mobility * stride);
    const V before = V::at(at + velocity * stride, stride);
    V acceleration = V::at(at + force * stride, stride) * mobile + even_field;
    Floats slowing = even_drag;
    Floats step = even_step;
    if constexpr (uneven) {
      acceleration = acceleration + V::at(at + field * stride, stride);
      slowing = slowing + load(at + drag * stride);
      step = all(seconds) * outlasting(slowing * all(seconds));
    }
    const V after = before + (acceleration - (before + drift) * slowing) * hn::IfThenElseZero(mobile > all(0), step);
    V{flushed(after.x), flushed(after.y), flushed(after.z)}.put(at + velocity * stride, stride);
    V::of({}).put(at + force * stride, stride);
  }
}

void move(LatticePoints& points, PointRun run, double seconds) {
  const Floats step = all(seconds);
  for (int axis = 0; axis < points.dimensions; ++axis) {
    float* shifts = points[displacement + axis];
    const float* speeds = points[velocity + axis];
    for (std::size_t i = run.begin; i < run.end; i += lanes)
      store(load(shifts + i) + load(speeds + i) * step, shifts + i);
  }
}

auto accelerate_kernel(int dimensions, bool uneven) {
  if (dimensions == 2) return uneven ? &accelerate<2, true> : &accelerate<2, false>;
  return uneven ? &accelerate<3, true> : &accelerate<3, false>;
}

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

void LatticePoints::accelerate(double seconds) {
  each_run([&](std::size_t run) {
    const auto& [even, uneven] = surroundings_[run];
    WOBBLE_KERNEL(lattice::accelerate_kernel)(dimensions, uneven)(*this, runs_[run], even, seconds);
  });
}

void LatticePoints::move(double seconds) {
  const auto kernel = WOBBLE_KERNEL(lattice::move);
  each_run([&](std::size_t run) { kernel(*this, runs_[run], seconds); });
  frame.origin += drift * seconds;
}

}  // namespace wobble::physics
#endif

// The kernels of LatticePoints: zones, and the steps of velocity and position.
#include <algorithm>

#include "base/simd_kernel.hpp"
#include "base/time.hpp"
#include "sim/gel/lattice_points.hpp"
#define HWY_TARGET_INCLUDE "sim/gel/lattice_motion.cpp"
#include <hwy/foreach_target.h>

#include "sim/gel/lattice_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace {

using enum LatticePoints::Column;

/// One zone as a lattice's points meet it, in their frame.
template <int dimensions>
class ZoneLanes {
 public:
  using V = Vectors<dimensions>;

  HWY_INLINE ZoneLanes(const Zone& zone, const LatticePoints& points, Vec3 gravity, double mass, double density)
      : zone_(zone) {
    const Vec3 origin = points.frame.origin + points.drift * (tick_seconds / 2);
    low_ = V::of(zone.area.min - origin);
    high_ = V::of(zone.area.max - origin);
    magnet_ = V::of(zone.magnet.position - origin);
    acceleration_ = V::of(zone.acceleration + zone.force / mass);
    lift_ = V::of(zone.water ? gravity * (-zone.water->density / density) : Vec3{});
    per_spacing_ = all(1 / points.grid.spacing);
  }

  /// Adds to the acceleration and the drag at `place`, and gives the wet share.
  HWY_INLINE Floats feel(const V& place, V& acceleration, Floats& slowing) const {
    auto beside = hn::And(place.x >= low_.x, place.x <= high_.x);
    if constexpr (V::deep) beside = hn::And(beside, hn::And(place.z >= low_.z, place.z <= high_.z));
    const Floats inside = hn::IfThenElseZero(hn::And(beside, hn::And(place.y >= low_.y, place.y <= high_.y)), all(1));
    acceleration = acceleration + acceleration_ * inside;
    slowing = slowing + all(zone_.drag) * inside;
    if (zone_.magnet.strength != 0) {
      const V towards = magnet_ - place;
      const Floats distance = hn::Max(hn::Sqrt(towards.dot(towards)), all(1));
      acceleration = acceleration + towards * (all(zone_.magnet.strength) * inside / distance);
    }
    if (!zone_.water) return hn::Zero(d);

    // A point stands for a spacing's height of gel.
    const Floats depth = V::deep ? high_.y - place.y : place.y - low_.y;
    const auto in_column = hn::And(beside, V::deep ? place.y >= low_.y : place.y <= high_.y);
    const Floats wet = hn::IfThenElseZero(in_column, clamped(depth * per_spacing_ + all(0.5), all(0), all(1)));
    acceleration = acceleration + lift_ * wet;
    slowing = slowing + all(zone_.water->drag) * wet;
    return wet;
  }

 private:
  const Zone& zone_;
  V low_, high_, magnet_, acceleration_, lift_;
  Floats per_spacing_;
};

/// (1 - exp(-x)) / x: the share of a step's push that outlasts the drag within the step.
HWY_INLINE Floats outlasting(Floats x) {
  const Floats y = hn::Min(x, all(100));
  Floats series = all(1.0 / 720);  // of (exp(y) - 1) / y
  for (const double term : {1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1.0}) series = series * y + all(term);
  return series / (all(1) + x * series);
}

}  // namespace

template <int dimensions>
double feel(LatticePoints& points, Stretch stretch, const Zone& zone, bool first, Vec3 gravity, double mass,
            double density) {
  using V = Vectors<dimensions>;
  const ZoneLanes<dimensions> lanes_of_zone(zone, points, gravity, mass, density);
  const std::size_t stride = points.stride();
  float* const base = points[0];
  Tally wet;
  for (float* at = base + stretch.begin; at < base + stretch.end; at += lanes) {
    // Forces taken half way through the tick neither feed nor damp a bobbing raft.
    const V place = V::at(at + home * stride, stride) + V::at(at + shift * stride, stride) +
                    V::at(at + velocity * stride, stride) * all(tick_seconds / 2);
    V acceleration = first ? V::of({}) : V::at(at + pull * stride, stride);
    Floats slowing = first ? all(0) : load(at + drag * stride);
    wet.add(lanes_of_zone.feel(place, acceleration, slowing) * load(at + share * stride));
    acceleration.put(at + pull * stride, stride);
    store(slowing, at + drag * stride);
  }
  return wet.total();
}

template <int dimensions, bool zoned>
void accelerate(LatticePoints& points, Stretch stretch, Vec3 gravity, double seconds) {
  using V = Vectors<dimensions>;
  const std::size_t stride = points.stride();
  const V falling = V::of(gravity);
  const V drift = V::of(points.drift);
  const Floats whole_step = all(seconds);
  float* const base = points[0];
  for (float* at = base + stretch.begin; at < base + stretch.end; at += lanes) {
    const Floats mobile = load(at + mobility * stride);
    const V before = V::at(at + velocity * stride, stride);
    V acceleration = V::at(at + force * stride, stride) * mobile + falling;
    Floats step = hn::IfThenElseZero(mobile > all(0), whole_step);
    if constexpr (zoned) {
      const Floats slowing = load(at + drag * stride);
      acceleration = acceleration + V::at(at + pull * stride, stride) - (before + drift) * slowing;
      if (!hn::AllTrue(d, slowing == all(0))) step = step * outlasting(slowing * whole_step);
    }
    const V after = before + acceleration * step;
    V{flushed(after.x), flushed(after.y), flushed(after.z)}.put(at + velocity * stride, stride);
    V::of({}).put(at + force * stride, stride);
  }
}

void move(LatticePoints& points, Stretch stretch, double seconds) {
  const Floats step = all(seconds);
  for (int axis = 0; axis < points.dimensions; ++axis) {
    float* shifts = points[shift + axis];
    const float* speeds = points[velocity + axis];
    for (std::size_t i = stretch.begin; i < stretch.end; i += lanes)
      store(load(shifts + i) + load(speeds + i) * step, shifts + i);
  }
}

auto feel_kernel(int dimensions) { return dimensions == 2 ? &feel<2> : &feel<3>; }

auto accelerate_kernel(int dimensions, bool zoned) {
  if (dimensions == 2) return zoned ? &accelerate<2, true> : &accelerate<2, false>;
  return zoned ? &accelerate<3, true> : &accelerate<3, false>;
}

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

std::vector<double> LatticePoints::feel(Vec3 gravity, std::span<const Zone* const> zones, double mass, double density) {
  const auto kernel = WOBBLE_KERNEL(lattice::feel_kernel)(dimensions);
  std::vector<double> parts(stretches_.size() * zones.size());
  each_stretch([&](std::size_t stretch) {
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
      parts[stretch * zones.size() + zone] =
          kernel(*this, stretches_[stretch], *zones[zone], zone == 0, gravity, mass, density);
    }
  });
  std::vector<double> wet(zones.size());
  for (std::size_t i = 0; i < parts.size(); ++i) wet[i % zones.size()] += parts[i];
  return wet;
}

void LatticePoints::accelerate(Vec3 gravity, bool zoned, double seconds) {
  const auto kernel = WOBBLE_KERNEL(lattice::accelerate_kernel)(dimensions, zoned);
  each_stretch([&](std::size_t stretch) { kernel(*this, stretches_[stretch], gravity, seconds); });
}

void LatticePoints::move(double seconds) {
  const auto kernel = WOBBLE_KERNEL(lattice::move);
  each_stretch([&](std::size_t stretch) { kernel(*this, stretches_[stretch], seconds); });
  frame.origin += drift * seconds;
}

}  // namespace wobble::physics
#endif

// What zones do to a lattice's points. Most runs lie wholly inside a zone or outside it, and are treated as one.
#include <algorithm>

#include "base/simd_kernel.hpp"
#include "base/time.hpp"
#include "sim/soft/lattice_points.hpp"
#define HWY_TARGET_INCLUDE "sim/soft/lattice_zones.cpp"
#include <hwy/foreach_target.h>

#include "sim/soft/lattice_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace {

using enum LatticePoints::Column;

/// In spacings. A point any further from the surface is all wet or all dry.
constexpr double shallows = 2;

/// A zone as one lattice meets it, with places in the lattice's frame.
struct Acting {
  const Zone* zone;
  Aabb area;
  Vec3 magnet;
  Vec3 wind;
  Vec3 lift;
};

/// Forces taken half way through the tick neither feed nor damp a bobbing raft.
template <int dimensions>
HWY_INLINE Vectors<dimensions> half_way(const float* at, std::size_t stride) {
  using V = Vectors<dimensions>;
  return V::at(at + rest * stride, stride) + V::at(at + displacement * stride, stride) +
         V::at(at + velocity * stride, stride) * all(tick_seconds / 2);
}

template <int dimensions>
Aabb box_around(const LatticePoints& points, PointRun run) {
  auto low = Vectors<dimensions>::of(Aabb{}.min);
  auto high = Vectors<dimensions>::of(Aabb{}.max);
  for (std::size_t i = run.begin; i < run.end; i += lanes) {
    const auto place = half_way<dimensions>(points[0] + i, points.stride());
    low = {hn::Min(low.x, place.x), hn::Min(low.y, place.y), hn::Min(low.z, place.z)};
    high = {hn::Max(high.x, place.x), hn::Max(high.y, place.y), hn::Max(high.z, place.z)};
  }
  return {{smallest(low.x), smallest(low.y), smallest(low.z)}, {largest(high.x), largest(high.y), largest(high.z)}};
}

double sum_of_shares(const LatticePoints& points, PointRun run) {
  Tally sum;
  for (std::size_t i = run.begin; i < run.end; i += lanes) sum.add(load(points[share] + i));
  return sum.total();
}

/// The share under water of the gel that each point at `at` stands for, which is lopsided at the surface of the gel.
/// `depth` is that of the point, and `down` the way in which it grows along y.
HWY_INLINE Floats wet_share(const LatticePoints& points, const float* at, Floats depth, Floats down) {
  const Grid& grid = points.grid;
  const auto near = hn::Abs(depth) < all(shallows * grid.spacing);
  const Floats all_or_nothing = hn::IfThenElseZero(depth > all(0), all(1));
  if (hn::AllFalse(d, near)) return all_or_nothing;

  const std::size_t stride = points.stride();
  const auto y_at = [&](const float* point) HWY_ATTR {
    return load(point + (rest + 1) * stride) + load(point + (displacement + 1) * stride);
  };
  const Floats y = y_at(at);
  Floats height = all(grid.rank() < points.dimensions ? grid.spacing : grid.spacing / 8);
  for (int axis = 0; axis < grid.rank(); ++axis) {
    const std::size_t offset = grid.corner(0, 1 << axis);
    const Floats leaning = load(at + (lean + axis) * stride);
    const Floats edge = hn::IfThenElse(leaning < all(0), y - y_at(at - offset), y_at(at + offset) - y);
    depth = depth + edge * leaning * down * all(0.25);
    height = hn::Max(height, hn::Abs(edge) * (all(1) - hn::Abs(leaning) * all(0.5)));
  }
  return hn::IfThenElse(near, clamped(depth / height + all(0.5), all(0), all(1)), all_or_nothing);
}

/// Adds a zone to `field` and `drag`, or sets them if it is the `first`. Gives the sum of the shares under its water.
template <int dimensions>
double feel_unevenly(LatticePoints& points, PointRun run, const Acting& acting, bool first) {
  using V = Vectors<dimensions>;
  const Zone& zone = *acting.zone;
  const V low = V::of(acting.area.min);
  const V high = V::of(acting.area.max);
  const V magnet = V::of(acting.magnet);
  const V wind = V::of(acting.wind);
  const V lift = V::of(acting.lift);
  const Floats air_drag = all(zone.drag);
  const Floats water_drag = all(zone.water ? zone.water->drag : 0);
  const bool attracts = zone.magnet.strength != 0;
  const bool wets = zone.water.has_value();

  const std::size_t stride = points.stride();
  float* const base = points[0];
  Tally wet_sum;
  for (float* at = base + run.begin; at < base + run.end; at += lanes) {
    const V place = half_way<dimensions>(at, stride);
    auto beside = hn::And(place.x >= low.x, place.x <= high.x);
    if constexpr (V::deep) beside = hn::And(beside, hn::And(place.z >= low.z, place.z <= high.z));
    const Floats inside = hn::IfThenElseZero(hn::And(beside, hn::And(place.y >= low.y, place.y <= high.y)), all(1));
    V acceleration = (first ? V::of({}) : V::at(at + field * stride, stride)) + wind * inside;
    Floats slowing = (first ? all(0) : load(at + drag * stride)) + air_drag * inside;
    if (attracts) {
      const V towards = magnet - place;
      const Floats distance = hn::Max(hn::Sqrt(towards.dot(towards)), all(1));
      acceleration = acceleration + towards * (all(zone.magnet.strength) * inside / distance);
    }
    if (wets) {
      const Floats depth = V::deep ? high.y - place.y : place.y - low.y;
      const auto over_bed = hn::And(beside, V::deep ? place.y >= low.y : place.y <= high.y);
      const Floats wet = hn::IfThenElseZero(over_bed, wet_share(points, at, depth, all(V::deep ? -1 : 1)));
      acceleration = acceleration + lift * wet;
      slowing = slowing + water_drag * wet;
      wet_sum.add(wet * load(at + share * stride));
    }
    acceleration.put(at + field * stride, stride);
    store(slowing, at + drag * stride);
  }
  return wet_sum.total();
}

}  // namespace

/// Sets each run's surroundings, and its part of the shares under each zone's water.
template <int dimensions>
void feel(LatticePoints& points, Vec3 gravity, std::span<const Zone* const> zones, double mass, double density,
          std::span<Surroundings> surroundings, std::span<double> wet) {
  const Vec3 origin = points.frame.origin + points.drift * (tick_seconds / 2);
  std::vector<Acting> all_acting;
  all_acting.reserve(zones.size());
  for (const Zone* zone : zones) {
    all_acting.push_back({zone, zone->area.moved(-origin), zone->magnet.position - origin,
                          zone->acceleration + zone->force / mass,
                          zone->water ? zone->water->push(gravity, density) : Vec3{}});
  }
  points.each_run([&](std::size_t number) {
    const PointRun run = points.runs()[number];
    const Aabb dry_box = box_around<dimensions>(points, run);
    const Vec3 margin{0, shallows * points.grid.spacing, 0};
    const Aabb wet_box{dry_box.min - margin, dry_box.max + margin};
    auto& [even, uneven] = surroundings[number];
    for (std::size_t i = 0; i < all_acting.size(); ++i) {
      const Acting& acting = all_acting[i];
      const std::optional<Zone::Water>& water = acting.zone->water;
      const Aabb& box = water ? wet_box : dry_box;
      double& wet_shares = wet[number * zones.size() + i];
      if (!acting.area.meets(box)) continue;
      if (acting.area.contains(box.min) && acting.area.contains(box.max) && acting.zone->magnet.strength == 0) {
        even.acceleration += acting.wind + acting.lift;
        even.drag += acting.zone->drag + (water ? water->drag : 0);
        if (water) wet_shares = sum_of_shares(points, run);
      } else {
        wet_shares = feel_unevenly<dimensions>(points, run, acting, !uneven);
        uneven = true;
      }
    }
  });
}

auto feel_kernel(int dimensions) { return dimensions == 2 ? &feel<2> : &feel<3>; }

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

std::vector<double> LatticePoints::feel(Vec3 gravity, std::span<const Zone* const> zones, double mass, double density) {
  std::ranges::fill(surroundings_, Surroundings{.even = {gravity}});
  if (zones.empty()) return {};
  std::vector<double> parts(runs_.size() * zones.size());
  WOBBLE_KERNEL(lattice::feel_kernel)(dimensions)(*this, gravity, zones, mass, density, surroundings_, parts);
  std::vector<double> wet(zones.size());
  for (std::size_t run = 0; run < runs_.size(); ++run)
    for (std::size_t zone = 0; zone < zones.size(); ++zone) wet[zone] += parts[run * zones.size() + zone];
  return wet;
}

}  // namespace wobble::physics
#endif

// Solves the linear spring system for the sag by conjugate gradients, and takes each extension off its rest length.
#include "sim/soft/settle.hpp"

#include <algorithm>
#include <utility>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "sim/soft/settle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::settling {
namespace hn = hwy::HWY_NAMESPACE;

// A slender bridge sags a million times as far as its springs run, which floats could not tell apart.
using Tag = hn::CappedTag<double, 4>;
constexpr Tag d;
constexpr std::size_t lanes = hn::MaxLanes(d);

/// out = a + b k
void combine(std::span<double> out, const double* a, const double* b, double k) {
  for (std::size_t i = 0; i < out.size(); i += lanes)
    hn::StoreU(hn::LoadU(d, a + i) + hn::LoadU(d, b + i) * hn::Set(d, k), d, &out[i]);
}

/// Sets `out` to the products of `a` and `b`.
void multiply(std::span<double> out, const double* a, const double* b) {
  for (std::size_t i = 0; i < out.size(); i += lanes) hn::StoreU(hn::LoadU(d, a + i) * hn::LoadU(d, b + i), d, &out[i]);
}

double dot(std::span<const double> a, const double* b) {
  double total = 0;
  for (std::size_t begin = 0; begin < a.size(); begin += PointRun::block) {
    const std::size_t end = std::min(begin + PointRun::block, a.size());
    std::array<double, 4> sums{};  // four, however many lanes there are
    for (std::size_t lane = 0; lane < sums.size(); lane += lanes) {
      auto sum = hn::Zero(d);
      for (std::size_t i = begin + lane; i < end; i += sums.size())
        sum = sum + hn::LoadU(d, &a[i]) * hn::LoadU(d, b + i);
      hn::StoreU(sum, d, &sums[lane]);
    }
    total += sums[0] + sums[1] + (sums[2] + sums[3]);
  }
  return total;
}

/// Adds the forces that it takes to hold `sag` against the springs that start in a run.
void resist(const LatticePoints& points, const Springs& springs, PointRun run, const double* sag, double* forces) {
  const std::size_t stride = points.stride();
  const bool deep = points.dimensions == 3;
  HWY_ALIGN double tensions[PointRun::block];
  const std::size_t count = run.size();
  for (std::size_t which = 0; which < springs.directions().size(); ++which) {
    const Springs::Direction& direction = springs.directions()[which];
    const std::size_t offset = direction.offset;
    const Vec3 along = direction.span / direction.length;
    const float* weights = springs.weights(which, run);
    const auto stretched = [=](const double* from, double share) HWY_ATTR {
      return (hn::LoadU(d, from + offset) - hn::LoadU(d, from)) * hn::Set(d, share);
    };
    for (std::size_t i = 0; i < count; i += lanes) {
      const double* from = sag + run.begin + i;
      auto extension = stretched(from, along.x) + stretched(from + stride, along.y);
      if (deep) extension = extension + stretched(from + 2 * stride, along.z);
      hn::Store(extension * hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, Tag>(), weights + i)), d, tensions + i);
    }
    for (int axis = 0; axis < points.dimensions; ++axis) {
      if (along[axis] == 0) continue;
      double* from = forces + axis * stride + run.begin;
      combine({from, count}, from, tensions, -along[axis] * springs.lasting());
      combine({from + offset, count}, from + offset, tensions, along[axis] * springs.lasting());
    }
  }
}

}  // namespace wobble::physics::HWY_NAMESPACE::settling
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {
namespace {

/// A vector for each point, laid out as the points' columns are.
using Field = std::vector<double>;

double dot(const Field& a, const Field& b) { return WOBBLE_KERNEL(settling::dot)(a, b.data()); }
void combine(Field& out, const Field& a, const Field& b, double k) {
  WOBBLE_KERNEL(settling::combine)(out, a.data(), b.data(), k);
}

class SagSolver {
 public:
  SagSolver(Vec3 gravity, const LatticePoints& points, std::span<const std::uint8_t> held,
            std::span<const PointIndex> supported, const Springs& springs)
      : gravity_(gravity),
        points_(points),
        supported_(supported),
        springs_(springs),
        stride_(points.stride()),
        mobility_(stride_ * points.dimensions) {
    for (int axis = 0; axis < points.dimensions; ++axis) {
      for (std::size_t i = 0; i < held.size(); ++i)
        mobility_[axis * stride_ + i] = held[i] != 0 ? points[LatticePoints::mobility][i] : 0;
    }
  }

  Field solve() const {
    const std::size_t size = mobility_.size();
    Field sag(size), residual(size), eased(size), response(size);
    for (std::size_t i = 0; i < size; ++i)
      residual[i] = mobility_[i] > 0 ? gravity_[static_cast<int>(i / stride_)] / mobility_[i] : 0;
    double error = ease(residual, eased);
    const double enough = error * 1e-9;
    Field search = eased;
    for (std::int64_t round = 0; round < most_rounds() && error > enough; ++round) {
      respond(search, response);
      const double curvature = dot(search, response);
      if (!(curvature > 0)) break;
      const double step = error / curvature;
      combine(sag, sag, search, step);
      combine(residual, residual, response, -step);
      const double before = std::exchange(error, ease(residual, eased));
      combine(search, eased, search, error / before);
    }
    return sag;
  }

  /// How far the far end of the spring from this point sags beyond the near one.
  Vec3 difference(const Field& sag, const Springs::Direction& direction, std::size_t point) const {
    Vec3 result;
    for (int axis = 0; axis < points_.dimensions; ++axis)
      result[axis] = sag[axis * stride_ + point + direction.offset] - sag[axis * stride_ + point];
    return result;
  }

  double extension(const Field& sag, const Springs::Direction& direction, std::size_t point) const {
    return wobble::dot(difference(sag, direction, point), direction.span) / direction.length;
  }

 private:
  std::int64_t most_rounds() const {
    return std::clamp<std::int64_t>(4'000'000'000 / (springs_.count() + 1), 500, 20'000);
  }

  /// The accelerations that these forces cause. Gives the product of the two.
  double ease(const Field& forces, Field& out) const {
    WOBBLE_KERNEL(settling::multiply)(out, forces.data(), mobility_.data());
    const Vec3 down = normalized(gravity_);
    for (const PointIndex point : supported_) {
      double sinking = 0;
      for (int axis = 0; axis < points_.dimensions; ++axis) sinking += out[axis * stride_ + point] * down[axis];
      for (int axis = 0; axis < points_.dimensions; ++axis) out[axis * stride_ + point] -= sinking * down[axis];
    }
    return dot(forces, out);
  }

  /// The forces that it takes to hold this sag.
  void respond(const Field& sag, Field& out) const {
    // A string, a cloth or a hinge can give way without stretching. A faint tie to its place bears that load here.
    std::ranges::fill(out, 0.0);
    combine(out, out, sag, 1e-12 * springs_.highest_stiffness());
    points_.each_run_apart([&](std::size_t number) {
      WOBBLE_KERNEL(settling::resist)(points_, springs_, points_.runs()[number], sag.data(), out.data());
    });
  }

  Vec3 gravity_;
  const LatticePoints& points_;
  std::span<const PointIndex> supported_;
  const Springs& springs_;
  std::size_t stride_;
  Field mobility_;
};

/// Calls `visit(which, direction, point)` for each spring.
template <class Visit>
void for_each_spring(const LatticePoints& points, const Springs& springs, const Visit& visit) {
  for (const PointRun run : points.runs()) {
    for (std::size_t which = 0; which < springs.directions().size(); ++which) {
      for (std::size_t i = 0; i < run.size(); ++i) {
        if (springs.weights(which, run)[i] > 0) visit(which, springs.directions()[which], run.begin + i);
      }
    }
  }
}

/// The points within the pins' box in the grid.
std::vector<PointIndex> points_between(std::span<const PointIndex> pins, const Grid& grid) {
  Aabb box;
  for (const PointIndex pin : pins) box.include(grid.rest_position(pin));
  std::vector<PointIndex> between;
  for (PointIndex point = 0; point < grid.size(); ++point) {
    if (box.contains(grid.rest_position(point))) between.push_back(point);
  }
  return between;
}

}  // namespace

Settlement preload_against(Vec3 gravity, const LatticePoints& points, std::vector<std::uint8_t> held,
                           std::span<const PointIndex> pins, std::span<const PointIndex> supported, Springs& springs) {
  // Springs that are squeezed any harder buckle.
  constexpr double most_strain = 0.6;
  constexpr double slight_turn = 0.1;
  std::vector<PointIndex> spanned;
  if (points.grid.rank() < points.dimensions) spanned = points_between(pins, points.grid);
  for (const PointIndex point : spanned) held[point] = 0;
  const SagSolver solver(gravity, points, held, supported, springs);
  const Field sag = solver.solve();
  std::vector<std::uint8_t> bends(held.size());
  double strain = most_strain;
  for_each_spring(points, springs, [&](std::size_t, const Springs::Direction& direction, std::size_t point) {
    strain = std::max(strain, std::abs(solver.extension(sag, direction, point)) / direction.length);
    const double turn =
        length(cross(solver.difference(sag, direction, point), direction.span)) / square(direction.length);
    if (turn > slight_turn) bends[point] = 1;
  });
  const double sprung = most_strain / strain;
  for_each_spring(points, springs, [&](std::size_t which, const Springs::Direction& direction, std::size_t point) {
    springs.preload(which, point, solver.extension(sag, direction, point) * sprung);
  });
  return {gravity, sprung, std::move(held), std::move(bends), std::move(spanned)};
}

void ease_preload(Settlement& settlement, const LatticePoints& points, std::vector<std::uint8_t> held,
                  std::span<const PointIndex> supported, Springs& springs) {
  bool overbraced = false;
  for (std::size_t point = 0; point < held.size(); ++point) {
    if (held[point] != 0 || settlement.held[point] == 0) continue;
    overbraced = overbraced || settlement.bends[point] != 0;
    // A piece that has come loose has no weight to bear, and would otherwise curl up.
    for (std::size_t which = 0; which < springs.directions().size(); ++which) springs.ease_preload(which, point, 0);
  }
  for (const PointIndex point : std::exchange(settlement.spanned, {})) held[point] = 0;
  settlement.held = std::move(held);
  if (!overbraced) return;

  const SagSolver solver(settlement.gravity, points, settlement.held, supported, springs);
  const Field sag = solver.solve();
  for_each_spring(points, springs, [&](std::size_t which, const Springs::Direction& direction, std::size_t point) {
    springs.ease_preload(which, point, solver.extension(sag, direction, point) * settlement.sprung);
  });
}

}  // namespace wobble::physics
#endif

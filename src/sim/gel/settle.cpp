// Solves the linear spring system for the sag by conjugate gradients, and takes each extension off its rest length.
#include "sim/gel/settle.hpp"

#include <algorithm>
#include <utility>

namespace wobble::physics {
namespace {

/// A vector for each point: all of x, then all of y and of z, with room for the neighbours past the end.
using Field = std::vector<double>;

double dot(const Field& a, const Field& b) {
  std::array<double, 8> sums{};  // a field is whole groups long
  for (std::size_t i = 0; i < a.size(); i += sums.size())
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
  double sum = 0;
  for (const double part : sums) sum += part;
  return sum;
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
      // A string, a cloth or a hinge gives way without stretching. What they cannot bear is left to fall.
      if (!(curvature > 1e-14 * springs_.highest_stiffness() * dot(search, search))) break;
      const double step = error / curvature;
      for (std::size_t i = 0; i < size; ++i) sag[i] += step * search[i];
      for (std::size_t i = 0; i < size; ++i) residual[i] -= step * response[i];
      const double before = std::exchange(error, ease(residual, eased));
      const double keep = error / before;
      for (std::size_t i = 0; i < size; ++i) search[i] = eased[i] + keep * search[i];
    }
    return sag;
  }

  /// Of the springs in one direction that start in a stretch.
  void extensions(const Field& sag, const Springs::Direction& direction, Stretch stretch, double* out) const {
    std::fill_n(out, stretch.size(), 0.0);
    for (int axis = 0; axis < points_.dimensions; ++axis) {
      const double along = direction.span[axis] / direction.length;
      if (along == 0) continue;
      const double* from = sag.data() + axis * stride_ + stretch.begin;
      const double* to = from + direction.offset;
      for (std::size_t i = 0; i < stretch.size(); ++i) out[i] += (to[i] - from[i]) * along;
    }
  }

 private:
  std::int64_t most_rounds() const {
    return std::clamp<std::int64_t>(4'000'000'000 / (springs_.count() + 1), 500, 20'000);
  }

  /// The accelerations that these forces cause. Gives the product of the two.
  double ease(const Field& forces, Field& out) const {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = forces[i] * mobility_[i];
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
    // A faint tie to its place keeps a load that no spring bears from spoiling the rest of the solution.
    const double tie = 1e-12 * springs_.highest_stiffness();
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = tie * sag[i];
    points_.each_stretch_apart([&](std::size_t number) {
      const Stretch stretch = points_.stretches()[number];
      std::array<double, Stretch::block> tensions;
      for (std::size_t which = 0; which < springs_.directions().size(); ++which) {
        const Springs::Direction& direction = springs_.directions()[which];
        extensions(sag, direction, stretch, tensions.data());
        const float* weights = springs_.weights(which, stretch);
        for (std::size_t i = 0; i < stretch.size(); ++i) tensions[i] *= weights[i];
        for (int axis = 0; axis < points_.dimensions; ++axis) {
          const double along = direction.span[axis] / direction.length * springs_.lasting();
          if (along == 0) continue;
          double* from = out.data() + axis * stride_ + stretch.begin;
          double* to = from + direction.offset;
          for (std::size_t i = 0; i < stretch.size(); ++i) from[i] -= tensions[i] * along;
          for (std::size_t i = 0; i < stretch.size(); ++i) to[i] += tensions[i] * along;
        }
      }
    });
  }

  Vec3 gravity_;
  const LatticePoints& points_;
  std::span<const PointIndex> supported_;
  const Springs& springs_;
  std::size_t stride_;
  Field mobility_;
};

}  // namespace

void preload_against(Vec3 gravity, const LatticePoints& points, std::span<const std::uint8_t> held,
                     std::span<const PointIndex> supported, Springs& springs) {
  const SagSolver solver(gravity, points, held, supported, springs);
  const Field sag = solver.solve();
  std::array<double, Stretch::block> extensions{};
  for (const Stretch stretch : points.stretches()) {
    for (std::size_t which = 0; which < springs.directions().size(); ++which) {
      const Springs::Direction& direction = springs.directions()[which];
      solver.extensions(sag, direction, stretch, extensions.data());
      // A rest length cannot go below nothing: a gel that is too soft for its shape sags after all.
      const double most = direction.length;
      for (std::size_t i = 0; i < stretch.size(); ++i) {
        if (springs.weights(which, stretch)[i] > 0)
          springs.preload(which, stretch.begin + i, std::clamp(extensions[i], -most, most));
      }
    }
  }
}

}  // namespace wobble::physics

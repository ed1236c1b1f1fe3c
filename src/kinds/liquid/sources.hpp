// Where a liquid's drops come from. Each stands for a square whose side is the spacing.
#pragma once

#include <span>

#include "base/contour.hpp"
#include "base/random.hpp"
#include "kinds/common/transform.hpp"
#include "sim/liquid/liquid.hpp"

namespace wobble {

/// A lattice of points inside contours, by the nonzero rule. Each is a little off its place, so that what is balanced
/// on a knife's edge can fall.
std::vector<Vec2> lattice_inside(std::span<const Contour> contours, double spacing, Random random);

/// Lets out rows of drops, so that width times speed flows out each second.
class Nozzle {
 public:
  explicit Nozzle(Random random) : random_(random) {}

  /// For one tick. `velocity` is against the nozzle's own.
  std::vector<Drop> emit(const Whereabouts& nozzle, Vec2 velocity, double width, double spacing);

  static auto members(auto& self) { return std::tie(self.random_, self.travelled_, self.owed_); }

 private:
  Random random_;
  /// How far the last row has gone, in spacings; and the part of a drop that the rows so far were short of.
  double travelled_ = 0.5;
  double owed_ = 0.5;
};

}  // namespace wobble

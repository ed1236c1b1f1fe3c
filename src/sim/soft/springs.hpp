#pragma once

#include <algorithm>

#include "sim/soft/gel.hpp"
#include "sim/soft/lattice_points.hpp"

namespace wobble::physics {

/// A lattice's springs, as a stencil: each point has one in each direction, whose weight is 0 if it is not there.
///
/// Two things damp them, and both act along the spring, so flight and spin are left alone. A dashpot stills the
/// shortest waves. For the long ones, each rest length creeps part of the way towards the present length, as in real
/// jelly. That takes energy from all but the slowest modes at the same rate, and does not shorten the step as a strong
/// dashpot would. But a stiff gel's whole bounce is over before it can creep, so an impact does get a strong one.
class Springs {
 public:
  struct Direction {
    std::array<int, 3> steps{};
    /// From a point's index to that of the other end.
    std::size_t offset = 0;
    /// Before it has crept, over the mass of an inner point.
    double stiffness = 0;
    /// From end to end, as placed.
    Vec3 span;
    float length = 0;

    int steps_squared() const { return steps[0] * steps[0] + steps[1] * steps[1] + steps[2] * steps[2]; }
    /// It lies in one cell.
    bool near() const { return steps_squared() < 4; }
  };

  /// `rate` is Young's modulus over the density and the square of the spacing.
  Springs(const LatticePoints& points, const GelMaterial& material, double rate);

  /// Turns the directions to the points' frame, and forgets all creep and preload.
  void place(const LatticePoints& points);
  /// After the grid has become `ratio` times as large. Creep and preload keep their share; the weights must be set
  /// again.
  void rescale(const LatticePoints& points, const GelMaterial& material, double rate, double ratio);
  /// Sets the weights of the springs that start in `box` from what the cells bear. Others must not have changed, nor
  /// any that end outside it.
  void weigh(LatticePoints& points, const GridBox& box);
  /// From now on the spring pulls, at its written length, as if it had been stretched this far and left to creep.
  void preload(std::size_t direction, std::size_t point, double extension);
  /// The same, if that is less than the preload that it has.
  void ease_preload(std::size_t direction, std::size_t point, double extension);
  /// Undoes this share of the creep.
  void recover(double share);
  /// A spring's weight once it has crept, over its weight before.
  double lasting() const { return 1 - creep_share_; }

  /// Switches the strong dashpot on for one of the slowest wobbles, and counts that time down.
  void absorb_impact() { impact_ticks_left_ = impact_ticks_; }
  void end_tick() { impact_ticks_left_ = std::max(impact_ticks_left_ - 1, 0); }

  /// Adds to the points' `force`. Once a tick it must also `creep`, and then gives the largest strain.
  float add_forces(LatticePoints& points, PointRun run, bool creep);
  /// Whether `add_forces` holds each point's mean distance to its neighbours. If so, `average` must come before it.
  bool holds_means() const { return mean_gain_ > 0; }
  void average(LatticePoints& points) const;
  /// For each point, that of its most strained spring.
  std::vector<float> strains(const LatticePoints& points) const;

  /// Bounds over all modes and shapes: the square of the angular frequency, and the dashpots' rate.
  double highest_stiffness() const { return highest_ * (1 + mean_gain_); }
  double highest_damping() const { return highest_ * dashpot() + highest_flex_damping_; }

  const std::vector<Direction>& directions() const { return directions_; }
  /// The stiffness of each spring in this direction that starts in the run.
  const float* weights(std::size_t direction, PointRun run) const {
    return weights_.data() + slot(direction, run.begin);
  }
  std::int64_t count() const { return count_; }
  std::span<const float> slack() const { return slack_; }

  /// What a kernel needs of the springs that start in one run. Directions are a block apart.
  struct View {
    std::span<const Direction> directions;
    const float* weights;
    float* slack;
    /// Null if there are none.
    const float* preloads;
    double dashpot;
    double creep_share;
    double creep_per_tick;
    double mean_gain;
  };

  static auto members(auto& self) {
    return std::tie(self.directions_, self.creep_share_, self.creep_per_tick_, self.dashpot_, self.impact_dashpot_,
                    self.impact_ticks_, self.impact_ticks_left_, self.mean_gain_, self.flex_damping_,
                    self.highest_flex_damping_, self.highest_, self.count_, self.weights_, self.slack_, self.preloads_);
  }

 private:
  double dashpot() const { return impact_ticks_left_ > 0 ? dashpot_ + impact_dashpot_ : dashpot_; }
  std::size_t slot(std::size_t direction, std::size_t point) const {
    return (point / PointRun::block * directions_.size() + direction) * PointRun::block + point % PointRun::block;
  }

  std::vector<Direction> directions_;
  /// The share of a steady extension that the rest length takes up in the end.
  double creep_share_ = 0;
  double creep_per_tick_ = 0;
  /// In seconds: the dashpot over the stiffness.
  double dashpot_ = 0;
  double impact_dashpot_ = 0;
  int impact_ticks_ = 0;
  int impact_ticks_left_ = 0;
  /// How much stiffer the mean distance is than the springs.
  double mean_gain_ = 0;
  /// Of the angle between one edge and the next, in a string or a cloth. No spring feels their ripples.
  double flex_damping_ = 0;
  double highest_flex_damping_ = 0;
  double highest_ = 0;
  std::int64_t count_ = 0;

  AlignedFloats weights_;
  /// What is added to the extension: the preload, less the creep.
  AlignedFloats slack_;
  AlignedFloats preloads_;
};

}  // namespace wobble::physics

#pragma once

#include <optional>
#include <vector>

#include "anim/animated.hpp"
#include "base/rational.hpp"

namespace wobble {

/// How much simulated time has passed at each time of a clip: the integral of a rate. It is a function of the clip's
/// time alone, so it does not matter which frames are looked at.
class TimeScale {
 public:
  /// Real time.
  TimeScale() = default;
  /// Where an easing overshoots to a negative rate, time stands still.
  explicit TimeScale(const Animated<double>& rate);

  /// Since clip time 0, before which the rate is `lead_in_rate()`. It is exact for a constant rate.
  Rational elapsed(Rational clip_time) const;
  /// The first clip time at which this much has elapsed. It is later than any clip if that never happens.
  double reaches(double elapsed) const;

 private:
  /// The integral from the first key, and its slopes towards the knots before and after. In between it is a cubic.
  struct Knot {
    double time = 0;
    double total = 0;
    double rate_before = 0;
    double rate_after = 0;
  };

  void add_knots(const Animated<double>::Key& from, const Animated<double>::Key& to);
  double integral(double time) const;
  double integral_among_keys(double time) const;
  /// The rate at time 0, or 1 if that is 0: a warm-up runs even for a clip that starts frozen.
  double lead_in_rate() const { return first_rate_ > 0 ? first_rate_ : 1; }

  std::optional<Rational> constant_{1};
  double first_rate_ = 1;
  std::vector<Knot> knots_;
  Repeat repeat_ = Repeat::hold;
  double integral_at_zero_ = 0;
};

}  // namespace wobble

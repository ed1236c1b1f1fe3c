#pragma once

#include <cstdint>
#include <vector>

#include "base/math.hpp"
#include "base/random.hpp"

namespace wobble {

/// Kicks from spot to spot, as a scene writes them.
struct JugglePlan {
  /// Indices of spots, repeated for ever. Empty means each spot in turn.
  struct Order {
    std::vector<int> spots;
    bool random = false;
  };

  std::vector<Vec3> spots;
  Order order;
  double first_kick = 0;
  double interval = 1;
  /// Uneven kicks, rising, in place of those two.
  std::vector<double> times;
  double height = 200;
  /// Degrees per second for each spot crossed.
  double spin = 300;
};

/// The flight of a juggled ball, as a function of time.
class Juggle {
 public:
  struct Flight {
    Vec3 position;
    Vec3 velocity;
    /// Clockwise since the first kick, and per second.
    Angle turned;
    Angle spin;
  };

  /// `plan` must outlive this.
  Juggle(const JugglePlan& plan, Vec3 up, Random random);

  /// The number of the latest kick at `time`, or -1 before the first.
  std::int64_t kick_at(double time) const;
  double time_of(std::int64_t kick) const;
  Vec3 spot_of(std::int64_t kick) const;
  bool is_last(std::int64_t kick) const { return kick >= 0 && kick + 1 == std::ssize(plan_->times); }
  Vec3 up() const { return up_; }

  /// From the last kick on, it is a free flight under `gravity` (its strength) that peaks at the usual height.
  Flight at(double time, double gravity) const;

 private:
  Angle spin_after(std::int64_t kick) const;
  Angle turned_before(std::int64_t kick) const;

  const JugglePlan* plan_;
  Vec3 up_;
  Random random_;
  /// The rate of spin for each pixel of sideways travel in a hop.
  Angle spin_per_pixel_;
  /// At each of the uneven kicks.
  std::vector<Angle> turned_{Angle{}};
};

}  // namespace wobble

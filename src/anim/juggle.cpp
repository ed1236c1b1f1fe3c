#include "anim/juggle.hpp"

#include <algorithm>
#include <cmath>

#include "base/time.hpp"

namespace wobble {

Juggle::Juggle(const JugglePlan& plan, Vec3 up, Random random) : plan_(&plan), up_(up), random_(random) {
  const double spot_distance = plan.spots.size() > 1 ? length(plan.spots[1] - plan.spots[0]) : 0;
  if (spot_distance > 1e-9) spin_per_pixel_ = {plan.spin / spot_distance};
  for (std::int64_t kick = 0; kick + 1 < std::ssize(plan.times); ++kick) {
    turned_.push_back(turned_.back() + spin_after(kick) * (time_of(kick + 1) - time_of(kick)));
  }
}

std::int64_t Juggle::kick_at(double time) const {
  const auto& times = plan_->times;
  if (times.empty()) {
    return static_cast<std::int64_t>(
        std::max(std::floor((time - plan_->first_kick + time_slack) / plan_->interval), -1.0));
  }
  return std::ranges::upper_bound(times, time + time_slack) - times.begin() - 1;
}

double Juggle::time_of(std::int64_t kick) const {
  return plan_->times.empty() ? plan_->first_kick + static_cast<double>(kick) * plan_->interval : plan_->times[kick];
}

Vec3 Juggle::spot_of(std::int64_t kick) const {
  const auto& [order, random] = plan_->order;
  const int spots = static_cast<int>(plan_->spots.size());
  if (random) return plan_->spots[random_.fork(kick).below(spots)];
  return plan_->spots[order.empty() ? kick % spots : order[kick % std::ssize(order)]];
}

Angle Juggle::spin_after(std::int64_t kick) const { return spin_per_pixel_ * (spot_of(kick + 1).x - spot_of(kick).x); }

Angle Juggle::turned_before(std::int64_t kick) const {
  if (!plan_->times.empty()) return turned_[kick];
  // Equal hops turn in proportion to their travel, so the sum depends only on where they end.
  return spin_per_pixel_ * ((spot_of(kick).x - spot_of(0).x) * plan_->interval);
}

Juggle::Flight Juggle::at(double time, double gravity) const {
  const std::int64_t kick = kick_at(time);
  if (kick < 0) return {.position = spot_of(0)};

  double duration = plan_->interval;
  if (is_last(kick)) {
    if (gravity > 0 && plan_->height > 0) duration = std::sqrt(8 * plan_->height / gravity);
  } else if (!plan_->times.empty()) {
    duration = time_of(kick + 1) - time_of(kick);
  }
  const double elapsed = std::max(time - time_of(kick), 0.0);
  const double share = elapsed / duration;
  const Vec3 from = spot_of(kick);
  const Vec3 travel = spot_of(kick + 1) - from;
  const Vec3 lift = up_ * (4 * plan_->height);
  return {.position = from + travel * share + lift * (share * (1 - share)),
          .velocity = (travel + lift * (1 - 2 * share)) / duration,
          .turned = turned_before(kick) + spin_after(kick) * elapsed,
          .spin = spin_after(kick)};
}

}  // namespace wobble

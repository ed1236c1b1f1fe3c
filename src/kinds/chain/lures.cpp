#include "kinds/chain/lures.hpp"

#include <algorithm>
#include <cmath>

namespace wobble::chain {

Lures::Lures(const ChainSpec& spec) {
  const auto* wander = spec.position.as<WanderRoute>();
  if (wander == nullptr || spec.spread) {
    choose_places(spec.count, spec.spread.value_or(0.5 * spec.full_length() * std::sqrt(spec.count)));
  }
  if (wander == nullptr) return;
  if (spec.spread) {
    share_a_route(spec, wander->plan());
  } else {
    choose_routes(spec, wander->plan());
  }
}

Whereabouts Lures::at(std::size_t member, double time, const Whereabouts& leader) const {
  const Vec3 place = places_.empty() ? Vec3{} : to_vec3(places_[member]);
  if (!roam()) return {leader.position + place, leader.velocity};
  constexpr double moment = 0.05;
  const Vec3 position = on_route(member, head_starts_[member], time);
  return {position + place, (on_route(member, head_starts_[member], time + moment) - position) / moment};
}

Vec3 Lures::on_route(std::size_t member, double head_start, double time) const {
  const WanderRoute& route = routes_[member % routes_.size()];
  return route.at_distance(head_start * route.lap() + time * route.plan().speed);
}

void Lures::choose_places(int count, double radius) {
  constexpr Angle golden{137.50776405003785};
  for (int i = 0; i < count; ++i) places_.push_back(direction(golden * i) * (radius * std::sqrt(1.0 * i / count)));
}

void Lures::share_a_route(const ChainSpec& spec, WanderRoute::Plan plan) {
  const Vec3 size = plan.area.size();
  const Vec3 margin{std::min(*spec.spread, 0.3 * size.x), std::min(*spec.spread, 0.3 * size.y)};
  plan.area = {plan.area.min + margin, plan.area.max - margin};
  routes_.emplace_back(plan, spec.random.fork("routes"));
  head_starts_.resize(spec.count);
}

void Lures::choose_routes(const ChainSpec& spec, const WanderRoute::Plan& plan) {
  const Random random = spec.random.fork("routes");
  std::vector<Preview> taken;
  for (int i = 0; i < std::min(spec.count, most_routes); ++i) {
    routes_.emplace_back(plan, random.fork(i));
    head_starts_.push_back(loneliest_start(i, plan.period.value_or(8), spec.full_length(), taken));
  }
  const double sharers = std::ceil(1.0 * spec.count / most_routes);
  for (int i = most_routes; i < spec.count; ++i) head_starts_.push_back(head_starts_[i - most_routes] + 1 / sharers);
}

double Lures::loneliest_start(std::size_t member, double seconds, double range, std::vector<Preview>& taken) const {
  constexpr int tries = 24;
  double least_crowding = Aabb::endless;
  double best_start = 0;
  Preview best{};
  for (int attempt = 0; attempt < tries; ++attempt) {
    const double start = 1.0 * attempt / tries;
    Preview preview;
    double crowding = 0;
    for (int k = 0; k < previews; ++k) {
      preview[k] = on_route(member, start, seconds * k / previews);
      // At the very start there has been no time to swerve.
      const double weight = k == 0 ? previews : 1;
      for (const Preview& other : taken)
        crowding += weight * square(saturate(1 - length(other[k] - preview[k]) / (1.5 * range)));
    }
    if (crowding >= least_crowding) continue;
    least_crowding = crowding;
    best_start = start;
    best = preview;
  }
  taken.push_back(best);
  return best_start;
}

}  // namespace wobble::chain

#include "kinds/chain/school.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace wobble::chain {
namespace {

/// Finds what is near a point among many, by sorting them into rows of square cells.
class Crowd {
 public:
  explicit Crowd(double range) : range_(range) {}

  void add(Vec2 point, std::size_t owner) { entries_.push_back({cell_of(point), entries_.size(), owner, point}); }
  void sort() {
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.cell, entry.order); });
  }

  /// Away from the points of others that are in range, and the harder the nearer they are.
  Vec2 push(Vec2 point, std::size_t owner) const {
    // Bounds the work if all are in one place.
    constexpr int most_in_a_row = 64;
    Vec2 sum;
    for (const std::int64_t middle : {cell_of(point) - row, cell_of(point), cell_of(point) + row}) {
      auto entry = std::ranges::lower_bound(entries_, middle - 1, {}, &Entry::cell);
      for (int seen = 0; seen < most_in_a_row && entry != entries_.end() && entry->cell <= middle + 1;
           ++seen, ++entry) {
        const Vec2 away = point - entry->point;
        if (entry->owner == owner || dot(away, away) >= square(range_)) continue;
        sum += normalized(away, {0, entry->owner < owner ? 1.0 : -1.0}) * square(1 - length(away) / range_);
      }
    }
    return sum;
  }

 private:
  struct Entry {
    std::int64_t cell;
    std::size_t order;
    std::size_t owner;
    Vec2 point;
  };
  static constexpr std::int64_t row = std::int64_t{1} << 32;

  std::int64_t cell_of(Vec2 point) const {
    const auto index = [&](double x) {
      return static_cast<std::int64_t>(std::clamp(std::floor(x / range_), -1e9, 1e9));
    };
    return index(point.y) * row + index(point.x);
  }

  double range_;
  std::vector<Entry> entries_;
};

Crowd crowd_of_heads(std::span<const School::Swimmer> swimmers, double range) {
  Crowd crowd(range);
  for (std::size_t i = 0; i < swimmers.size(); ++i) crowd.add(swimmers[i].head.position, i);
  crowd.sort();
  return crowd;
}

}  // namespace

class School::Lures {
 public:
  explicit Lures(const ChainSpec& spec) {
    const auto* wander = spec.position.as<WanderRoute>();
    if (wander == nullptr || spec.spread) {
      choose_places(spec.count, spec.spread.value_or(0.5 * spec.length() * std::sqrt(spec.count)));
    }
    if (wander == nullptr) return;
    if (spec.spread) {
      share_a_route(spec, wander->plan());
    } else {
      choose_routes(spec, wander->plan());
    }
  }

  bool roam() const { return !routes_.empty(); }

  Whereabouts at(std::size_t member, double time, const Whereabouts& leader) const {
    const Vec3 place = places_.empty() ? Vec3{} : to_vec3(places_[member]);
    if (!roam()) return {leader.position + place, leader.velocity};
    constexpr double moment = 0.05;
    const Vec3 position = on_route(member, head_starts_[member], time);
    return {position + place, (on_route(member, head_starts_[member], time + moment) - position) / moment};
  }

 private:
  /// A larger school shares them.
  static constexpr int most_routes = 64;
  static constexpr int previews = 48;
  using Preview = std::array<Vec3, previews>;

  Vec3 on_route(std::size_t member, double head_start, double time) const {
    const WanderRoute& route = routes_[member % routes_.size()];
    return route.at_distance(head_start * route.lap() + time * route.plan().speed);
  }

  /// As the seeds of a sunflower.
  void choose_places(int count, double radius) {
    constexpr Angle golden{137.50776405003785};
    for (int i = 0; i < count; ++i) places_.push_back(direction(golden * i) * (radius * std::sqrt(1.0 * i / count)));
  }

  /// It keeps clear of the walls, so that the school is not squeezed against them.
  void share_a_route(const ChainSpec& spec, WanderRoute::Plan plan) {
    const Vec3 size = plan.area.size();
    const Vec3 margin{std::min(*spec.spread, 0.3 * size.x), std::min(*spec.spread, 0.3 * size.y)};
    plan.area = {plan.area.min + margin, plan.area.max - margin};
    routes_.emplace_back(plan, spec.random.fork("routes"));
    head_starts_.resize(spec.count);
  }

  void choose_routes(const ChainSpec& spec, const WanderRoute::Plan& plan) {
    const Random random = spec.random.fork("routes");
    std::vector<Preview> taken;
    for (int i = 0; i < std::min(spec.count, most_routes); ++i) {
      routes_.emplace_back(plan, random.fork(i));
      head_starts_.push_back(loneliest_start(i, plan.period.value_or(8), spec.length(), taken));
    }
    const double sharers = std::ceil(1.0 * spec.count / most_routes);
    for (int i = most_routes; i < spec.count; ++i) head_starts_.push_back(head_starts_[i - most_routes] + 1 / sharers);
  }

  /// The share of its route from which a member meets the fewest of those `taken`, which it then joins.
  double loneliest_start(std::size_t member, double seconds, double range, std::vector<Preview>& taken) const {
    constexpr int tries = 24;
    double least_crowding = Area::endless;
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

  std::vector<WanderRoute> routes_;
  /// As shares of a lap.
  std::vector<double> head_starts_;
  std::vector<Vec2> places_;
};

School::School(const ChainSpec& spec)
    : spec_(&spec), sight_(0.7 * spec.length()), lures_(std::make_shared<Lures>(spec)), swimmers_(spec.count) {
  const auto* wander = spec.position.as<WanderRoute>();
  if (wander == nullptr) return;
  area_ = wander->plan().area;
  sight_ = std::clamp(std::sqrt(area_.size().x * area_.size().y / spec.count), sight_ / 10, sight_);
  const double ticks_to_cross = sight_ / std::max(wander->plan().speed, 1.0) * ticks_per_second;
  ticks_per_decision_ = static_cast<Tick>(std::clamp(ticks_to_cross / 12, 2.0, 10.0));
}

Vec2 School::inside(Vec2 point) const {
  return {std::clamp(point.x, area_.min.x, area_.max.x), std::clamp(point.y, area_.min.y, area_.max.y)};
}

void School::gather(double time, const Whereabouts& leader) {
  const Vec2 facing = direction(spec_->angle.at(time));
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    const Whereabouts lure = lures_->at(i, time, leader);
    const Vec2 velocity = lure.velocity.xy();
    swimmers_[i] = {.head = {inside(lure.position.xy()), lures_->roam() ? normalized(velocity, facing) : facing},
                    .speed = length(velocity),
                    .wish = velocity};
  }
  for (int round = 0; round < 8; ++round) {
    const Crowd heads = crowd_of_heads(swimmers_, elbow_room());
    for (std::size_t i = 0; i < swimmers_.size(); ++i) {
      Vec2& position = swimmers_[i].head.position;
      position = inside(position + heads.push(position, i) * (elbow_room() / 3));
    }
  }
}

void School::decide(double time, const Whereabouts& leader, std::span<const Vec2> joints) {
  const auto feeler = [&](const Swimmer& swimmer) { return swimmer.head * Vec2{sight_ / 2, 0}; };
  const Crowd heads = crowd_of_heads(swimmers_, elbow_room());
  Crowd bodies(sight_);
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    const auto own = joints.subspan(i * spec_->segments, spec_->segments);
    bodies.add(feeler(swimmers_[i]), i);
    for (const double along : {0.0, 0.25, 0.5, 0.75, 1.0}) bodies.add(bearing_at(own, along).position, i);
  }
  bodies.sort();

  // All give way to the same side, which settles who goes where when two meet head on.
  const Vec2 give_way = direction(Angle{-20});
  const double size = spec_->length();
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    Swimmer& swimmer = swimmers_[i];
    const Whereabouts lure = lures_->at(i, time, leader);
    const double pace = std::max(length(lure.velocity), 0.3 * size);
    const Vec2 to_lure = inside(lure.position.xy()) - swimmer.head.position;
    const Vec2 push = rotated(bodies.push(feeler(swimmer), i), give_way);
    const Vec2 ahead = swimmer.head * Vec2{0.4 * size, 0};
    // In units of its pace.
    const Vec2 swerve = push * (3 / (1 + length(push))) + (inside(ahead) - ahead) * (6 / size);
    if (lures_->roam()) {
      // Less than the lure's own velocity, so that it never turns back and loses it.
      const Vec2 change = to_lure * (2 / size) + swerve;
      swimmer.wish = lure.velocity.xy() + change * (0.95 * length(lure.velocity) / (0.6 + length(change)));
    } else {
      swimmer.wish = lure.velocity.xy() + to_lure * 1.5 + swerve * pace;
    }
    swimmer.dodge = mix(swimmer.dodge, rotated(heads.push(swimmer.head.position, i), give_way) * (8 * pace), 0.4);
  }
}

void School::swim(const Stage& stage, const Whereabouts& leader, std::span<const Vec2> joints) {
  if (stage.world.tick() % ticks_per_decision_ == 0) decide(stage.time, leader, joints);
  const double tightest_radius = 0.33 * spec_->length();
  for (Swimmer& swimmer : swimmers_) {
    auto& [position, forward] = swimmer.head;
    const Vec2 wish = unrotated(normalized(swimmer.wish, forward), forward);
    const double helm = std::clamp(wish.x > 0 ? 1.3 * wish.y : wish.y < 0 ? -1.0 : 1.0, -1.0, 1.0);
    swimmer.speed = mix(swimmer.speed, length(swimmer.wish) * (0.75 + 0.25 * wish.x), 4 * tick_seconds);
    swimmer.turning = mix(swimmer.turning, helm * std::min(swimmer.speed / tightest_radius, 12.0), 14 * tick_seconds);
    forward = normalized(forward + perpendicular(forward) * (swimmer.turning * tick_seconds));
    position = inside(position + (forward * swimmer.speed + swimmer.dodge) * tick_seconds);
  }
}

}  // namespace wobble::chain

#include "kinds/chain/school.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace wobble::chain {
namespace {

/// Finds what is near a point among many, by sorting them into rows of square cells.
class Neighbourhood {
 public:
  explicit Neighbourhood(double range) : range_(range) {}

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

Neighbourhood heads_of(std::span<const School::Swimmer> swimmers, double range) {
  Neighbourhood heads(range);
  for (std::size_t i = 0; i < swimmers.size(); ++i) heads.add(swimmers[i].head.position, i);
  heads.sort();
  return heads;
}

}  // namespace

School::School(const ChainSpec& spec)
    : spec_(&spec), sight_(0.7 * spec.full_length()), lures_(std::make_shared<Lures>(spec)), swimmers_(spec.count) {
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
    const Neighbourhood heads = heads_of(swimmers_, elbow_room());
    for (std::size_t i = 0; i < swimmers_.size(); ++i) {
      Vec2& position = swimmers_[i].head.position;
      position = inside(position + heads.push(position, i) * (elbow_room() / 3));
    }
  }
  start_ = time;
  if (const auto period = Lap::period_of(spec_->position); period && !spec_->reacts())
    lap_ = std::make_shared<Lap>(*period, swimmers_.size());
  if (lap_) record_lap(0);
}

void School::decide(double time, const Whereabouts& leader, const Reactions& reactions, std::span<const Vec2> joints) {
  const auto feeler = [&](const Swimmer& swimmer) { return swimmer.head * Vec2{sight_ / 2, 0}; };
  const Neighbourhood heads = heads_of(swimmers_, elbow_room());
  Neighbourhood bodies(sight_);
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    const auto own = joints.subspan(i * spec_->segments, spec_->segments);
    bodies.add(feeler(swimmers_[i]), i);
    for (const double along : {0.0, 0.25, 0.5, 0.75, 1.0}) bodies.add(bearing_at(own, along).position, i);
  }
  bodies.sort();

  // All give way to the same side, which settles who goes where when two meet head on.
  const Vec2 give_way = direction(Angle{-20});
  const double size = spec_->full_length();
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    Swimmer& swimmer = swimmers_[i];
    const Whereabouts lure = lures_->at(i, time, leader);
    const double pace = std::max(length(lure.velocity), 0.3 * size);
    const Vec2 to_lure = inside(reactions.safe_lure(lure.position.xy(), swimmer.head.position)) - swimmer.head.position;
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
    swimmer.wish = reactions.bent(swimmer.wish, swimmer.head.position, swerve, pace);
    swimmer.dodge = mix(swimmer.dodge, rotated(heads.push(swimmer.head.position, i), give_way) * (8 * pace), 0.4);
  }
}

void School::swim(const StepContext& tick, const Mover& leader, std::span<const Vec2> joints) {
  const double age = tick.time - start_;
  if (!lap_ || age < lap_->closed_at()) {
    if (tick.world.tick() % ticks_per_decision_ == 0)
      decide(tick.time, leader.local(), Reactions(*spec_, tick, leader.transform()), joints);
    steer();
  }
  if (!lap_) return;
  rejoin_lap(age);
  record_lap(age);
}

void School::rejoin_lap(double time) {
  const double pull = lap_->pull(time);
  if (pull <= 0) return;
  for (std::size_t i = 0; i < swimmers_.size(); ++i) {
    Swimmer& swimmer = swimmers_[i];
    auto& [position, forward] = swimmer.head;
    const Lap::Pass pass = lap_->pass(i, time);
    const Vec2 velocity = mix(forward * swimmer.speed, pass.velocity, pull);
    position = inside(mix(position, pass.position, pull));
    forward = normalized(velocity, forward);
    swimmer.speed = length(velocity);
    swimmer.dodge = swimmer.dodge * (1 - pull);
  }
}

void School::record_lap(double time) {
  std::vector<Vec2> heads(swimmers_.size());
  std::ranges::transform(swimmers_, heads.begin(), [](const Swimmer& swimmer) { return swimmer.head.position; });
  lap_->record(time, std::move(heads));
}

void School::steer() {
  const double tightest_radius = 0.33 * spec_->full_length();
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

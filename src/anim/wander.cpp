// A walker with a smallest turning circle heads for one random goal after another. Where its trail best meets itself
// it is spliced into a loop, which is then smoothed and shrunk to the length that the period asks for. Each of those
// steps only averages points, so what the walker kept inside the area stays inside.
#include "anim/wander.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/math.hpp"

namespace wobble {
namespace {

// The walk is measured in radii of the turning circle.
constexpr double step = 0.5;
constexpr double room_width = 5.5;
constexpr double longest_room = 6 * room_width;

/// Walks the rectangle from `-half` to `half`.
class Walker {
 public:
  Walker(Vec2 half, Random random) : half_(half), random_(random) {
    heading_ = direction(Angle::from_turns(random_.unit()));
    position_ = somewhere(2);
    goal_ = position_;
  }

  Vec2 next() {
    if (length(goal_ - position_) < 1.8 || --patience_ < 0) choose_goal();
    whim_ = mix(whim_, random_.between(-1.6, 1.6), 0.25);
    const double wish = angle_of(unrotated(goal_ - position_, heading_)).radians() * 0.55 + whim_;
    curvature_ = mix(curvature_, std::clamp(wish, -1.0, 1.0), 0.5);

    // One of the two turning circles always fits the room, so there is always a way out.
    const Vec2 wished = turned(curvature_);
    const Vec2 ahead = position_ + wished * step;
    if (std::max(clearance(ahead, wished, 1), clearance(ahead, wished, -1)) < 0) {
      curvature_ = clearance(position_, heading_, 1) > clearance(position_, heading_, -1) ? 1 : -1;
    }
    heading_ = turned(curvature_);
    return position_ += heading_ * step;
  }

 private:
  Vec2 somewhere(double margin) {
    return {random_.between(-1, 1) * (half_.x - margin), random_.between(-1, 1) * (half_.y - margin)};
  }

  /// The farther of two, which takes it out to the edges more often.
  void choose_goal() {
    const std::array goals{somewhere(0.3), somewhere(0.3)};
    goal_ = length(goals[0] - position_) > length(goals[1] - position_) ? goals[0] : goals[1];
    patience_ = static_cast<int>((length(goal_ - position_) + 2 * pi) / step);
  }

  Vec2 turned(double curvature) const { return rotated(heading_, direction(Angle::from_radians(curvature * step))); }

  /// Between the nearest wall and the circle that it would walk from here by turning hard to one `side`.
  double clearance(Vec2 position, Vec2 heading, double side) const {
    const Vec2 centre = position - heading * (step / 2) + perpendicular(heading) * side;
    return std::min(half_.x - std::abs(centre.x), half_.y - std::abs(centre.y)) - 1.05;
  }

  Vec2 half_;
  Random random_;
  Vec2 position_;
  Vec2 heading_;
  Vec2 goal_;
  double curvature_ = 0;
  double whim_ = 0;
  int patience_ = 0;
};

/// A loop of at least `steps` points, and at most a fifth more.
std::vector<Vec2> walk_loop(Vec2 half, int steps, Random random) {
  constexpr int starts = 400;
  constexpr int splice = 10;
  const int most_steps = steps + std::min(steps / 5, 40);
  Walker walker(half, random);
  std::vector<Vec2> trail(starts + most_steps + splice);
  std::ranges::generate(trail, [&] { return walker.next(); });

  int first = 0;
  int count = steps;
  double least_gap = std::numeric_limits<double>::infinity();
  for (int from = 0; from < starts; ++from) {
    for (int to = from + steps; to <= from + most_steps; ++to) {
      double gap = 0;
      for (const int i : {1, splice / 2, splice - 1}) {
        gap += dot(trail[to + i] - trail[from + i], trail[to + i] - trail[from + i]);
      }
      if (gap >= least_gap) continue;
      least_gap = gap;
      first = from;
      count = to - from;
    }
  }

  std::vector<Vec2> loop(trail.begin() + first, trail.begin() + first + count);
  for (int i = 0; i < splice; ++i) loop[i] = mix(trail[first + count + i], loop[i], smoothstep(1.0 * i / splice));
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<Vec2> rough = loop;
    for (int i = 0; i < count; ++i) {
      loop[i] = (rough[(i + count - 1) % count] + 2 * rough[i] + rough[(i + 1) % count]) / 4;
    }
  }
  return loop;
}

/// From the longest side to the shortest.
std::array<int, 3> axes_by_size(Vec3 size) {
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](int axis) { return std::pair(-size[axis], axis); });
  return axes;
}

/// A loop round the origin in a box of this size, about `lap` long. It is walked in the plane of the two longer sides
/// and swells gently along the third.
std::vector<Vec3> loop_in_box(Vec3 size, double lap, Random random) {
  const auto [along, across, deep] = axes_by_size(size);
  // A box too narrow to turn in gets a wider one's walk, squeezed.
  const double radius = std::max(size[across] / room_width, size[along] / longest_room);
  const Vec2 half{size[along] / radius / 2, room_width / 2};
  const int steps = static_cast<int>(std::clamp(lap / (radius * step), 24.0, 1.0 * WanderRoute::tour_points));
  const std::vector<Vec2> loop = walk_loop(half, steps, random.fork("walk"));

  const std::array swells{std::ceil(steps / 70.0), std::ceil(steps / 45.0) + 1};
  const std::array phases{random.unit(), random.unit()};
  std::vector<Vec3> points(loop.size());
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(loop.size());
    const auto swell = [&](int k) { return sin(Angle::from_turns(swells[k] * share + phases[k])); };
    points[i][along] = loop[i].x * radius;
    points[i][across] = loop[i].y * size[across] / room_width;
    points[i][deep] = (0.36 * swell(0) + 0.13 * swell(1)) * size[deep];
  }
  return points;
}

void start_towards_x(std::vector<Vec3>& loop) {
  const auto onward = std::ranges::adjacent_find(loop, [](Vec3 a, Vec3 b) { return normalized(b - a).x > 0.85; });
  std::ranges::rotate(loop, onward);
}

/// A loop in the area that goes a whole number of times into `distance`.
std::vector<Vec3> loop_dividing(double distance, const Aabb& area, Random random) {
  // A short round keeps to a part of the area, in which it can close.
  Vec3 size = area.size();
  Vec3 centre = area.centre();
  for (int axis = 0; axis < 3; ++axis) {
    const double spare = std::max(size[axis] - distance / 2.2, 0.0);
    size[axis] -= spare;
    centre[axis] += random.between(-0.5, 0.5) * spare;
  }
  std::vector<Vec3> loop;
  double lap = 0;
  for (double allowance = 1.03; lap < distance && allowance < 1.7; allowance *= 1.08) {
    loop = loop_in_box(size, distance * allowance, random);
    lap = Spline(loop, true).length();
    if (std::ssize(loop) >= WanderRoute::tour_points) break;
  }
  const double shrink = distance / (std::ceil(distance / lap) * lap);
  for (Vec3& point : loop) point = centre + point * shrink;
  return loop;
}

Spline tour_for(const WanderRoute::Plan& plan, Random random) {
  const double distance = plan.period ? plan.speed * *plan.period : std::numeric_limits<double>::infinity();
  std::vector<Vec3> loop{plan.area.centre()};
  if (std::min(length(plan.area.size()), distance) < 1e-3) return {loop, true};
  if (plan.period) {
    loop = loop_dividing(distance, plan.area, random);
  } else {
    loop = loop_in_box(plan.area.size(), distance, random);
    for (Vec3& point : loop) point += plan.area.centre();
  }
  start_towards_x(loop);
  return {loop, true};
}

}  // namespace

WanderRoute::WanderRoute(const Plan& plan, Random random) : plan_(plan), tour_(tour_for(plan, random)) {}

Vec3 WanderRoute::at_distance(double distance) const {
  Vec3 point = tour_.at_distance(lap() > 0 ? distance - lap() * std::floor(distance / lap()) : 0);
  // The curve may bulge a hair's breadth beyond its points.
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = std::clamp(point[axis], plan_.area.min[axis], plan_.area.max[axis]);
  return point;
}

}  // namespace wobble

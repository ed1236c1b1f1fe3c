#include "sim/fields/zone_forces.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/time.hpp"

namespace wobble::physics {
namespace {

/// The part of a body that is under water.
struct WetPart {
  /// Of the body's volume.
  double share = 0;
  /// From the body's centre of mass to this part's.
  Vec3 centre;
  /// Its moment of inertia about the body's centre, over the whole body's mass.
  double gyration = 0;
};

/// `depth` is that of the ball's centre, in radii.
WetPart wet_part_of_ball(const Body& ball, double depth, bool flat) {
  if (depth <= -1) return {};
  if (depth >= 1) return {1, {}, ball.solid.gyration};
  const double chord_squared = 1 - depth * depth;
  double share = 0;
  double moment = 0;  // the share times the depth of its centre below the ball's
  if (flat) {
    share = (arc_cosine(-depth).radians() + depth * std::sqrt(chord_squared)) / pi;
    moment = 2 / (3 * pi) * chord_squared * std::sqrt(chord_squared);
  } else {
    share = square(1 + depth) * (2 - depth) / 4;
    moment = 3.0 / 16 * square(chord_squared);
  }
  if (share < 1e-9) return {};
  const double below = std::min(moment / share, 1.0) * ball.reach;
  return {share, {0, flat ? below : -below}, share * std::max(ball.solid.gyration, below * below)};
}

/// `level` is the surface's y, from the centre of mass.
WetPart wet_part_of_outlines(const Compound& solid, const Pose& pose, double level) {
  Moments wet;
  for (const Collider& piece : solid.pieces) {
    std::vector<Vec2> polygon = polygon_of(std::get<ConvexPolygon>(piece));
    for (Vec2& corner : polygon) corner = pose.vector_to_world(to_vec3(corner)).xy();
    // What is above the surface is pressed down onto it, where it encloses nothing.
    const auto pressed = [&](Vec2 point) { return Vec2{point.x, std::max(point.y, level)}; };
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 from = polygon[i];
      const Vec2 to = polygon[(i + 1) % polygon.size()];
      const bool crosses = (from.y < level) != (to.y < level);
      const Vec2 middle = crosses ? mix(from, to, (level - from.y) / (to.y - from.y)) : pressed(to);
      wet.add_edge(pressed(from), middle);
      wet.add_edge(middle, pressed(to));
    }
  }
  if (wet.area < 1e-7 * solid.volume || solid.volume < 1e-9) return {};
  return {std::min(wet.area / solid.volume, 1.0), to_vec3(wet.first / wet.area), wet.second / solid.volume};
}

class BodyInZones {
 public:
  BodyInZones(Slot slot, Bodies& bodies)
      : bodies_(bodies),
        slot_(slot),
        course_(bodies.courses[slot]),
        body_(bodies[course_.id]),
        // Forces taken half way through the tick neither feed nor damp a bobbing cork.
        pose_(bodies.pose(slot)),
        influence_{bodies.gravity} {
    pose_.origin += course_.velocity * (tick_seconds / 2);
    if (!body_.plain_ball && bodies.flat)
      pose_ = Pose::turned(pose_.origin, course_.angle + Angle{course_.spin.z * tick_seconds / 2});
    for (const Collider& piece : body_.solid.pieces) {
      const Aabb part = aabb_of(piece, pose_);
      box_.include(part);
    }
  }

  void feel(const Zone& zone, double time, std::vector<Splash>& splashes) {
    if (!box_.meets(zone.area) || !zone.acts_on(body_.owner)) return;
    influence_.add(zone, pose_.origin, body_.mass);
    if (!zone.water) return;

    const double level = zone.surface(bodies_.flat) - pose_.origin.y;
    const WetPart wet =
        std::holds_alternative<BallShape>(body_.solid.pieces.front())
            ? wet_part_of_ball(body_, (bodies_.flat ? -level : level) / std::max(body_.reach, 1e-9), bodies_.flat)
            : wet_part_of_outlines(body_.solid, pose_, level);
    if (wet.share == 0) return;
    float_in(*zone.water, wet);

    const double speed = length(course_.velocity);
    if (!wet_ && !body_.wet && speed > slowest_splash) {
      const auto [one, other] = std::minmax(body_.owner, zone.owner);
      splashes.push_back(
          {{Event::Type::splash, time + tick_seconds / 2, {one, other}, pose_.origin + wet.centre, speed},
           std::min(box_.size().x / 2, body_.reach)});
    }
    wet_ = true;
  }

  void finish() {
    body_.wet = wet_;
    bodies_.pulls[slot_] = influence_.over_tick(course_.velocity);
    if (torque_ == Vec3{}) return;
    course_.spin += torque_ * (bodies_.inverse_inertia(slot_) * tick_seconds * 180 / pi);
    bodies_.refresh_rows(slot_);
  }

 private:
  void float_in(const Zone::Water& water, const WetPart& wet) {
    const double displaced = bodies_.mass_of(wet.share * body_.solid.volume, water.density);
    const Vec3 lift = bodies_.gravity * -displaced;
    influence_.acceleration += lift / body_.mass;
    torque_ += cross(wet.centre, lift);

    // Every bit of the wet part is slowed at its own velocity.
    const double drag = drag_over_tick(water.drag);
    const Vec3 spin = course_.radians_per_second();
    influence_.drag += water.drag * wet.share;
    influence_.acceleration -= cross(spin, wet.centre) * (drag * wet.share);
    torque_ -= (cross(wet.centre, course_.velocity) * wet.share + spin * wet.gyration) * (drag * body_.mass);
  }

  Bodies& bodies_;
  Slot slot_;
  Course& course_;
  Body& body_;
  Pose pose_;
  Aabb box_;
  Influence influence_;
  Vec3 torque_;
  bool wet_ = false;
};

}  // namespace

void apply_zones(std::span<const Zone> zones, double time, Bodies& bodies, std::vector<Splash>& splashes) {
  constexpr std::size_t chunk = 1024;
  bodies.pulls.resize(bodies.courses.size());
  std::vector<std::vector<Splash>> by_chunk((bodies.free_count + chunk - 1) / chunk);
  parallel_chunks(bodies.free_count, chunk, [&](std::size_t begin, std::size_t end) {
    for (auto slot = static_cast<Slot>(begin); slot < end; ++slot) {
      BodyInZones body(slot, bodies);
      for (const Zone& zone : zones) body.feel(zone, time, by_chunk[begin / chunk]);
      body.finish();
    }
  });
  for (const std::vector<Splash>& found : by_chunk) splashes.insert(splashes.end(), found.begin(), found.end());
}

}  // namespace wobble::physics

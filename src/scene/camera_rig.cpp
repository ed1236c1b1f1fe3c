#include "scene/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include "draw/space/space.hpp"

namespace wobble {
namespace {

/// A box round what one object draws at first, wherever its `position` or its first speed takes that.
Area room_of(const Actor& actor, const ObjectSpec& spec, const Scene& scene, const World& world,
             const WorldState& state) {
  Space space({});
  actor.draw_solid({0, state, scene.context}, space);
  Area shape = actor.room_needed();
  for (const Space::Solid& solid : space.solids()) {
    if (const Area bounds = solid.bounds(); !bounds.empty()) shape.include(bounds);
  }
  if (shape.empty()) return shape;

  Area room = shape;
  const auto add_moved = [&](Vec3 by) { room.include(shape.min + by).include(shape.max + by); };
  const bool course_unknown = spec.position.constant() && actor.room_needed().empty();
  if (course_unknown) add_moved(actor.whereabouts(world).velocity * 0.5);
  constexpr int looks = 61;  // a prime, which no period keeps step with
  for (int look = 0; look <= looks; ++look) {
    add_moved(spec.position.at(scene.warmup.to_double() + scene.duration.to_double() * look / looks) -
              spec.position.at(0));
  }
  return room;
}

Area room_of(const Scene& scene, const World& world, const Cast& cast) {
  const WorldState state = world.capture();
  Area all;
  for (std::size_t i = 0; i < cast.size(); ++i) {
    const ObjectSpec& spec = *scene.objects[i].spec;
    const Area room = spec.visible ? room_of(*cast[i], spec, scene, world, state) : Area{};
    if (is_finite(room.size())) all.include(room);
  }
  if (all.empty()) all = Area::between({-200, 0, -200}, {200, 200, 200});
  // What is in the air comes down, and so does its shadow.
  if (const double floor = scene.world.bounds.room.min.y; std::isfinite(floor)) all.min.y = std::min(all.min.y, floor);
  return all;
}

/// From `target` to where all of `room` shows with a margin: a little to the right, and higher above flat scenes.
Vec3 offset_to_frame(const Area& room, Vec3 target, Angle field_of_view, Size picture) {
  const Vec3 size = room.size();
  const double tallness = saturate(size.y / std::max({size.x, size.z, 1.0}));
  const Vec2 elevation = direction({mix(42.0, 18.0, std::sqrt(tallness))});
  const Vec2 bearing = direction({20});
  const Vec3 backwards{bearing.y * elevation.x, elevation.y, bearing.x * elevation.x};
  const Affine3 to_view = Viewpoint{target, target - backwards}.to_view();

  const Vec2 half_angle = direction(field_of_view / 2);
  const double slope = 0.9 * half_angle.y / half_angle.x;
  double distance = 1;
  for (int corner = 0; corner < 8; ++corner) {
    const auto end = [&](int axis) { return (corner >> axis & 1) != 0 ? room.max[axis] : room.min[axis]; };
    const Vec3 seen = to_view * Vec3{end(0), end(1), end(2)};
    const double off_centre = std::max(std::abs(seen.x) * picture.height / picture.width, std::abs(seen.y));
    distance = std::max(distance, off_centre / slope - seen.z);
  }
  return backwards * distance;
}

}  // namespace

CameraRig::CameraRig(const Scene& scene, World& world, const Cast& cast) {
  if (scene.context.flat()) return;
  spec_ = &scene.camera;
  const Spawn spawn{scene.context, world, ObjectId::none, scene.ids_by_name};
  position_ = follower_for(spec_->position, spawn);
  target_ = follower_for(spec_->target, spawn);
  advance({0, world, cast});

  if (!spec_->position || !spec_->target) {
    const Area room = room_of(scene, world, cast);
    usual_target_ = room.centre();
    usual_offset_ = offset_to_frame(room, at(0).target, spec_->fov.at(0), scene.context.size);
  }
  const Vec3 right = at(0).to_view().row(0);
  usual_sun_ = Affine3{right, {0, 1, 0}, cross(right, {0, 1, 0})} * Light{}.sun_direction;
}

std::optional<CameraRig::Follower> CameraRig::follower_for(const std::optional<Route>& route, const Spawn& spawn) {
  const auto* follow = route ? route->as<FollowRoute>() : nullptr;
  if (follow == nullptr) return {};
  const auto on_leader =
      std::make_shared<const Route>(Route::Way(FollowRoute{.leader = follow->leader, .lag = follow->lag}));
  return Follower{on_leader, Mover(*on_leader, spawn)};
}

void CameraRig::advance(const Stage& stage) {
  if (position_) position_->mover.advance(stage);
  if (target_) target_->mover.advance(stage);
}

void CameraRig::interpolate(const CameraRig& next, double share, double time) {
  if (position_) position_->mover.interpolate(next.position_->mover, share, time);
  if (target_) target_->mover.interpolate(next.target_->mover, share, time);
}

Viewpoint CameraRig::at(double clip_time) const {
  const auto leader = [](const std::optional<Follower>& follower) {
    return follower ? follower->mover.whereabouts().position : Vec3{};
  };
  const Vec3 usual_target = position_ ? leader(position_) : usual_target_;
  const Vec3 target = spec_->target ? leader(target_) + spec_->target->at(clip_time) : usual_target;
  const Vec3 position = spec_->position ? leader(position_) + spec_->position->at(clip_time) : target + usual_offset_;
  // An easing may overshoot.
  return {position, target, std::clamp(spec_->fov.at(clip_time), Angle{0.01}, Angle{175})};
}

}  // namespace wobble

#include "scene/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include "anim/noise.hpp"
#include "draw/space/space.hpp"
#include "kinds/common/body_spec.hpp"

namespace wobble {
namespace {

/// Where its keys and those of its groups put an object, in 3D.
Vec3 written_place(const ObjectSpec& spec, double time) {
  Vec3 place = spec.position.at(time) + spec.offset;
  for (const ObjectSpec* outer = spec.group.get(); outer != nullptr; outer = outer->group.get()) {
    BodyState origin{.position = outer->position.at(time) + outer->offset};
    static_cast<const BodySpec*>(outer)->turn_at(origin, 3, time, time);
    place = Transform(origin, false, outer->own_scale_at(time)).to_world(place);
  }
  return place;
}

/// A box round what one object draws at first or at its largest, wherever its `position` or its first speed takes that.
Aabb room_of(const Actor& actor, const Scene& scene, const World& world, FrameContext frame) {
  const ObjectSpec& spec = actor.current_spec();
  const double first = scene.warmup.to_double();
  const double span = scene.time_scale.elapsed(scene.duration).to_double();
  constexpr int looks = 61;  // a prime, which no period keeps step with
  const auto time_of = [&](int look) { return first + span * look / looks; };
  for (int look = 0; look <= looks && spec.scale_changes(); ++look) {
    if (spec.scale_at(time_of(look)) > spec.scale_at(frame.time)) frame.time = time_of(look);
  }

  Space space({});
  actor.draw_solid(frame, space);
  Aabb shape = actor.room_needed();
  for (const Space::Solid& solid : space.solids()) {
    if (const Aabb bounds = solid.bounds(); !bounds.empty()) shape.include(bounds);
  }
  if (shape.empty()) return shape;

  Aabb room = shape;
  const auto add_moved = [&](Vec3 by) { room.include(shape.min + by).include(shape.max + by); };
  const bool course_unknown = spec.position.constant() && actor.room_needed().empty();
  if (course_unknown) add_moved(actor.whereabouts(world).velocity * 0.5);
  for (int look = 0; look <= looks && !spec.stays_put(); ++look) {
    add_moved(written_place(spec, time_of(look)) - written_place(spec, 0));
  }
  return room;
}

Aabb room_of(const Scene& scene, const World& world, const Actors& actors) {
  const WorldState state = world.capture();
  Aabb all;
  for (const auto& actor : actors) {
    const Aabb room =
        actor->current_spec().visible ? room_of(*actor, scene, world, {0, state, scene.context, actors}) : Aabb{};
    if (is_finite(room.size())) all.include(room);
  }
  if (all.empty()) all = Aabb::between({-200, 0, -200}, {200, 200, 200});
  // What is in the air comes down, and so does its shadow.
  if (const double floor = scene.world.bounds.room.min.y; std::isfinite(floor)) all.min.y = std::min(all.min.y, floor);
  return all;
}

/// From `target` to where all of `room` shows with a margin: a little to the right, and higher above flat scenes.
Vec3 offset_to_frame(const Aabb& room, Vec3 target, Angle field_of_view, Size picture) {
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

CameraRig::CameraRig(const Scene& scene, World& world, const Actors& actors)
    : scene_(&scene), position_(follower_for(scene.camera.position)), target_(follower_for(scene.camera.target)) {
  if (const auto& focus = scene.camera.focus; focus && !focus->object.empty())
    focus_ = Follower{scene.ids_by_name.at(focus->object)};
  advance({0, world, actors});
  if (scene.context.flat()) return;

  const CameraSpec& spec = scene.camera;
  if (!spec.position || !spec.target) {
    const Aabb room = room_of(scene, world, actors);
    usual_target_ = room.centre();
    usual_offset_ = offset_to_frame(room, steady_at(0).target, spec.fov.at(0), scene.context.size);
  }
  const Vec3 right = steady_at(0).to_view().row(0);
  usual_sun_ = Affine3{right, {0, 1, 0}, cross(right, {0, 1, 0})} * Light{}.sun_direction;
}

std::optional<CameraRig::Follower> CameraRig::follower_for(const std::optional<Route>& route) const {
  const auto* follow = route ? route->as<FollowRoute>() : nullptr;
  if (follow == nullptr) return {};
  return Follower{.id = scene_->ids_by_name.at(follow->leader), .lag = follow->lag};
}

Vec3 CameraRig::Follower::at(double clip_time) const {
  return lag > 0 ? mix(leader, place, exponential(std::min(since - clip_time, 0.0) / lag)) : leader;
}

void CameraRig::advance(const StepContext& tick) {
  for (std::optional<Follower>* slot : {&position_, &target_, &focus_}) {
    if (!*slot) continue;
    Follower& follower = **slot;
    follower.leader = tick.whereabouts(follower.id).position;
    if (follower.lag == 0) continue;
    const double now = scene_->clip_time(tick.time);
    follower.place = tick.time == 0 ? follower.leader : follower.at(now);
    follower.since = now;
  }
}

void CameraRig::hash_lag(Hash& hash) const {
  for (const std::optional<Follower>& follower : {position_, target_})
    follower && follower->lag > 0 ? hash.add(follower->id, follower->lag) : hash.add(ObjectId::none);
}

void CameraRig::save(ArchiveWriter& archive) const {
  archive.write(jolts_);
  for (const std::optional<Follower>& follower : {position_, target_}) {
    if (follower && follower->lag > 0) archive.write(*follower);
  }
}

void CameraRig::load(ArchiveReader& archive, const StepContext& tick) {
  advance(tick);
  archive.read(jolts_);
  for (std::optional<Follower>* follower : {&position_, &target_}) {
    if (*follower && (*follower)->lag > 0) archive.read(**follower);
  }
}

void CameraRig::interpolate(const CameraRig& next, double share) {
  if (position_ && next.position_) position_->leader = mix(position_->leader, next.position_->leader, share);
  if (target_ && next.target_) target_->leader = mix(target_->leader, next.target_->leader, share);
  if (focus_ && next.focus_) focus_->leader = mix(focus_->leader, next.focus_->leader, share);
}

void CameraRig::jolt(const Jolt& next) {
  const auto outdoes = [&](const Jolt& one, const Jolt& other) {
    return one.amount_at(next.start) >= other.amount_at(next.start) &&
           one.start + one.duration >= other.start + other.duration;
  };
  std::erase_if(jolts_, [&](const Jolt& old) { return outdoes(next, old); });
  jolts_.push_back(next);
}

Vec2 CameraRig::shake_at(double clip_time) const {
  const auto noise = [&](std::string_view purpose, double amount, double frequency, std::optional<double> period) {
    if (amount <= 0) return Vec2{};
    // No object's name has a dot, so none shares this stream.
    const Random random = scene_->context.random.fork(purpose);
    const auto along = [&](int axis) { return smooth_noise(random.fork(axis), clip_time, 1 / frequency, period); };
    return Vec2{along(0), along(1)} * amount;
  };
  constexpr double jolt_frequency = 24;
  double jolted = 0;
  for (const Jolt& one : jolts_) jolted = std::max(jolted, one.amount_at(clip_time));
  const ShakeSpec& shake = camera().shake;
  return noise("camera.shake", shake.amount.at(clip_time), shake.frequency, shake.period) +
         noise("camera.jolt", jolted, jolt_frequency, {});
}

Vec2 CameraRig::on_canvas(Vec3 point, double clip_time) const {
  if (scene_->context.flat()) return to_canvas(clip_time) * point.xy();
  const Vec2 middle = scene_->context.size.extent() / 2;
  const Vec3 seen = at(clip_time).to_picture(middle * 2) * point;
  return middle + (seen.xy() - middle * seen.z) / std::max(std::abs(seen.z), 1e-3);
}

Affine CameraRig::to_canvas(double clip_time) const {
  const CameraSpec& spec = camera();
  const Vec3 centre = scene_->context.centre();
  const Vec3 leader = position_ ? position_->at(clip_time) : Vec3{};
  const Vec3 position = spec.position ? leader + spec.position->at(clip_time) : centre;
  const double zoom = std::max(spec.zoom.at(clip_time), CameraSpec::least_zoom);  // an easing may overshoot
  return Affine::translation(centre.xy() + shake_at(clip_time)) * Affine::rotation(-spec.angle.at(clip_time)) *
         Affine::scaling(zoom) * Affine::translation(-position.xy());
}

Viewpoint CameraRig::steady_at(double clip_time) const {
  const CameraSpec& spec = camera();
  const auto leader = [&](const std::optional<Follower>& follower) {
    return follower ? follower->at(clip_time) : Vec3{};
  };
  const Vec3 usual_target = position_ ? leader(position_) : usual_target_;
  const Vec3 target = spec.target ? leader(target_) + spec.target->at(clip_time) : usual_target;
  const Vec3 position = spec.position ? leader(position_) + spec.position->at(clip_time) : target + usual_offset_;
  // An easing may overshoot.
  return {position, target, std::clamp(spec.fov.at(clip_time), Angle{0.01}, Angle{175})};
}

Lens CameraRig::lens_at(double clip_time) const {
  const CameraSpec& spec = camera();
  const Viewpoint viewpoint = steady_at(clip_time);
  const double focus = focus_       ? (viewpoint.to_view() * focus_->leader).z
                       : spec.focus ? spec.focus->distance.at(clip_time)
                                    : viewpoint.distance();
  return {focus, spec.aperture.at(clip_time)};
}

Viewpoint CameraRig::at(double clip_time) const {
  Viewpoint viewpoint = steady_at(clip_time);
  const Vec2 shake = shake_at(clip_time);
  if (shake == Vec2{}) return viewpoint;
  // It turns rather than moves, so that near and far things shake alike.
  const Affine3 to_view = viewpoint.to_view();
  const double per_pixel = viewpoint.distance() / viewpoint.focal_length(scene_->context.size.height);
  viewpoint.target -= (to_view.row(0) * shake.x + to_view.row(1) * shake.y) * per_pixel;
  return viewpoint;
}

}  // namespace wobble

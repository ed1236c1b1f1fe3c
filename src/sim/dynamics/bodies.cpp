#include "sim/dynamics/bodies.hpp"

#include <algorithm>

#include "base/time.hpp"
#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {
namespace {

Rotation turned_by(const Rotation& orientation, Vec3 radians) {
  return renormalized(Rotation::about(normalized(radians), Angle::from_radians(length(radians))) * orientation);
}

const std::array<Vec2, 360> whole_degrees = []() noexcept {
  std::array<Vec2, 360> table;
  for (int i = 0; i < 360; ++i) table[i] = direction({1.0 * i});
  return table;
}();

/// The narrow phase asks for two of these for each manifold, so whole degrees come from a table, and only the rest from
/// a series.
Vec2 tabulated_direction(Angle angle) {
  constexpr double offset = 360e6;
  if (!(std::abs(angle.degrees) < offset)) return direction(angle);
  const auto nearest = static_cast<std::uint32_t>(angle.degrees + (offset + 0.5));
  const double x = Angle{angle.degrees - (nearest - offset)}.radians();
  const Vec2 rest{1 - x * x * (1.0 / 2 - x * x * (1.0 / 24)), x * (1 - x * x * (1.0 / 6 - x * x * (1.0 / 120)))};
  return rotated(whole_degrees[nearest % 360], rest);
}

/// From the shape's origin to the centre of mass, in the world.
Vec3 centre_offset(const Body& body, Angle angle) {
  return body.shape.centre == Vec3{} ? Vec3{} : Pose::turned({}, angle).vector_to_world(body.shape.centre);
}

}  // namespace

double Body::growth_speed(std::size_t collider, Vec3 point) const {
  return (distance_to(shape.colliders[collider], point) - distance_to(next_colliders[collider], point)) *
         ticks_per_second;
}

Vec3 Body::surface_velocity(const Pose& pose, Vec3 outwards) const {
  if (surface.speed == 0 || dot(pose.vector_to_local(outwards).xy(), surface.facing) <= surface.least_cosine) return {};
  return to_vec3(perpendicular(outwards.xy())) * surface.speed;
}

BodyId Bodies::add(const BodyDefinition& definition) {
  Compound shape = definition.shape ? compound_of(*definition.shape, dimensions(), definition.ballast) : Compound{};
  const auto id = static_cast<BodyId>(list.size());
  list.push_back({.slot = static_cast<Slot>(motions.size()),
                  .fixed_spin = definition.fixed_spin,
                  .material = definition.material,
                  .filter = definition.filter,
                  .given = {definition.density, definition.mass, definition.ballast}});
  motions.push_back({.id = id});
  for (std::vector<Row>* rows : {&velocities, &free_velocities, &accelerations, &travels}) rows->emplace_back();
  poses.emplace_back();
  pose_ranges.emplace_back();
  if (!flat) {
    spins.emplace_back();
    orientations.emplace_back();
  }
  set_shape(id, std::move(shape));
  return id;
}

void Bodies::set_shape(BodyId id, Compound shape) {
  Body& body = (*this)[id];
  body.shape = std::move(shape);
  body.is_ball = body.shape.is_ball();
  body.contact_margin = static_cast<float>(std::clamp(body.shape.inner_radius / 20, 1e-3, 0.25));
  // Within these limits no product of a mass and a speed leaves the range of a float.
  body.mass =
      std::clamp(body.given.mass.value_or(mass_of(body.shape.volume, body.given.density.value_or(1))), 1e-12, 1e15);
  body.density = body.given.density.value_or(body.mass / std::max(mass_of(body.shape.volume, 1), 1e-30));
  MotionState& motion = motions[body.slot];
  motion.radius = static_cast<float>(std::max(body.shape.bounding_radius, 1e-3));
  motion.inverse_radius = 1.0 / motion.radius;
  motion.safe_speed = std::clamp(body.shape.inner_radius / 2, 0.1, 1e3) * ticks_per_second;
  motion.arc_per_degree = body.is_ball ? 0 : Angle{motion.radius}.radians();
  accelerations[body.slot].w = flat && body.is_ball ? 0 : 1;
  set_type(id, body.type);
}

void Bodies::set_type(BodyId id, BodyType type) {
  Body& body = (*this)[id];
  body.type = type;
  body.inverse_mass = body.is_dynamic() ? 1 / body.mass : 0;
  body.inverse_inertia = !body.fixed_spin && body.shape.gyration > 1e-9 ? body.inverse_mass / body.shape.gyration : 0;
  velocities[body.slot].w = static_cast<float>(body.inverse_mass);
  refresh_velocity(body.slot);
  refresh_pose(body.slot);
}

void Bodies::set_state(BodyId id, const BodyState& state) {
  const Body& body = (*this)[id];
  MotionState& motion = motions[body.slot];
  const Vec3 offset = centre_offset(body, state.angle);
  const Twist at_origin{state.velocity, state.spin * (pi / 180)};
  motion.position = state.position + offset;
  motion.twist = {at_origin.at(offset), at_origin.spin};
  motion.angle = state.angle;
  if (!flat) orientations[body.slot] = state.orientation;
  refresh_velocity(body.slot);
  refresh_pose(body.slot);
}

BodyState Bodies::state(BodyId id) const {
  const Body& body = (*this)[id];
  const MotionState& motion = motions[body.slot];
  const Vec3 offset = centre_offset(body, motion.angle);
  return {motion.position - offset, motion.twist.velocity - cross(motion.twist.spin, offset), motion.angle,
          flat ? Rotation{} : orientations[body.slot], motion.twist.spin * (180 / pi)};
}

Pose Bodies::pose(const Body& body, double time) const {
  const MotionState& motion = motions[body.slot];
  const Vec3 position =
      time == 0 ? motion.position : motion.position + (motion.twist.velocity + motion.acceleration * (time / 2)) * time;
  if (body.is_ball) return {position};
  if (flat) {
    const Vec2 along = tabulated_direction(motion.angle + Angle::from_radians(motion.twist.spin.z * time));
    return {position, to_vec3(along), to_vec3(perpendicular(along))};
  }
  const Vec3 turn = motion.twist.spin * time;
  return Pose::turned(position, turn == Vec3{} ? orientations[body.slot] : turned_by(orientations[body.slot], turn));
}

void Bodies::change_twist(const Body& body, const Twist& to, double time) {
  MotionState& motion = motions[body.slot];
  const Vec3 change = to.velocity - twist(body, time).velocity;
  motion.position -= change * time;
  turn(body.slot, motion.twist.spin * time);
  turn(body.slot, to.spin * -time);
  motion.twist = {motion.twist.velocity + change, to.spin};
  refresh_velocity(body.slot);
  refresh_pose(body.slot);
}

void Bodies::turn_in_space(Slot slot, Vec3 by) { orientations[slot] = turned_by(orientations[slot], by); }

void Bodies::reorder(std::span<const Slot> order) {
  WOBBLE_ASSERT(order.size() == motions.size() && order.front() == 0);
  const auto permute = [&]<class T>(std::vector<T>& items) {
    if (items.empty()) return;
    std::vector<T> sorted;
    sorted.reserve(order.size());
    for (const Slot slot : order) sorted.push_back(items[slot]);
    items = std::move(sorted);
  };
  permute(motions);
  for (std::vector<Row>* rows : {&velocities, &free_velocities, &accelerations, &travels, &spins}) permute(*rows);
  permute(poses);
  permute(pose_ranges);
  permute(orientations);
  for (Slot slot = 1; slot < motions.size(); ++slot) (*this)[motions[slot].id].slot = slot;
}

}  // namespace wobble::physics

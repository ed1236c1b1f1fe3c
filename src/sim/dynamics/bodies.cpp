#include "sim/dynamics/bodies.hpp"

#include <algorithm>

#include "base/time.hpp"
#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {
namespace {

[[gnu::always_inline]] inline Rotation turned_by(const Rotation& orientation, Vec3 radians) {
  const Rotation q = Rotation::by(radians) * orientation;
  // Its length is 1 but for rounding, so one Newton step does for the root and the division.
  const double scale = 1.5 - 0.5 * (dot(q.v, q.v) + q.w * q.w);
  return {q.v * scale, q.w * scale};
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
Vec3 centre_offset(const Body& body, const BodyState& state, bool flat) {
  return body.shape.centre == Vec3{} ? Vec3{} : Pose::of(state, flat).vector_to_world(body.shape.centre);
}

}  // namespace

double Body::growth_speed(std::size_t collider, Vec3 point) const {
  return (distance_to(shape.colliders[collider], point) - distance_to(next_colliders[collider], point)) *
         ticks_per_second;
}

/// The greater eigenvalue of a 2x2 matrix.
double Body::inverse_tangent_inertia(const Pose& pose, Vec3 arm, Vec3 normal) const {
  if (!shape.anisotropy) return inverse_inertia * dot(arm, arm);
  const Vec3 tangent = square_to(normal);
  const std::array moments{cross(arm, tangent), cross(arm, cross(normal, tangent))};
  const Vec3 spin = spin_from(pose, moments[0]);
  const double first = dot(moments[0], spin);
  const double second = dot(moments[1], spin_from(pose, moments[1]));
  return (first + second) / 2 + length(Vec2{(first - second) / 2, dot(moments[1], spin)});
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
  if (!headings.empty()) headings.emplace_back();
  poses.emplace_back();
  pose_ranges.emplace_back();
  if (!flat) {
    turns.emplace_back();
    for (std::vector<Row>* rows : {&spins, &free_spins, &turn_travels}) rows->emplace_back();
    turn_poses.emplace_back();
    turn_ranges.emplace_back();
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
  const double density = body.given.density.value_or(1) * body.shape.density;
  body.mass = std::clamp(body.given.mass.value_or(mass_of(body.shape.volume, density)), 1e-12, 1e15);
  body.density = body.given.density ? density : body.mass / std::max(mass_of(body.shape.volume, 1), 1e-30);
  MotionState& motion = motions[body.slot];
  motion.radius = static_cast<float>(std::max(body.shape.bounding_radius, 1e-3));
  motion.inverse_radius = 1.0 / motion.radius;
  motion.safe_speed = std::clamp(body.shape.inner_radius / 2, 0.1, 1e3) * ticks_per_second;
  motion.arc_per_degree = body.is_ball ? 0 : Angle{motion.radius}.radians();
  accelerations[body.slot].w = flat && body.is_ball ? 0 : 1;
  if (!flat) spins[body.slot].w = body.is_ball ? 0 : 1;
  set_type(id, body.type);
}

void Bodies::set_type(BodyId id, BodyType type) {
  Body& body = (*this)[id];
  body.type = type;
  if (!body.is_dynamic()) body.added_mass = 0;
  body.inverse_mass = body.is_dynamic() ? 1 / (body.mass + body.added_mass) : 0;
  body.inverse_inertia = !body.fixed_spin && body.shape.gyration > 1e-9 ? body.inverse_mass / body.shape.gyration : 0;
  velocities[body.slot].w = static_cast<float>(body.inverse_mass);
  refresh_velocity(body.slot);
  refresh_pose(body.slot);
}

void Bodies::set_state(BodyId id, const BodyState& state) {
  const Body& body = (*this)[id];
  MotionState& motion = motions[body.slot];
  const Vec3 offset = centre_offset(body, state, flat);
  const Twist at_origin{state.velocity, state.spin * (pi / 180)};
  motion.position = state.position + offset;
  motion.twist = {at_origin.at(offset), at_origin.spin};
  motion.angle = state.angle;
  if (!flat && state.orientation != turns[body.slot].orientation) {
    auto& [orientation, arc] = turns[body.slot];
    if (!body.is_ball) arc += (state.orientation * orientation.inverse()).radians() * motion.radius;
    orientation = state.orientation;
  }
  refresh_velocity(body.slot);
  refresh_pose(body.slot);
}

BodyState Bodies::state(BodyId id) const {
  const Body& body = (*this)[id];
  const MotionState& motion = motions[body.slot];
  BodyState state{motion.position, motion.twist.velocity, motion.angle,
                  flat ? Rotation{} : turns[body.slot].orientation, motion.twist.spin * (180 / pi)};
  const Vec3 offset = centre_offset(body, state, flat);
  state.position -= offset;
  state.velocity -= cross(motion.twist.spin, offset);
  return state;
}

Rotation Bodies::orientation(const Body& body) const {
  if (!flat) return turns[body.slot].orientation;
  const Vec2 half = tabulated_direction(motions[body.slot].angle / 2);
  return {{0, 0, half.y}, half.x};
}

void Bodies::refresh_heading(Slot slot) { headings[slot].set(to_vec3(tabulated_direction(motions[slot].angle))); }

[[gnu::flatten]] Pose Bodies::pose(const Body& body, double time) const {
  const MotionState& motion = motions[body.slot];
  const Vec3 position =
      time == 0 ? motion.position : motion.position + (motion.twist.velocity + motion.acceleration * (time / 2)) * time;
  if (body.is_ball) return {position};
  if (flat) {
    const Vec2 along = tabulated_direction(motion.angle + Angle::from_radians(motion.twist.spin.z * time));
    return {position, to_vec3(along), to_vec3(perpendicular(along))};
  }
  const Vec3 turn = motion.twist.spin * time;
  const Rotation& orientation = turns[body.slot].orientation;
  return Pose::turned(position, turn == Vec3{} ? orientation : turned_by(orientation, turn));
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

void Bodies::turn_in_space(Slot slot, Vec3 by) {
  turns[slot].orientation = turned_by(turns[slot].orientation, by);
  turns[slot].arc += by * (motions[slot].radius * spins[slot].w);
}

/// Euler's equations by the implicit midpoint rule, which keeps both the energy and the angular momentum.
[[gnu::flatten]] void Bodies::turn_and_precess(Slot slot, Vec3 by) {
  Vec3& spin = motions[slot].twist.spin;
  const double squared_step = dot(spin, spin) * square(tick_seconds);
  // Too slow to matter, or so fast that the iteration would not converge.
  if (spins[slot].w == 0 || squared_step < 1e-12 || squared_step > 0.25) return turn(slot, by);
  const Body& body = (*this)[motions[slot].id];
  if (!body.shape.anisotropy || body.fixed_spin) return turn(slot, by);

  const auto& [inertia, inverse] = *body.shape.anisotropy;
  const Rotation& orientation = turns[slot].orientation;
  const Vec3 start = orientation.inverse() * spin;
  Vec3 middle = start;
  for (int i = squared_step < 1e-5 ? 2 : squared_step < 1e-3 ? 4 : 16; i > 0; --i)
    middle = start + inverse * cross(inertia * middle, middle) * (tick_seconds / 2);
  turn(slot, by + orientation * (middle - start) * tick_seconds);
  spin = orientation * (2 * middle - start);
}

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
  for (std::vector<Row>* rows :
       {&velocities, &free_velocities, &accelerations, &travels, &spins, &free_spins, &turn_travels})
    permute(*rows);
  permute(poses);
  permute(pose_ranges);
  permute(turns);
  permute(turn_poses);
  permute(turn_ranges);
  for (Slot slot = 1; slot < motions.size(); ++slot) (*this)[motions[slot].id].slot = slot;
}

}  // namespace wobble::physics

#include "sim/dynamics/constraints/contact_batches.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/time.hpp"

namespace wobble::physics {
namespace {

void put(Lanes<>& lanes, std::size_t lane, double value) { lanes[lane] = static_cast<float>(value); }

void put(std::span<Lanes<>> axes, std::size_t lane, Vec3 value) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) put(axes[axis], lane, value[static_cast<int>(axis)]);
}

void put(Contacts3d::Symmetric& entries, std::size_t lane, const Mat3& m) {
  const std::array values{m.x.x, m.y.y, m.z.z, m.x.y, m.x.z, m.y.z};
  for (std::size_t i = 0; i < values.size(); ++i) put(entries[i], lane, values[i]);
}

Vec3 vector_in(std::span<const Lanes<>> axes, std::size_t lane) {
  return {axes[0][lane], axes[1][lane], axes.size() > 2 ? axes[2][lane] : 0};
}

Vec3 tangent_of(Vec3 normal) { return {-normal.y, normal.x}; }
Vec3 across(Vec3 v, Vec3 normal) { return v - normal * dot(v, normal); }

/// What the contacts of any two colliders share. A manifold from within the tick is good for that tick alone.
template <class Batch>
void prepare_common(Batch& batch, std::size_t lane, const ContactSetup& setup) {
  const ContactJacobian& jacobian = setup.jacobian;
  put(batch.header.tolerance, lane, jacobian.time == 0 ? setup.tolerance : BatchHeader::stale);
  batch.reference.set(lane, jacobian, setup.bodies);
  for (std::size_t end = 0; end < 2; ++end) put(batch.inverse_radius[end], lane, 1 / setup.radius(end));
  put(batch.friction, lane, jacobian.friction());
  const double inverse_inertia =
      jacobian.bodies[0]->greatest_inverse_inertia() + jacobian.bodies[1]->greatest_inverse_inertia();
  put(batch.rolling_resistance, lane, inverse_inertia > 0 ? setup.rolling_resistance() : 0);
  put(batch.rolling_mass, lane, inverse_inertia > 0 ? 1 / inverse_inertia : 0);
}

}  // namespace

double ContactSetup::rolling_resistance() const {
  const auto& [first, second] = jacobian.bodies;
  if (first->is_ball && second->is_ball && !jacobian.grounded()) return 0;
  const auto of = [](const Body& body) { return body.material.rolling_friction * body.shape.bounding_radius; };
  return jacobian.grounded() ? of(*second) : std::max(of(*first), of(*second));
}

bool suits_ball_kernel(const ContactJacobian& jacobian) {
  const auto is_plain = [](const Body* body) {
    return body->is_ball && body->inverse_inertia > 0 && body->next_colliders.empty() && body->surface.speed == 0;
  };
  if (!std::ranges::all_of(jacobian.bodies, is_plain)) return false;
  // Larger ones would lose the separation to rounding. It measures between poses, which an impact has rewound.
  const double radii = jacobian.bodies[0]->shape.bounding_radius + jacobian.bodies[1]->shape.bounding_radius;
  return radii > 0.01 && radii < 256 && jacobian.time == 0;
}

template <std::size_t dimensions>
void BallContacts<dimensions>::prepare(std::size_t lane, const ContactSetup& setup) {
  const ContactJacobian& jacobian = setup.jacobian;
  const Vec3 axis = jacobian.manifold.normal;
  put(header.tolerance, lane, 2 * jacobian.margin());
  put(radii, lane,
      jacobian.bodies[0]->shape.bounding_radius + jacobian.bodies[1]->shape.bounding_radius - setup.overlap);
  put(separation, lane, setup.separation(0));
  put(normal, lane, axis);
  put(mass, lane, 1 / (jacobian.bodies[0]->inverse_mass + jacobian.bodies[1]->inverse_mass));
  put(friction, lane, jacobian.friction());
  put(impulses[0], lane, setup.start.normal_impulses[0]);
  if constexpr (dimensions == 2) {
    put(impulses[1], lane, dot(setup.start.tangent_impulse, tangent_of(axis)));
  } else {
    put(std::span(impulses).subspan(1), lane, across(setup.start.tangent_impulse, axis));
  }
}

template <std::size_t dimensions>
ContactSolution BallContacts<dimensions>::solution(std::size_t lane) const {
  const Vec3 axis = vector_in(normal, lane);
  return {axis,
          separation[lane],
          1,
          {impulses[0][lane], 0},
          dimensions == 2 ? tangent_of(axis) * impulses[1][lane] : vector_in(std::span(impulses).subspan(1), lane)};
}

template struct BallContacts<2>;
template struct BallContacts<3>;

void BlockMasses::set(std::size_t lane, std::array<double, 2> diagonal, double shared) {
  // Points that nearly coincide make K singular, so their coupling is weakened a little.
  const double k = shared * (1 - 1e-4);
  const double independence = 1 - (k / diagonal[0]) * (k / diagonal[1]);
  for (std::size_t i = 0; i < 2; ++i) put(point_mass[i], lane, 1 / diagonal[i]);
  put(coupling, lane, k);
  put(inverse[0], lane, 1 / (diagonal[0] * independence));
  put(inverse[1], lane, -(k / diagonal[0]) / (diagonal[1] * independence));
  put(inverse[2], lane, 1 / (diagonal[1] * independence));
}

void Contacts2d::prepare(std::size_t lane, const ContactSetup& setup) {
  prepare_common(*this, lane, setup);
  const ContactJacobian& jacobian = setup.jacobian;
  const Manifold& manifold = jacobian.manifold;
  const Vec3 tangent = tangent_of(manifold.normal);
  const auto& [first, second] = jacobian.bodies;
  put(normal, lane, manifold.normal);
  for (std::size_t end = 0; end < 2; ++end)
    put(inverse_inertia[end], lane, jacobian.bodies[end]->inverse_inertia * square(setup.radius(end)));
  // The angular part of a row of the Jacobian, for each body, and an entry of J M⁻¹ Jᵀ.
  using Arms = std::array<double, 2>;
  const auto moments = [&](Vec3 position, Vec3 along) {
    return Arms{cross(jacobian.arm(0, position).xy(), along.xy()), cross(jacobian.arm(1, position).xy(), along.xy())};
  };
  const auto inverse_mass = [&](const Arms& one, const Arms& other) {
    return first->inverse_mass + second->inverse_mass + first->inverse_inertia * one[0] * other[0] +
           second->inverse_inertia * one[1] * other[1];
  };
  const auto put_arms = [&](ByEnd& arms, const Arms& row) {
    for (std::size_t end = 0; end < 2; ++end) put(arms[end], lane, row[end] * inverse_radius[end][lane]);
  };

  // A point that is not there is far apart and has no mass.
  std::array<Arms, 2> rows{};
  std::array<double, 2> diagonal{};
  for (int i = 0; i < 2; ++i) {
    const bool exists = i < manifold.count;
    if (exists) rows[i] = moments(manifold.points[i].position, manifold.normal);
    diagonal[i] = exists ? inverse_mass(rows[i], rows[i]) : Aabb::endless;
    put(separation[i], lane, exists ? setup.separation(i) : 1e9);
    reference_separation[i][lane] = separation[i][lane];
    put(growth[i], lane, jacobian.growth[i]);
    put(impulses[i], lane, setup.start.normal_impulses[i]);
    put_arms(normal_arm[i], rows[i]);
  }
  block.set(lane, diagonal, manifold.count == 2 ? inverse_mass(rows[0], rows[1]) : 0);

  const Arms friction_row = moments(jacobian.patch().centre, tangent);
  put_arms(tangent_arm, friction_row);
  put(tangent_mass, lane, 1 / inverse_mass(friction_row, friction_row));
  put(surface_speed, lane, dot(jacobian.surface_velocity, tangent));
  put(impulses[2], lane, dot(setup.start.tangent_impulse, tangent));
  put(impulses[3], lane, rolling_resistance[lane] > 0 ? setup.start.rolling_impulse.z : 0);
}

ContactSolution Contacts2d::solution(std::size_t lane) const {
  const Vec3 axis = vector_in(normal, lane);
  return {axis,
          std::min(separation[0][lane], separation[1][lane]),
          block.point_mass[1][lane] > 0 ? 2 : 1,
          {impulses[0][lane], impulses[1][lane]},
          tangent_of(axis) * impulses[2][lane],
          {0, 0, impulses[3][lane]}};
}

void Contacts3d::prepare(std::size_t lane, const ContactSetup& setup) {
  prepare_common(*this, lane, setup);
  const ContactJacobian& jacobian = setup.jacobian;
  const Manifold& manifold = jacobian.manifold;
  const auto [centre, radius] = jacobian.patch();
  const Pose plane = Pose::facing(centre, manifold.normal);
  put(axes[0], lane, plane.x);
  put(axes[1], lane, plane.y);
  put(axes[2], lane, plane.z);

  Mat3 k;
  double inverse_twist_mass = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    const Body& body = *jacobian.bodies[end];
    const Mat3 tensor = body.inverse_inertia_at(jacobian.poses[end]);
    put(arm[end], lane, jacobian.arm(end, centre));
    put(inverse_inertia[end], lane, tensor * setup.radius(end));
    const Mat3 moments{cross(jacobian.arm(end, centre), plane.z), -plane.y, plane.x};
    k += moments.transposed() * (tensor * moments) + Mat3::diagonal({body.inverse_mass});
    inverse_twist_mass += dot(plane.z, tensor * plane.z) * square(radius);
  }
  put(inverse_mass, lane, k);

  // A point that is not there is far apart and has no mass.
  for (std::size_t pair = 0; pair < 2; ++pair) {
    Diagonal& diagonal = diagonals[pair];
    std::array<Vec3, 2> rows{};
    std::array<double, 2> own{};
    for (std::size_t i = 0; i < 2; ++i) {
      const std::size_t point = 2 * pair + i;
      const bool exists = std::cmp_less(point, manifold.count);
      const Vec3 offset = manifold.points[point].position - centre;
      if (exists) rows[i] = {1, dot(offset, plane.x), dot(offset, plane.y)};
      own[i] = exists ? dot(rows[i], k * rows[i]) : Aabb::endless;
      put(diagonal.x[i], lane, rows[i].y);
      put(diagonal.y[i], lane, rows[i].z);
      put(diagonal.separation[i], lane, exists ? setup.separation(point) : 1e9);
      diagonal.reference_separation[i][lane] = diagonal.separation[i][lane];
      put(impulses[point], lane, setup.start.normal_impulses[point]);
    }
    diagonal.block.set(lane, own, dot(rows[0], k * rows[1]));
  }
  put(growth, lane, std::ranges::max(std::span(jacobian.growth).first(manifold.count)));

  put(patch_radius, lane, radius);
  put(tangent_mass, lane, 1 / std::max(jacobian.inverse_tangent_mass(centre), inverse_twist_mass));
  const Vec3 tangential = plane.vector_to_local(setup.start.tangent_impulse);
  const double most_twist = jacobian.friction() * std::accumulate(setup.start.normal_impulses.begin(),
                                                                  setup.start.normal_impulses.end(), 0.0);
  const double twist = radius > 0 ? std::clamp(setup.start.twist_impulse / radius, -most_twist, most_twist) : 0;
  put(std::span(impulses).subspan(friction_impulses, 3), lane, {tangential.x, tangential.y, twist});
  put(std::span(impulses).subspan(rolling_impulses), lane,
      rolling_resistance[lane] > 0 ? setup.start.rolling_impulse : Vec3{});
}

ContactSolution Contacts3d::solution(std::size_t lane) const {
  const Pose plane{vector_in(arm[1], lane), vector_in(axes[0], lane), vector_in(axes[1], lane),
                   vector_in(axes[2], lane)};
  const Vec3 tangential = vector_in(std::span(impulses).subspan(friction_impulses, 3), lane);
  ContactSolution solution{.normal = plane.z,
                           .separation = Aabb::endless,
                           .tangent_impulse = plane.vector_to_world({tangential.x, tangential.y}),
                           .rolling_impulse = vector_in(std::span(impulses).subspan(rolling_impulses), lane),
                           .twist_impulse = tangential.z * patch_radius[lane]};
  for (std::size_t point = 0; point < Manifold::most_points; ++point) {
    const Diagonal& diagonal = diagonals[point / 2];
    const std::size_t i = point % 2;
    if (point > 0 && diagonal.block.point_mass[i][lane] == 0) break;
    solution.separation = std::min<double>(solution.separation, diagonal.separation[i][lane]);
    solution.normal_impulses[point] = impulses[point][lane];
    solution.arms[point].set(plane.to_world(Vec3{diagonal.x[i][lane], diagonal.y[i][lane]}));
    ++solution.count;
  }
  return solution;
}

/// It is looked at again at half the margin, so that a pair which rests just outside the margin is left alone.
template <std::size_t dimensions>
void SeparatedPairs<dimensions>::prepare(std::size_t lane, const ContactJacobian& jacobian, const Bodies& bodies) {
  const double room = std::min(jacobian.manifold.separation - jacobian.margin() / 2, 1e9);
  put(header.tolerance, lane, jacobian.time == 0 && room > 0 ? room : BatchHeader::stale);
  reference.set(lane, jacobian, bodies);
  put(axis, lane, jacobian.manifold.normal);
}

template <std::size_t dimensions>
double SeparatedPairs<dimensions>::room_after_tick(std::size_t lane, const Bodies& bodies) const
  requires(dimensions == 3)
{
  const auto change = [&](const PoseRow& now, std::size_t first) {
    const auto pixels = [&](std::uint32_t fixed, std::size_t i) {
      return static_cast<std::int32_t>(fixed - reference.values[first + i][lane]) / PoseRow::per_pixel;
    };
    return Vec3{pixels(now.x, 0), pixels(now.y, 1), pixels(now.z, 2)};
  };
  const std::array slots{header.first[lane].slot(), header.second[lane].slot()};
  const PoseRow& a = bodies.poses[slots[0]];
  const PoseRow& b = bodies.poses[slots[1]];
  const Vec3 normal = vector_in(axis, lane);
  double room = header.tolerance[lane] + dot(change({b.x - a.x, b.y - a.y, b.z - a.z}, 0), normal);
  double parting = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    const MotionState& motion = bodies.motions[slots[end]];
    const Vec3 outwards = end == 0 ? -normal : normal;
    // An impact at such a speed may have rewound it farther than the rows can tell.
    if (length(motion.twist.velocity) * tick_seconds > PoseRow::longest_sweep) return 0;
    parting += dot(motion.twist.velocity, outwards) + std::min(dot(motion.acceleration, outwards), 0.0) * tick_seconds;
    room -= length(change(bodies.turn_poses[slots[end]], end == 0 ? 6 : 3)) +
            length(motion.twist.spin) * (motion.radius * bodies.spins[slots[end]].w * tick_seconds);
  }
  return room + std::min(parting, 0.0) * tick_seconds;
}

template struct SeparatedPairs<2>;
template struct SeparatedPairs<3>;

}  // namespace wobble::physics

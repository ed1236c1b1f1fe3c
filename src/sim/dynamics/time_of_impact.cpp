#include "sim/dynamics/time_of_impact.hpp"

#include <algorithm>
#include <cmath>

#include "base/time.hpp"
#include "sim/collision/internal_edges.hpp"

namespace wobble::physics {
namespace {

/// In radians. Over a greater turn, a corner that is not in the manifold may arrive first.
constexpr double trusted_turn = 0.1;

/// Whether any collider hides the contact's `end`. Only scenery and the parts of one body are taken to lie flush.
bool is_hidden_end(const RigidState& state, const ContactJacobian& jacobian, std::size_t end) {
  const Body& body = *jacobian.bodies[end];
  if (body.is_ball || (body.is_dynamic() && body.shape.colliders.size() == 1)) return false;
  const PlacedCollider own = jacobian.placed(end);
  std::array<Vec3, 2> points;
  for (int i = 0; i < jacobian.manifold.count; ++i)
    points[i] = nearest_on_surface(own, jacobian.manifold.points[i].position);

  thread_local std::vector<Proxy> near;
  state.broad_phase.overlap(FloatAabb::around(Aabb{points[0], points[0]}.grown(flush_tolerance)), near);
  return std::ranges::any_of(near, [&](const Proxy& proxy) {
    const ColliderId id{BodyId{proxy.owner}, proxy.index};
    if (proxy.kind != Proxy::Kind::collider || id == jacobian.colliders[end]) return false;
    const Body& other = state.bodies[id.body];
    const bool is_scenery = !other.is_dynamic() && !body.is_dynamic();
    if (&other != &body && !(is_scenery && other.filter.collides_with(jacobian.bodies[1 - end]->filter))) return false;
    const Pose pose = state.bodies.pose(other, jacobian.time);
    const PlacedCollider neighbour{other.shape.colliders[id.index], pose};
    return hides_contact(neighbour, own, jacobian.placed(1 - end), jacobian.manifold.normal * (end == 0 ? 1 : -1),
                         std::span(points).first(jacobian.manifold.count));
  });
}

}  // namespace

Approach::Approach(const ContactJacobian& jacobian, double slowest) {
  const double left = tick_seconds - jacobian.time;
  const double bound = jacobian.closing_bound();
  if (bound <= slowest || jacobian.manifold.separation > bound * left) return;
  threatens = jacobian.manifold.count == 0 || jacobian.turn_rate() * left > trusted_turn;

  const double gain = jacobian.closing_acceleration;
  for (int i = 0; i < jacobian.manifold.count; ++i) {
    const double closing = jacobian.closing_speeds[i];
    const double gap = std::max(jacobian.manifold.points[i].separation, 0.0);
    const double arrival_squared = closing * closing + 2 * gain * gap;
    if (arrival_squared <= slowest * slowest || (closing <= 0 && gain <= 0)) continue;
    // The root of gap = closing t + gain t² / 2, in the form that does not cancel.
    const double arrival = std::sqrt(arrival_squared);
    const double root = closing > 0 ? 2 * gap / (closing + arrival) : (arrival - closing) / gain;
    // A semi-implicit Euler step goes farther than the parabola.
    threatens = threatens || gap < (closing + std::max(gain, 0.0) * left) * left;
    if (root < delay) std::tie(delay, speed, point) = std::tuple(root, arrival, i);
  }
}

bool is_internal(const RigidState& state, const ContactJacobian& jacobian) {
  return jacobian.manifold.count == 0 || is_hidden_end(state, jacobian, 0) || is_hidden_end(state, jacobian, 1);
}

/// Newton's method on the manifold's separations. Colliders are convex, so without a turn it never steps past the
/// impact. With one, a step is no longer than conservative advancement or `trusted_turn` allows.
std::optional<double> time_of_impact(const RigidState& state, ContactJacobian jacobian, double slowest) {
  constexpr int most_steps = 200;
  constexpr double touching = 1e-4;
  // The distance by which it skips along an internal edge, to where the contact may count again.
  double skip = 0.05;
  for (int i = 0; i < most_steps; ++i) {
    const double bound = jacobian.closing_bound();
    const double certain = std::max(jacobian.manifold.separation, 0.0) / bound;
    if (bound <= slowest || jacobian.time + certain > tick_seconds) return {};

    const Approach approach(jacobian, slowest);
    const bool arrives = approach.delay * approach.speed < touching && approach.speed > 0;
    if (arrives && !is_internal(state, jacobian)) return std::min(jacobian.time + approach.delay, tick_seconds);
    const double step = arrives || jacobian.manifold.count == 0
                            ? std::max(certain, (skip *= 2) / bound)
                            : std::min(approach.delay, std::max(certain, trusted_turn / jacobian.turn_rate()));
    if (!(jacobian.time + step <= tick_seconds)) return {};
    jacobian = {state.bodies, jacobian.colliders, jacobian.time + step};
  }
  return jacobian.time;
}

}  // namespace wobble::physics

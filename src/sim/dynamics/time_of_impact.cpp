#include "sim/dynamics/time_of_impact.hpp"

#include <algorithm>
#include <cmath>

#include "base/time.hpp"
#include "sim/collision/ball_cast.hpp"
#include "sim/dynamics/seams.hpp"

namespace wobble::physics {
namespace {

/// In radians. Over a greater turn, a corner that is not in the manifold may arrive first.
constexpr double trusted_turn = 0.1;
/// In px. It is more than the solver's floats are out by, or they could take a hit at the tick's very end for their
/// own.
constexpr double touching = 1e-4;

}  // namespace

Approach::Approach(const ContactJacobian& jacobian, double slowest) {
  const double left = tick_seconds - jacobian.time;
  const double bound = jacobian.closing_bound();
  if (bound <= slowest || jacobian.manifold.separation > bound * left + touching / 2) return;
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
    threatens = threatens || gap < (closing + std::max(gain, 0.0) * left) * left + touching / 2;
    if (root < delay) std::tie(delay, speed, point) = std::tuple(root, arrival, i);
  }
}

/// Newton's method on the manifold's separations. Colliders are convex, so without a turn it never steps past the
/// impact. With one, a step is no longer than conservative advancement or `trusted_turn` allows.
std::optional<double> time_of_impact(const RigidState& state, ContactJacobian jacobian, double slowest) {
  constexpr int most_steps = 200;
  // The distance by which it skips along an internal edge, to where the contact may count again.
  double skip = 0.05;
  for (int i = 0; i < most_steps; ++i) {
    const double bound = jacobian.closing_bound();
    const double certain = std::max(jacobian.manifold.separation - touching / 2, 0.0) / bound;
    if (bound <= slowest || jacobian.time + certain > tick_seconds) return {};

    const Approach approach(jacobian, slowest);
    const bool arrives = approach.delay * approach.speed < touching && approach.speed > 0;
    if (arrives && !is_internal(state, jacobian)) return std::min(jacobian.time + approach.delay, tick_seconds);
    const double step = arrives || jacobian.manifold.count == 0
                            ? std::max(certain, (skip *= 2) / bound)
                            : std::min(approach.delay, std::max(certain, trusted_turn / jacobian.turn_rate()));
    // The tick's end is looked at too, since an impact a hair after it must not be left to a speculative constraint.
    if (jacobian.time == tick_seconds || !(jacobian.time + step <= tick_seconds + touching / slowest)) return {};
    jacobian = {state.bodies, jacobian.colliders, std::min(jacobian.time + step, tick_seconds)};
  }
  return jacobian.time;
}

void stop_at_scenery(RigidState& state, Slot slot) {
  Bodies& bodies = state.bodies;
  MotionState& motion = bodies.motions[slot];
  const Body& body = bodies[motion.id];
  // The centre of a compound may be outside it.
  if (body.shape.colliders.size() != 1) return;
  const Row& travel = bodies.travels[slot];
  const Vec3 start = motion.position - Vec3{travel.x, travel.y, bodies.flat ? 0 : travel.z};
  const double core = body.shape.inner_radius / 2;
  for (const Proxy& proxy : state.broad_phase.cast(start, motion.position, core, Proxy::Kind::collider)) {
    const Body& other = bodies.list[proxy.owner];
    if (other.is_dynamic() || !other.filter.collides_with(body.filter)) continue;
    // In the collider's own coordinates, since it may move too.
    const Collider& collider = other.shape.colliders[proxy.index];
    const Pose later = bodies.pose(other, tick_seconds);
    const Vec3 from = bodies.pose(other).to_local(start);
    const double clearance = distance_to(collider, from);
    if (clearance <= 0) continue;
    BallCast cast(from, later.to_local(motion.position), std::min(core, clearance / 2));
    cast.against({collider, {}});
    if (cast.hit()) motion.position = later.to_world(cast.last_clear_place());
  }
  bodies.refresh_pose(slot);
}

}  // namespace wobble::physics

#include "sim/dynamics/impacts.hpp"

#include <algorithm>
#include <queue>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/dynamics/pairs.hpp"
#include "sim/event.hpp"

namespace wobble::physics {
namespace {

/// The impulses x, none negative, for which K x - wanted is 0 where x is not, and nowhere negative.
/// K is [[own[0], shared], [shared, own[1]]].
std::array<double, 2> solve_block(std::array<double, 2> own, double shared, std::array<double, 2> wanted) {
  const std::array alone{std::max(wanted[0] / own[0], 0.0), std::max(wanted[1] / own[1], 0.0)};
  if (shared * alone[0] >= wanted[1]) return {alone[0], 0};
  if (shared * alone[1] >= wanted[0]) return {0, alone[1]};
  const double determinant = own[0] * own[1] - shared * shared;
  if (determinant < 1e-9 * own[0] * own[1]) return {alone[0] / 2, alone[1] / 2};  // the points coincide
  return {(own[1] * wanted[0] - shared * wanted[1]) / determinant,
          (own[0] * wanted[1] - shared * wanted[0]) / determinant};
}

/// Newton's restitution and then Coulomb's friction, on the Jacobian's twists. Both points of a flat side take the blow
/// together, or a box that lands flat would leave spinning.
void rebound(ContactJacobian& jacobian, int point) {
  Manifold& manifold = jacobian.manifold;
  const double restitution = 1 + jacobian.bounce();
  std::array<double, 2> impulses{};
  constexpr double level = 0.01;
  if (manifold.count == 2 &&
      manifold.points[1 - point].separation <= std::max(manifold.points[point].separation, 0.0) + level) {
    impulses = solve_block({jacobian.inverse_normal_mass(0, 0), jacobian.inverse_normal_mass(1, 1)},
                           jacobian.inverse_normal_mass(0, 1),
                           {restitution * jacobian.closing_speeds[0], restitution * jacobian.closing_speeds[1]});
  } else {
    impulses[0] =
        restitution * std::max(jacobian.closing_speeds[point], 0.0) / jacobian.inverse_normal_mass(point, point);
    manifold.points[0] = manifold.points[point];
    manifold.count = 1;
  }
  for (int i = 0; i < manifold.count; ++i)
    jacobian.apply_impulse(manifold.points[i].position, manifold.normal * impulses[i]);

  const Vec3 velocity = jacobian.velocity(jacobian.middle());
  const Vec3 slip = velocity - manifold.normal * dot(velocity, manifold.normal);
  jacobian.apply_impulse(jacobian.middle(), limited(slip / -jacobian.inverse_tangent_mass(),
                                                    jacobian.friction() * (impulses[0] + impulses[1])));
}

/// An event-driven simulation of the tick. A prediction is void once either of its bodies has been struck again.
class ImpactQueue {
 public:
  ImpactQueue(RigidState& state, std::vector<ContactId>& changed, std::vector<Impact>& impacts)
      : state_(state), slowest_(slowest_hit(state.gravity)), changed_(changed), impacts_(impacts) {}

  std::vector<BodyId> run() {
    for (const ContactId id : std::exchange(changed_, {})) predict(id);
    while (!queue_.empty()) {
      const Prediction next = queue_.top();
      queue_.pop();
      if (next.impacts == impacts_of(next.colliders)) play(next);
    }
    return std::move(struck_);
  }

 private:
  struct Prediction {
    double time = 0;
    ColliderPair colliders;
    ContactId contact = ContactId::none;
    std::array<std::uint32_t, 2> impacts{};

    bool operator>(const Prediction& other) const {
      return std::tie(time, colliders) > std::tie(other.time, other.colliders);
    }
  };

  std::array<std::uint32_t, 2> impacts_of(const ColliderPair& pair) const {
    return {state_.bodies[pair[0].body].impacts, state_.bodies[pair[1].body].impacts};
  }

  void predict(ContactId id) {
    const Contact& contact = state_.contacts[id];
    const auto [first, second] = contact.colliders;
    const double time = std::max(state_.bodies[first.body].impact_time, state_.bodies[second.body].impact_time);
    const ContactJacobian jacobian(state_.bodies, contact.colliders, time);
    const double closest = jacobian.manifold.separation - std::max(jacobian.closing_bound(), 0.0) * tick_seconds;
    if (!is_constraint(contact.kind) && closest > jacobian.margin()) return mark_stale(state_, contact);

    changed_.push_back(id);
    if (!Approach(jacobian, slowest_).threatens) return;
    if (const auto when = time_of_impact(state_, jacobian, slowest_))
      queue_.push({*when, contact.colliders, id, impacts_of(contact.colliders)});
  }

  void play(const Prediction& prediction) {
    ContactJacobian jacobian(state_.bodies, prediction.colliders, prediction.time);
    const auto depth = [&](int point) {
      return jacobian.closing_speeds[point] > slowest_ / 2 ? jacobian.manifold.points[point].separation : Aabb::endless;
    };
    const int point = jacobian.manifold.count == 2 && depth(1) < depth(0) ? 1 : 0;
    // A search that gave up is an impact without an impulse, from which the next one starts.
    const bool touches = jacobian.manifold.count > 0 && depth(point) < jacobian.margin();
    if (touches) {
      impacts_.push_back({{prediction.colliders[0].body, prediction.colliders[1].body},
                          prediction.time,
                          jacobian.manifold.points[point].position,
                          jacobian.manifold.normal,
                          jacobian.closing_speeds[point]});
    }
    if (std::ranges::max(prediction.impacts) >= impact_allowance(state_, jacobian)) return;
    if (touches) rebound(jacobian, point);

    const std::span ends = std::span(prediction.colliders).subspan(jacobian.grounded() ? 1 : 0);
    for (const ColliderId& end : ends)
      strike(end.body, jacobian.twists[&end - prediction.colliders.data()], prediction.time);
    for (const ColliderId& end : ends) extend_pairs(state_, end.body);
    for (const ColliderId& end : ends) {
      for (const auto [contact, other] : state_.bodies[end.body].edges) {
        if (&end == ends.data() || other != ends.front().body) predict(contact);
      }
    }
    // Thousands of impacts would list the same few contacts again and again.
    if (changed_.size() > 2 * distinct_ + 1000) {
      std::ranges::sort(changed_);
      changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
      distinct_ = changed_.size();
    }
  }

  void strike(BodyId id, const Twist& twist, double time) {
    Body& body = state_.bodies[id];
    wake(state_, id);
    state_.bodies.change_twist(body, twist, time);
    body.impact_time = time;
    if (body.impacts++ == 0) struck_.push_back(id);
  }

  RigidState& state_;
  double slowest_;
  std::vector<ContactId>& changed_;
  std::size_t distinct_ = 0;
  std::vector<Impact>& impacts_;
  std::vector<BodyId> struck_;
  std::priority_queue<Prediction, std::vector<Prediction>, std::greater<>> queue_;
};

}  // namespace

Impact expected_impact(const ContactJacobian& jacobian, const Approach& approach) {
  const Vec3 position = jacobian.manifold.points[approach.point].position;
  return {{jacobian.colliders[0].body, jacobian.colliders[1].body},
          jacobian.time + approach.delay,
          position + jacobian.twists[1].velocity * approach.delay,
          jacobian.manifold.normal,
          approach.speed};
}

bool can_strike(const RigidState& state, const Contact& contact, const ContactJacobian& jacobian) {
  if (!is_constraint(contact.kind) || jacobian.bodies[0]->impacts + jacobian.bodies[1]->impacts > 0) return true;
  const ContactSolution solution = solution_of(state, contact);
  const double weakest = std::min(solution.normal_impulses[0], solution.normal_impulses[solution.count - 1]);
  return weakest * (jacobian.bodies[0]->inverse_mass + jacobian.bodies[1]->inverse_mass) <= least_press;
}

std::uint32_t impact_allowance(const RigidState& state, const ContactJacobian& jacobian) {
  std::size_t bodies = 2;
  std::size_t contacts = 2;
  double thinnest = Aabb::endless;
  for (const Body* body : std::span(jacobian.bodies).subspan(jacobian.grounded() ? 1 : 0)) {
    bodies = std::max(bodies, state.islands[body->island].bodies.size());
    contacts = std::max(contacts, body->edges.size());
    thinnest = std::min(thinnest, body->shape.inner_radius);
  }
  // Each impact predicts all of a body's contacts again.
  const std::size_t most = 32'768 / contacts;
  const bool could_tunnel = jacobian.closing_bound() * tick_seconds > thinnest / 2;
  const bool bounces = jacobian.bounce() > 0;
  const std::size_t least = could_tunnel ? (jacobian.grounded() ? std::max<std::size_t>(most, 8) : 8) : bounces ? 2 : 0;
  // The solver stops what does not bounce nearly as well, so that gives up sooner as an island grows.
  const std::size_t worthwhile = 65'536 / bodies / bodies / (bounces ? 1 : bodies * bodies);
  return static_cast<std::uint32_t>(std::max(least, std::min(most, worthwhile)));
}

std::vector<BodyId> play_impacts(RigidState& state, std::vector<ContactId>& contacts, std::vector<Impact>& impacts) {
  return ImpactQueue(state, contacts, impacts).run();
}

}  // namespace wobble::physics

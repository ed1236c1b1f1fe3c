#include "sim/dynamics/impacts.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

#include "base/time.hpp"
#include "sim/dynamics/constraint_graph.hpp"
#include "sim/dynamics/constraints/kernels.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/dynamics/pairs.hpp"
#include "sim/dynamics/restitution.hpp"
#include "sim/dynamics/seams.hpp"
#include "sim/event.hpp"

namespace wobble::physics {
namespace {

/// Leaves in the manifold only the points that are no farther apart than this. Returns whether there are any.
bool keep_touching(ContactJacobian& jacobian, double gap) {
  Manifold& manifold = jacobian.manifold;
  int kept = 0;
  for (int i = 0; i < manifold.count; ++i) {
    if (manifold.points[i].separation > gap) continue;
    manifold.points[kept] = manifold.points[i];
    jacobian.growth[kept] = jacobian.growth[i];
    jacobian.closing_speeds[kept++] = jacobian.closing_speeds[i];
  }
  manifold.count = kept;
  return kept > 0;
}

/// In 3D, where a manifold is dear: whether a pair's last separating axis will still do at the end of the tick.
bool stays_apart(const RigidState& state, const Contact& contact) {
  if (contact.kind != ContactKind::separated) return false;
  const auto& pairs = std::get<LaneList<SeparatedPairs<3>>>(state.separated);
  return pairs.batch_of(contact.lane).room_after_tick(contact.lane % batch_width, state.bodies) > 0;
}

/// Whether a ball meets two sides of one curve, as in a ring. Solved together, two contacts that are so much alike
/// converge slowly, and would leave it with more energy than it had.
bool are_nearly_one(const ContactJacobian& a, const ContactJacobian& b) {
  return a.bodies == b.bodies && (a.bodies[0]->is_ball || a.bodies[1]->is_ball) &&
         dot(a.manifold.normal, b.manifold.normal) > 0.98;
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
    if (!state_.bodies.flat && stays_apart(state_, contact)) return;
    const auto [first, second] = contact.colliders;
    const double time = std::max(state_.bodies[first.body].impact_time, state_.bodies[second.body].impact_time);
    const ContactJacobian jacobian(state_.bodies, contact.colliders, time);
    const double closest = jacobian.manifold.separation - std::max(jacobian.closing_bound(), 0.0) * tick_seconds;
    if (!is_constraint(contact.kind) && closest > jacobian.margin()) return mark_stale(state_, contact);

    changed_.push_back(id);
    if (!Approach(jacobian, slowest_).threatens) return;
    if (const auto when = time_of_impact(state_, jacobian, slowest_))
      queue_.push(latest_[id] = {*when, contact.colliders, id, impacts_of(contact.colliders)});
  }

  /// The point that arrives, if one does. A search that gave up is an impact without one, from which the next starts.
  std::optional<int> arriving_point(const ContactJacobian& jacobian) const {
    const auto depth = [&](int point) {
      return jacobian.closing_speeds[point] > slowest_ / 2 ? jacobian.manifold.points[point].separation : Aabb::endless;
    };
    int point = 0;
    for (int i = 1; i < jacobian.manifold.count; ++i) point = depth(i) < depth(point) ? i : point;
    if (jacobian.manifold.count > 0 && depth(point) < jacobian.margin()) return point;
    return {};
  }

  void report(const ContactJacobian& jacobian, int point, double speed) {
    impacts_.push_back({{jacobian.colliders[0].body, jacobian.colliders[1].body},
                        jacobian.time,
                        jacobian.manifold.points[point].position,
                        jacobian.manifold.normal,
                        speed});
  }

  /// Whether a contact takes part in a blow on one of its bodies. One after the other, two feet would set a table
  /// spinning. Contacts at rest join only a blow that does not bounce, because one that does travels on from body to
  /// body.
  bool may_join(ContactId id, double time, bool bounces) const {
    if (!bounces && is_constraint(state_.contacts[id].kind)) return true;
    const auto found = latest_.find(id);
    return found != latest_.end() && found->second.impacts == impacts_of(found->second.colliders) &&
           (found->second.time - time) * slowest_ < simultaneous_gap;
  }

  /// Adds to `blow_` the contacts that touch at the same time as its first, and are joined to it.
  void gather_blow() {
    constexpr std::size_t most = 16;
    const double time = blow_.front().time;
    const bool bounces = blow_.front().bounce() > 0;
    std::vector<ContactId> joining;
    for (std::size_t next = 0; next < blow_.size(); ++next) {
      joining.clear();
      for (const Body* body : std::span(blow_[next].bodies).subspan(blow_[next].grounded() ? 1 : 0)) {
        for (const ContactEdge& edge : body->edges) {
          const bool is_in =
              std::ranges::count(blow_, state_.contacts[edge.contact].colliders, &ContactJacobian::colliders) > 0;
          if (!is_in && may_join(edge.contact, time, bounces)) joining.push_back(edge.contact);
        }
      }
      sort_by_colliders(state_, joining);
      for (const ContactId id : joining) {
        if (blow_.size() == most) return;
        ContactJacobian other(state_.bodies, state_.contacts[id].colliders, time);
        if (other.bounce() != blow_.front().bounce() || is_internal(state_, other) ||
            !keep_touching(other, simultaneous_gap) || (bounces && are_nearly_one(other, blow_.front())))
          continue;
        blow_.push_back(other);
      }
    }
  }

  /// Lists in `joints_` the nearest joints that the blow goes on through. Springs and gels are too soft for that.
  void gather_joints() {
    constexpr std::size_t most = 32;
    std::vector<JointId> taken;
    const auto take_joints_of = [&](std::array<const Body*, 2> bodies) {
      for (const Body* body : bodies) {
        for (const JointId id : body->joints) {
          const Joint& joint = state_[id];
          const auto is_gel = [&](BodyId end) {
            return state_.bodies[end].is_dynamic() && state_.bodies[end].proxies.empty();
          };
          if (!body->is_dynamic() || taken.size() == most || joint.settings.frequency > 0 ||
              std::ranges::any_of(joint.bodies, is_gel) || std::ranges::count(taken, id) > 0)
            continue;
          taken.push_back(id);
          joints_.emplace_back(state_.bodies, joint, blow_.front().time);
        }
      }
    };
    for (const ContactJacobian& contact : blow_) take_joints_of(contact.bodies);
    for (std::size_t next = 0; next < taken.size(); ++next) take_joints_of(joints_[next].bodies);
  }

  void play(const Prediction& prediction) {
    joints_.clear();
    blow_.assign(1, {state_.bodies, prediction.colliders, prediction.time});
    const std::optional<int> point = arriving_point(blow_.front());
    const double speed = point ? blow_.front().closing_speeds[*point] : 0;
    if (point) report(blow_.front(), *point, speed);
    if (std::ranges::max(prediction.impacts) >= impact_allowance(state_, blow_.front())) return;
    if (point) {
      keep_touching(blow_.front(), std::max(blow_.front().manifold.points[*point].separation, 0.0) + simultaneous_gap);
      gather_blow();
      gather_joints();
      const std::span<const double> impulses = rebound(blow_, joints_, blow_.front().bounce());
      // A contact that passes the blow on is hit too.
      for (std::size_t i = 1; i < blow_.size(); ++i) {
        const double felt = std::min(impulses[i] * blow_[i].inverse_normal_mass(0, 0), speed);
        if (felt > slowest_) report(blow_[i], 0, felt);
      }
    }

    ends_.clear();
    const auto strike_ends = [&](const auto& constraint) {
      for (std::size_t end = 0; end < 2; ++end) {
        const BodyId id = state_.bodies.motions[constraint.bodies[end]->slot].id;
        if (constraint.bodies[end]->is_dynamic() && std::ranges::count(ends_, id) == 0)
          strike(ends_.emplace_back(id), constraint.twists[end], prediction.time);
      }
    };
    std::ranges::for_each(blow_, strike_ends);
    std::ranges::for_each(joints_, strike_ends);
    for (const BodyId id : ends_) extend_pairs(state_, id);
    for (auto id = ends_.begin(); id != ends_.end(); ++id) {
      for (const auto [contact, other] : state_.bodies[*id].edges) {
        if (std::find(ends_.begin(), id, other) == id) predict(contact);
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
  std::unordered_map<ContactId, Prediction> latest_;
  /// The contacts, joints and dynamic bodies of the impact that is being played.
  std::vector<ContactJacobian> blow_;
  std::vector<JointJacobian> joints_;
  std::vector<BodyId> ends_;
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
  const double weakest = std::ranges::min(std::span(solution.normal_impulses).first(solution.count));
  return weakest * (jacobian.bodies[0]->inverse_mass + jacobian.bodies[1]->inverse_mass) <= least_press;
}

std::uint32_t impact_allowance(const RigidState& state, const ContactJacobian& jacobian) {
  std::size_t bodies = 2;
  double thinnest = Aabb::endless;
  double lightest = Aabb::endless;
  double heaviest = 0;
  for (const Body* body : std::span(jacobian.bodies).subspan(jacobian.grounded() ? 1 : 0)) {
    const Island& island = state.islands[body->island];
    bodies = std::max(bodies, island.bodies.size());
    lightest = std::min(lightest, island.lightest);
    heaviest = std::max(heaviest, island.heaviest);
    thinnest = std::min(thinnest, body->shape.inner_radius);
  }
  const double bounce = jacobian.bounce();
  // The solver stops what does not bounce nearly as well, so that gives up sooner as an island grows.
  std::size_t allowance = 65'536 / bodies / bodies / (bounce > 0 ? 1 : bodies * bodies);
  // It does so best between like masses, and polyhedra would rattle at many times the cost of anything else.
  const bool has_polyhedron =
      !jacobian.flat && !(jacobian.bodies[1]->is_ball && (jacobian.grounded() || jacobian.bodies[0]->is_ball));
  if (bounce == 0 && has_polyhedron && bodies > 2 && heaviest < 8 * lightest) allowance = 0;
  // What the solver takes is inelastic, and the bouncier the bodies, the more that shows.
  if (bounce > 0) allowance = std::max(allowance, static_cast<std::size_t>(2 / std::max(1 - bounce, 1.0 / 16)));
  if (jacobian.closing_bound() * tick_seconds > thinnest / 2)
    allowance = std::max<std::size_t>(allowance, jacobian.grounded() ? 1024 : 8);
  return static_cast<std::uint32_t>(allowance);
}

std::vector<BodyId> play_impacts(RigidState& state, std::vector<ContactId>& contacts, std::vector<Impact>& impacts) {
  return ImpactQueue(state, contacts, impacts).run();
}

}  // namespace wobble::physics

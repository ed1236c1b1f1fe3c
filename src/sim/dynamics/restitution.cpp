#include "sim/dynamics/restitution.hpp"

#include <algorithm>
#include <numeric>

#include "base/time.hpp"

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

struct Impulses {
  std::array<double, Manifold::most_points> normal_impulses{};
  Vec3 tangent_impulse;

  double load() const { return std::accumulate(normal_impulses.begin(), normal_impulses.end(), 0.0); }
};

/// Solves the point `first` and the next, if there is one. Returns the change of speed.
double solve_normal(ContactJacobian& contact, double bounce, int first, Impulses& sum) {
  const Manifold& manifold = contact.manifold;
  const std::span impulses = std::span(sum.normal_impulses).subspan(first, 2);
  const int last = std::min(manifold.count - 1, first + 1);
  const std::array own{contact.inverse_normal_mass(first, first), contact.inverse_normal_mass(last, last)};
  const double shared = last > first ? contact.inverse_normal_mass(first, last) : 0;
  std::array<double, 2> wanted{};
  for (int point = first, i = 0; point <= last; ++point, ++i) {
    const double closing =
        contact.growth[point] - dot(contact.velocity(manifold.points[point].position), manifold.normal);
    wanted[i] = closing + bounce * contact.closing_speeds[point] + own[i] * impulses[i] + shared * impulses[1 - i];
  }
  const std::array<double, 2> solved = solve_block(own, shared, wanted);
  double change = 0;
  for (int point = first, i = 0; point <= last; ++point, ++i) {
    const double added = solved[i] - std::exchange(impulses[i], solved[i]);
    contact.apply_impulse(manifold.points[point].position, manifold.normal * added);
    change += std::abs(added) * own[i];
  }
  return change;
}

double solve_friction(ContactJacobian& contact, Impulses& sum) {
  const Vec3 centre = contact.patch().centre;
  const Vec3 velocity = contact.velocity(centre);
  const Vec3 slip = velocity - contact.manifold.normal * dot(velocity, contact.manifold.normal);
  const double inverse_mass = contact.inverse_tangent_mass(centre);
  const double most = contact.friction() * sum.load();
  const Vec3 before = std::exchange(sum.tangent_impulse, limited(sum.tangent_impulse - slip / inverse_mass, most));
  contact.apply_impulse(centre, sum.tangent_impulse - before);
  return length(sum.tangent_impulse - before) * inverse_mass;
}

/// Projected Gauss-Seidel. A heavy body on a light one needs rounds in proportion to their ratio, and a joint to the
/// world is as an endless mass.
template <class Solve>
void iterate(std::span<ContactJacobian> contacts, std::span<JointJacobian> joints, const Solve& solve) {
  constexpr double converged = 1e-3;
  const auto for_each_end = [&](const auto& visit) {
    for (std::size_t end = 0; end < 2; ++end) {
      for (ContactJacobian& contact : contacts) visit(contact.bodies[end], contact.twists[end]);
      for (JointJacobian& joint : joints) visit(joint.bodies[end], joint.twists[end]);
    }
  };
  const auto share_twists = [&](const auto& solved) {
    for_each_end([&](const Body* body, Twist& twist) {
      if (body == solved.bodies[0] || body == solved.bodies[1]) twist = solved.twists[body == solved.bodies[0] ? 0 : 1];
    });
  };
  double lightest = Aabb::endless;
  double heaviest = 0;
  for_each_end([&](const Body* body, const Twist& /*twist*/) {
    if (!body->is_dynamic()) return;
    lightest = std::min(lightest, body->mass);
    heaviest = std::max(heaviest, body->mass);
  });
  const auto rounds = static_cast<int>(joints.empty() ? std::min(16 * heaviest / lightest, 4000.0)
                                                      : 4000.0 / static_cast<double>(joints.size()));
  const bool is_exact_at_once = contacts.size() == 1 && joints.empty() && contacts.front().flat;
  for (int round = 0; round < rounds; ++round) {
    double change = 0;
    for (JointJacobian& joint : joints) {
      change = std::max(change, joint.solve(Phase::relax, tick_seconds));
      share_twists(joint);
    }
    // Contacts have the last word, or a joint that is at odds with one would have it struck again and again.
    for (std::size_t i = 0; i < contacts.size(); ++i) {
      change = std::max(change, solve(i));
      share_twists(contacts[i]);
    }
    if (is_exact_at_once || !(change > converged)) return;
  }
}

}  // namespace

std::span<const double> rebound(std::span<ContactJacobian> contacts, std::span<JointJacobian> joints, double bounce) {
  thread_local std::vector<Impulses> sums;
  sums.assign(contacts.size(), {});
  iterate(contacts, joints, [&](std::size_t i) {
    double change = 0;
    for (int first = 0; first < contacts[i].manifold.count; first += 2)
      change += solve_normal(contacts[i], bounce, first, sums[i]);
    return change;
  });
  iterate(contacts, joints, [&](std::size_t i) { return solve_friction(contacts[i], sums[i]); });
  thread_local std::vector<double> totals;
  totals.clear();
  for (const Impulses& sum : sums) totals.push_back(sum.load());
  return totals;
}

}  // namespace wobble::physics

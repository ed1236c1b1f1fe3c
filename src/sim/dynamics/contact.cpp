#include "sim/dynamics/contact.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/dynamics/softness.hpp"

namespace wobble::physics {
namespace {

/// In px/s.
constexpr double wildest_warm_start = 1e6;

const Collider& piece_of(PieceId id, const Bodies& bodies) { return bodies[id.body].solid.pieces[id.index]; }

/// Lets `work` change the speeds of a contact's bodies. It returns whether it has.
template <class Work>
void with_speeds(const Contact& contact, Bodies& bodies, const Work& work) {
  Lever::Speeds speeds{bodies.row_speeds(contact.slots[0]), bodies.row_speeds(contact.slots[1])};
  if (!work(speeds)) return;
  for (std::size_t end = 0; end < 2; ++end) {
    if (bodies.is_free(contact.slots[end])) bodies.set_row_speeds(contact.slots[end], speeds[end]);
  }
}

void twist(const Contact& contact, Lever::Speeds& speeds, Vec3 impulse) {
  speeds[0].spin -= impulse * contact.points[0].lever.ends[0].inverse_inertia;
  speeds[1].spin += impulse * contact.points[0].lever.ends[1].inverse_inertia;
}

/// The impulses x, none negative, for which K x - wanted is 0 where x is not, and nowhere negative.
/// K is [[own[0], shared], [shared, own[1]]].
std::array<double, 2> solve_pair(std::array<double, 2> own, double shared, std::array<double, 2> wanted) {
  const std::array alone{std::max(wanted[0] / own[0], 0.0), std::max(wanted[1] / own[1], 0.0)};
  if (shared * alone[0] >= wanted[1]) return {alone[0], 0};
  if (shared * alone[1] >= wanted[0]) return {0, alone[1]};
  const double determinant = own[0] * own[1] - shared * shared;
  if (determinant < 1e-9 * own[0] * own[1]) return {alone[0] / 2, alone[1] / 2};  // the points coincide
  return {(own[1] * wanted[0] - shared * wanted[1]) / determinant,
          (own[0] * wanted[1] - shared * wanted[0]) / determinant};
}

void resist_rolling(Contact& contact, const Bodies& bodies, Lever::Speeds& speeds) {
  const Body& ball = bodies[contact.pieces.second.body];
  const auto& ends = contact.points[0].lever.ends;
  const double inverse_inertia = ends[0].inverse_inertia + ends[1].inverse_inertia;
  if (ball.rolling_friction == 0 || inverse_inertia == 0) return;
  const Vec3 roll = limited(contact.roll - (speeds[1].spin - speeds[0].spin) / inverse_inertia,
                            ball.rolling_friction * ball.reach * contact.points[0].push);
  twist(contact, speeds, roll - contact.roll);
  contact.roll = roll;
}

}  // namespace

PiecePair PiecePair::of(PieceId a, PieceId b, const Bodies& bodies) {
  const auto rank = [&](PieceId id) { return std::pair(std::holds_alternative<BallShape>(piece_of(id, bodies)), id); };
  return rank(a) < rank(b) ? PiecePair{a, b} : PiecePair{b, a};
}

Manifold PiecePair::manifold(const Bodies& bodies, double later) const {
  const Collider& piece = piece_of(first, bodies);
  const Body& other = bodies[second.body];
  if (std::holds_alternative<HalfSpace>(piece) && (other.outside >> first.index & 1) != 0) return {};
  const std::array poses{bodies.pose(bodies[first.body].slot, later), bodies.pose(other.slot, later)};
  Manifold manifold = collide(piece, poses[0], piece_of(second, bodies), poses[1]);
  for (std::size_t end = 0; end < 2; ++end) {
    const PieceId id = end == 0 ? first : second;
    if (bodies[id.body].next_pieces.empty()) continue;
    for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
      const double swell = bodies[id.body].swell(id.index, poses[end].to_local(point.position));
      point.swell += swell;
      point.separation -= swell * later;
    }
  }
  return manifold;
}

Lever::Lever(const Bodies& bodies, const std::array<Slot, 2>& slots, const Manifold::Point& point, Vec3 along)
    : normal(along), surface_velocity(along * -point.swell) {
  // One sliding mass serves every direction: in 2D there is only one, and in 3D only spheres are free.
  double sliding_give = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    End& end = ends[i];
    end.arm = point.position - bodies.courses[slots[i]].position;
    if (const Body& body = bodies.at(slots[i]); body.tread != 0) {
      const double side = i == 0 ? -1 : 1;
      surface_velocity += body.tread_velocity(bodies.pose(slots[i]), normal * -side) * side;
    }
    if (!bodies.is_free(slots[i])) continue;
    end.inverse_mass = bodies.inverse_mass(slots[i]);
    end.inverse_inertia = bodies.inverse_inertia(slots[i]);
    const Vec3 aside = cross(end.arm, normal);
    normal_give += end.inverse_mass + end.inverse_inertia * dot(aside, aside);
    sliding_give += end.inverse_mass + end.inverse_inertia * square(dot(end.arm, normal));
  }
  sliding_mass = 1 / sliding_give;
}

void Lever::rub(Speeds& speeds, Vec3& grip, double most) const {
  const Vec3 relative = velocity(speeds);
  const Vec3 wanted = limited(grip - (relative - normal * dot(relative, normal)) * sliding_mass, most);
  kick(speeds, wanted - grip);
  grip = wanted;
}

double Contact::correct_push(std::span<Point> points, const std::array<Goal, 2>& goals, Lever::Speeds& speeds) {
  double shared = 0;  // the speed that an impulse at one point gives the other
  for (std::size_t end = 0; points.size() == 2 && end < 2; ++end) {
    const Lever::End& one = points[0].lever.ends[end];
    const Vec3 normal = points[0].lever.normal;
    shared += one.inverse_mass +
              one.inverse_inertia * dot(cross(one.arm, normal), cross(points[1].lever.ends[end].arm, normal));
  }
  std::array<double, 2> own{1, 1};
  std::array<double, 2> wanted{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Lever& lever = points[i].lever;
    const double given = points[i].push * lever.normal_give + points[points.size() - 1 - i].push * shared;
    wanted[i] = given - dot(lever.velocity(speeds), lever.normal) - goals[i].allowance;
    own[i] = lever.normal_give / goals[i].scale;
  }

  const auto pushes =
      points.size() == 2 ? solve_pair(own, shared, wanted) : std::array{std::max(wanted[0] / own[0], 0.0), 0.0};
  double change = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double more = pushes[i] - std::exchange(points[i].push, pushes[i]);
    points[i].lever.kick(speeds, points[i].lever.normal * more);
    change = std::max(change, std::abs(more) * points[i].lever.normal_give);
  }
  return change;
}

void Contact::update(const Bodies& bodies) {
  const int count_before = manifold.count;
  manifold = pieces.manifold(bodies);
  if (manifold.count != count_before) {
    const double share = manifold.count > 0 ? 1.0 / manifold.count : 0;
    points[0] = {(points[0].push + points[1].push) * share, (points[0].grip + points[1].grip) * share};
    points[1] = manifold.count == 2 ? points[0] : Point{};
    if (manifold.count == 0) roll = {};
  }
  for (int i = 0; i < manifold.count; ++i) {
    points[i].lever = Lever(bodies, slots, manifold.points[i], manifold.normal);
    // The impulse that stopped an absurd speed is no guess for the next tick: its error alone would breach a wall.
    if (points[i].push * points[i].lever.normal_give > wildest_warm_start) points[i] = {.lever = points[i].lever};
  }
}

void warm_start(std::span<Contact> contacts, Bodies& bodies) {
  for (Contact& contact : contacts) {
    contact.idle = !contact.pressing();
    for (Manifold::Point& point : contact.manifold.points) point.separation += contact.leeway;
    contact.leeway = 0;
    if (contact.idle) continue;
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      const Vec3 normal = contact.manifold.normal;
      for (Contact::Point& point : contact.active_points()) {
        point.grip -= normal * dot(point.grip, normal);
        point.lever.kick(speeds, normal * point.push + point.grip);
      }
      twist(contact, speeds, contact.roll);
      return true;
    });
  }
}

double push_apart(std::span<Contact> contacts, Bodies& bodies) {
  double change = 0;
  for (Contact& contact : contacts) {
    const Softness& softness = contact.manifold.count == 2 ? side_softness : contact_softness;
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      const auto goal = [&](const Manifold::Point& point) -> Contact::Goal {
        if (point.separation > 0) return {point.separation * ticks_per_second};
        return {std::max(point.separation * softness.rate, -Softness::fastest_push), softness.mass_scale};
      };
      const auto& [first, second] = contact.manifold.points;
      change = std::max(change, Contact::correct_push(contact.active_points(), {goal(first), goal(second)}, speeds));
      contact.idle = contact.idle && !contact.pressing();
      return !contact.idle;
    });
  }
  return change;
}

double relax(std::span<Contact> contacts, Bodies& bodies) {
  double change = 0;
  for (Contact& contact : contacts) {
    if (contact.idle) continue;
    const double friction =
        std::min(bodies[contact.pieces.first.body].friction, bodies[contact.pieces.second.body].friction);
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      // A point that has pushed has closed its separation.
      const auto goal = [&](std::size_t i) -> Contact::Goal {
        return {contact.points[i].push > 0 ? 0 : std::max(contact.manifold.points[i].separation, 0.0) * ticks_per_second};
      };
      change = std::max(change, Contact::correct_push(contact.active_points(), {goal(0), goal(1)}, speeds));
      resist_rolling(contact, bodies, speeds);
      for (Contact::Point& point : contact.active_points()) {
        point.lever.rub(speeds, point.grip, friction * point.push);
      }
      return true;
    });
  }
  return change;
}

}  // namespace wobble::physics

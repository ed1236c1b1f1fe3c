#include "sim/contact.hpp"

#include <algorithm>

#include "sim/softness.hpp"

namespace wobble::physics {
namespace {

const Piece& piece_of(PieceId id, const Bodies& bodies) { return bodies[id.body].solid.pieces[id.index]; }

Vec3 limited(Vec3 v, double most) {
  const double squared = dot(v, v);
  return squared > most * most ? v * (most / std::sqrt(squared)) : v;
}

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

/// Corrects the impulse along the normal so that the points part at `-allowance` or faster.
void correct_push(Contact::Point& point, Lever::Speeds& speeds, double allowance, double scale) {
  const Lever& lever = point.lever;
  const double push =
      scale * std::max(point.push - lever.normal_mass * (dot(lever.velocity(speeds), lever.normal) + allowance), 0.0);
  lever.kick(speeds, lever.normal * (push - point.push));
  point.push = push;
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
  const Piece& piece = piece_of(first, bodies);
  const Body& other = bodies[second.body];
  if (std::holds_alternative<Wall>(piece) && (other.outside >> first.index & 1) != 0) return {};
  return collide(piece, bodies.pose(bodies[first.body].slot, later), piece_of(second, bodies),
                 bodies.pose(other.slot, later));
}

Lever::Lever(const Bodies& bodies, const std::array<Slot, 2>& slots, Vec3 point, Vec3 along) : normal(along) {
  // One sliding mass serves every direction: in 2D there is only one, and in 3D only spheres are free.
  double normal_give = 0;
  double sliding_give = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    End& end = ends[i];
    end.arm = point - bodies.courses[slots[i]].position;
    if (!bodies.is_free(slots[i])) continue;
    end.inverse_mass = bodies.inverse_mass(slots[i]);
    end.inverse_inertia = bodies.inverse_inertia(slots[i]);
    const Vec3 aside = cross(end.arm, normal);
    normal_give += end.inverse_mass + end.inverse_inertia * dot(aside, aside);
    sliding_give += end.inverse_mass + end.inverse_inertia * square(dot(end.arm, normal));
  }
  normal_mass = 1 / normal_give;
  sliding_mass = 1 / sliding_give;
}

void Lever::rub(Speeds& speeds, Vec3& grip, double most) const {
  const Vec3 relative = velocity(speeds);
  const Vec3 wanted = limited(grip - (relative - normal * dot(relative, normal)) * sliding_mass, most);
  kick(speeds, wanted - grip);
  grip = wanted;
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
  for (int i = 0; i < manifold.count; ++i)
    points[i].lever = Lever(bodies, slots, manifold.points[i].position, manifold.normal);
}

void warm_start(std::span<Contact> contacts, Bodies& bodies) {
  for (Contact& contact : contacts) {
    if (!contact.pressing()) continue;
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      const Vec3 normal = contact.manifold.normal;
      for (Contact::Point& point : std::span(contact.points).first(contact.manifold.count)) {
        point.grip -= normal * dot(point.grip, normal);
        point.lever.kick(speeds, normal * point.push + point.grip);
      }
      twist(contact, speeds, contact.roll);
      return true;
    });
  }
}

void push_apart(std::span<Contact> contacts, Bodies& bodies) {
  for (Contact& contact : contacts) {
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      const bool was_pressing = contact.pressing();
      for (int i = 0; i < contact.manifold.count; ++i) {
        const double gap = contact.manifold.points[i].gap + contact.leeway;
        if (gap > 0) {
          correct_push(contact.points[i], speeds, gap * ticks_per_second, 1);
        } else {
          correct_push(contact.points[i], speeds, std::max(gap * contact_softness.rate, -Softness::fastest_push),
                       contact_softness.mass_scale);
        }
      }
      contact.idle = !was_pressing && !contact.pressing();
      return !contact.idle;
    });
  }
}

void relax(std::span<Contact> contacts, Bodies& bodies) {
  for (Contact& contact : contacts) {
    contact.leeway = 0;
    if (contact.idle) continue;
    const double friction =
        std::min(bodies[contact.pieces.first.body].friction, bodies[contact.pieces.second.body].friction);
    with_speeds(contact, bodies, [&](Lever::Speeds& speeds) {
      for (int i = 0; i < contact.manifold.count; ++i) {
        // A point that has pushed has closed its gap.
        const double gap = contact.points[i].push > 0 ? 0 : std::max(contact.manifold.points[i].gap, 0.0);
        correct_push(contact.points[i], speeds, gap * ticks_per_second, 1);
      }
      resist_rolling(contact, bodies, speeds);
      for (Contact::Point& point : std::span(contact.points).first(contact.manifold.count)) {
        point.lever.rub(speeds, point.grip, friction * point.push);
      }
      return true;
    });
  }
}

}  // namespace wobble::physics

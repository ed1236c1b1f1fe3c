// Contacts between any two pieces. A tick makes three passes over them, all on velocities:
//
//   warm_start  applies the impulses of the tick before, which are nearly right for anything at rest;
//   push_apart  corrects them so that no separation is more than closed, and overlaps shrink. Then the bodies move;
//   relax       takes back the speed that only served to shrink overlaps, so that it adds no energy, and applies
//               friction.
#pragma once

#include <compare>
#include <span>

#include "sim/dynamics/bodies.hpp"
#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {

struct PieceId {
  BodyId body{};
  std::uint32_t index = 0;

  friend auto operator<=>(const PieceId&, const PieceId&) = default;
};

/// Two pieces, in the order that `collide` takes them.
struct PiecePair {
  PieceId first;
  PieceId second;

  static PiecePair of(PieceId a, PieceId b, const Bodies& bodies);

  /// After both have flown freely for this long. A wall that the second has not come inside of is not there.
  Manifold manifold(const Bodies& bodies, double later = 0) const;

  friend auto operator<=>(const PiecePair&, const PiecePair&) = default;
};

/// How two bodies answer an impulse at a point between them.
struct Lever {
  struct End {
    /// From its centre of mass to the point.
    Vec3 arm;
    double inverse_mass = 0;
    double inverse_inertia = 0;
  };
  using Speeds = std::array<Bodies::Speeds, 2>;

  Lever() = default;
  Lever(const Bodies& bodies, const std::array<Slot, 2>& slots, const Manifold::Point& point, Vec3 along);

  std::array<End, 2> ends;
  Vec3 normal;
  /// The velocity that changes of shape and treads give the second's surface, seen from the first's.
  Vec3 surface_velocity;
  /// The change of speed from an impulse of 1 along the normal.
  double normal_give = 0;
  /// The impulse that changes the speed by 1 along the surface.
  double sliding_mass = 0;

  /// Of the second's point, seen from the first's.
  Vec3 velocity(const Speeds& speeds) const {
    return speeds[1].velocity + cross(speeds[1].spin, ends[1].arm) - speeds[0].velocity -
           cross(speeds[0].spin, ends[0].arm) + surface_velocity;
  }

  /// Applies `impulse` to the second, and its opposite to the first.
  void kick(Speeds& speeds, Vec3 impulse) const {
    speeds[0].velocity -= impulse * ends[0].inverse_mass;
    speeds[0].spin -= cross(ends[0].arm, impulse) * ends[0].inverse_inertia;
    speeds[1].velocity += impulse * ends[1].inverse_mass;
    speeds[1].spin += cross(ends[1].arm, impulse) * ends[1].inverse_inertia;
  }

  /// Changes the total impulse `grip`, within `most`, so as to stop the sliding.
  void rub(Speeds& speeds, Vec3& grip, double most) const;
};

struct Contact {
  struct Point {
    double push = 0;
    Vec3 grip;
    Lever lever;
  };

  PiecePair pieces;
  std::array<Slot, 2> slots{};
  Manifold manifold;
  std::array<Point, 2> points;
  /// The angular impulse of rolling friction.
  Vec3 roll;
  /// An extra separation for this tick, for a pair that only seems to be on course for a hit.
  double leeway = 0;
  /// Whether it is too far apart to need solving in this tick.
  bool idle = true;

  /// What a point's impulse along the normal should achieve: that it closes no faster than `allowance`, which is met in
  /// full at a `scale` of 1 and softly below.
  struct Goal {
    double allowance = 0;
    double scale = 1;
  };
  /// Corrects the impulses of one point, or of two at once, so that a box that lies flat gets no false turn. Returns
  /// the largest change of speed.
  static double correct_push(std::span<Point> points, const std::array<Goal, 2>& goals, Lever::Speeds& speeds);

  std::span<Point> active_points() { return std::span(points).first(manifold.count); }
  bool pressing() const { return points[0].push > 0 || points[1].push > 0; }

  /// Finds the manifold for where the bodies are now, and shares the impulses out over its points.
  void update(const Bodies& bodies);
};

void warm_start(std::span<Contact> contacts, Bodies& bodies);
/// These two may be repeated, and return the largest change of speed that they made.
double push_apart(std::span<Contact> contacts, Bodies& bodies);
double relax(std::span<Contact> contacts, Bodies& bodies);

}  // namespace wobble::physics

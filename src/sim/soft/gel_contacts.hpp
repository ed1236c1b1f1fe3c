// The contacts of gels during one tick. Each is a plane, found at the tick's start and solved in every substep.
#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/soft/gel_body.hpp"

namespace wobble::physics {

/// A free rigid body while gels push it about. The body itself gets the sum of that afterwards.
struct BodyProxy {
  BodyId id{};
  double inverse_mass = 0;
  double inverse_inertia = 0;
  Twist speeds;
  /// The rates at which everything but gels is expected to change those.
  Twist gain;
  /// What gels have added to them.
  Twist given;
  Vec3 travel;
  /// What it had before the gels added theirs.
  Vec3 acceleration;

  void apply_impulse(Vec3 arm, Vec3 impulse) {
    const Twist change{impulse * inverse_mass, cross(arm, impulse) * inverse_inertia};
    for (Twist* sum : {&speeds, &given}) {
      sum->velocity += change.velocity;
      sum->spin += change.spin;
    }
  }
};

struct GelContactPoint {
  /// One point's part in it.
  struct Term {
    Lattice* lattice = nullptr;
    PointIndex point = 0;
    /// Negative on the far side.
    float weight = 0;
    /// The weight over the point's mass.
    double give = 0;
  };

  std::uint32_t first_term = 0;
  std::uint32_t term_count = 0;
  Vec3 position;
  /// The way that the near side, which is a gel, is pushed.
  Vec3 normal;
  double separation = 0;
  /// From a visitor's centre of mass.
  Vec3 arm;
  /// The velocity of the far side that no impulse changes.
  Vec3 carried;
  /// The impulses that change the speed by 1, along the normal and along the surface.
  double normal_mass = 0;
  double tangent_mass = 0;
  /// The speed at which the separation was closing when the tick began.
  double closing = 0;

  /// The impulses of the current substep.
  double normal_impulse = 0;
  Vec3 tangent_impulse;
  /// It has pushed in this tick.
  bool pressed = false;
};

/// The touches of a gel with one other thing.
struct GelContactPair {
  GelId gel{};
  /// It may be the same gel.
  std::variant<BodyId, GelId> other;
  std::optional<std::uint32_t> proxy;
  double friction = 0;
  double bounce = 0;
  /// GelContacts that close faster than this are hits. It is infinite if the two were already touching.
  double slowest_hit = 0;
  std::uint32_t first_point = 0;
  std::uint32_t point_count = 0;
};

struct GelContacts {
  std::vector<GelContactPair> pairs;
  std::vector<GelContactPoint> touches;
  std::vector<GelContactPoint::Term> terms;
  std::vector<BodyProxy> proxies;

  std::span<GelContactPoint> of(const GelContactPair& pair) {
    return std::span(touches).subspan(pair.first_point, pair.point_count);
  }
  std::span<const GelContactPoint::Term> of(const GelContactPoint& touch) const {
    return std::span(terms).subspan(touch.first_term, touch.term_count);
  }
};

}  // namespace wobble::physics

// The contacts of gels during one tick. Each is a plane, found at the tick's start and solved in every substep.
#pragma once

#include "sim/bodies.hpp"
#include "sim/gel/gel_body.hpp"

namespace wobble::physics {

/// A free rigid body while gels push it about. The body itself gets the sum of that afterwards.
struct Visitor {
  BodyId id{};
  double inverse_mass = 0;
  double inverse_inertia = 0;
  Bodies::Speeds speeds;
  /// The rates at which everything but gels is expected to change those.
  Bodies::Speeds gain;
  /// What gels have added to them.
  Bodies::Speeds given;
  Vec3 travel;

  void kick(Vec3 arm, Vec3 impulse) {
    const Bodies::Speeds change{impulse * inverse_mass, cross(arm, impulse) * inverse_inertia};
    for (Bodies::Speeds* sum : {&speeds, &given}) {
      sum->velocity += change.velocity;
      sum->spin += change.spin;
    }
  }
};

struct Touch {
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
  double gap = 0;
  /// From a visitor's centre of mass.
  Vec3 arm;
  /// The velocity of the far side that no impulse changes.
  Vec3 carried;
  /// The impulses that change the speed by 1, along the normal and along the surface.
  double normal_mass = 0;
  double sliding_mass = 0;
  /// The speed at which the gap was closing when the tick began.
  double closing = 0;

  /// The impulses of the current substep.
  double push = 0;
  Vec3 grip;
  /// It has pushed in this tick.
  bool pressed = false;
};

/// The touches of a gel with one other thing.
struct Meeting {
  GelId gel{};
  /// It may be the same gel.
  std::variant<BodyId, GelId> other;
  std::optional<std::uint32_t> visitor;
  double friction = 0;
  double bounce = 0;
  /// Touches that close faster than this are hits. It is infinite if the two were already touching.
  double slowest_hit = 0;
  std::uint32_t first_touch = 0;
  std::uint32_t touch_count = 0;
};

struct Touches {
  std::vector<Meeting> meetings;
  std::vector<Touch> touches;
  std::vector<Touch::Term> terms;
  std::vector<Visitor> visitors;

  std::span<Touch> of(const Meeting& meeting) {
    return std::span(touches).subspan(meeting.first_touch, meeting.touch_count);
  }
  std::span<const Touch::Term> of(const Touch& touch) const {
    return std::span(terms).subspan(touch.first_term, touch.term_count);
  }
};

}  // namespace wobble::physics

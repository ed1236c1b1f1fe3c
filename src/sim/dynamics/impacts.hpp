// Continuous collision. Impacts are taken out of the solver and played one by one, in order of time.
//
// Each is a collision of the bodies that touch at one moment, so it can never add energy, nothing fast slips
// past anything thin, and a row of balls passes a blow along. What is too slow to bounce is left to the solver, and so
// is the rattle inside a large pile.
#pragma once

#include "sim/dynamics/time_of_impact.hpp"

namespace wobble::physics {

/// Two bodies meeting fast enough to bounce.
struct Impact {
  std::array<BodyId, 2> bodies{};
  /// From the start of the tick.
  double time = 0;
  Vec3 position;
  /// From the first to the second.
  Vec3 normal;
  double speed = 0;
};

/// The impact that an approach foresees.
Impact expected_impact(const ContactJacobian& jacobian, const Approach& approach);

/// Whether a contact can have an impact: one that presses at all its points cannot, until a body is struck.
bool can_strike(const RigidState& state, const Contact& contact, const ContactJacobian& jacobian);

/// How many impacts each of the two bodies may have had in this tick for another between them to be played. It follows
/// from their own islands: a light body rattles thousands of times under a heavy one, but in a pile only bounces and
/// speeds that could tunnel are worth the time.
std::uint32_t impact_allowance(const RigidState& state, const ContactJacobian& jacobian);

/// Plays the impacts of `contacts` and all that follow from them, and lists them in `impacts`. Adds to `contacts` those
/// that must now be prepared again, and returns the bodies that were struck. Throws Diverged.
std::vector<BodyId> play_impacts(RigidState& state, std::vector<ContactId>& contacts, std::vector<Impact>& impacts);

}  // namespace wobble::physics

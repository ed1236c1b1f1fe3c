// The narrow phase's part in a tick: which contacts are constraints, and what those are prepared from.
#pragma once

#include "base/team.hpp"
#include "sim/dynamics/impacts.hpp"

namespace wobble::physics {

/// Scans all lanes, prepares those again that need it, plays the tick's impacts, and begins and ends constraints.
/// Throws Diverged.
void update_contacts(RigidState& state, Team& team, std::vector<Impact>& impacts);

/// Prepares a body's constraints again, after a change of its mass.
void prepare_constraints(RigidState& state, BodyId id);

/// Ends a body's constraints, after a jump that makes them meaningless. What it penetrates now is an overlap.
void drop_constraints(RigidState& state, BodyId id);

}  // namespace wobble::physics

// Keeps the bodies' proxies in the broad phase, and a contact for each pair of colliders whose fat AABBs meet.
//
// A fat AABB has room for its body to move for a while, so nothing is searched while all stay inside theirs.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

/// Gives new fat AABBs to `leaving`, and to the disturbed bodies that need them, and creates and destroys contacts to
/// match. Throws Diverged if there would be too many.
void update_pairs(RigidState& state, std::vector<BodyId> leaving);

/// Makes room for the rest of a body's tick after an impact, and adds the contacts that this calls for. Throws
/// Diverged.
void extend_pairs(RigidState& state, BodyId id);

/// Takes it out of the broad phase, with all its contacts.
void remove_pairs(RigidState& state, BodyId id);

/// Has the awake bodies that have slowed down get tighter fat AABBs.
void release_spare_room(RigidState& state);

}  // namespace wobble::physics

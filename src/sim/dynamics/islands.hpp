// Persistent islands. They merge as soon as a constraint joins two, and are split, put to sleep and given their number
// of substeps at a review every few ticks. All of that follows from the island alone.
#pragma once

#include "sim/dynamics/rigid_state.hpp"

namespace wobble::physics {

inline constexpr int ticks_between_reviews = 32;

/// An island sleeps once no point of it has moved this fast, in px/s, at so many reviews in a row. That is a quarter of
/// a pixel in two minutes.
inline constexpr double still_speed = 0.002;
inline constexpr int reviews_before_sleep = 10;

/// For a body that has just become dynamic, and for one that has lost its contacts and will cease to be.
void create_island(RigidState& state, BodyId id);
void leave_island(RigidState& state, BodyId id);

/// Call these just before two bodies get a constraint, and when they lose one. The second is dynamic.
void link(RigidState& state, std::array<BodyId, 2> ends);
void unlink(RigidState& state, std::array<BodyId, 2> ends);

/// For a dynamic body's island, which has just got a joint.
void give_substeps_for_joints(RigidState& state, BodyId id);

/// Wakes a dynamic body's island and restarts its wait for sleep. For a kinematic body, does so to all that it touches
/// or holds.
void wake(RigidState& state, BodyId id);

/// Puts an island in a hosted set, or with `none` back in its own. It wakes if it was asleep.
void set_host(RigidState& state, IslandId id, SetId host);
void put_to_sleep(RigidState& state, Island& island);

/// An island that has a host is left awake, since it can only sleep with the gels.
void review_islands(RigidState& state);

}  // namespace wobble::physics

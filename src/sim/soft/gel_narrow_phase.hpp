#pragma once

#include "sim/dynamics/rigid_state.hpp"
#include "sim/soft/gel_body.hpp"

namespace wobble::physics {

/// Whether the other end of a pair may move in this tick, or has gone.
bool is_restless(const GelContactPair::Other& other, std::span<const GelBody> gels, const Bodies& bodies);

/// Brings one gel's pairs up to date: with itself, with the gels before it, and with bodies. A pair of which neither
/// end can move is left as it is. It writes to no other gel, so it may run for several at once.
///
/// Returns the number of gels whose surfaces come close to its own.
std::size_t update_gel_pairs(GelId id, std::span<GelBody> gels, const RigidState& rigid, double time);

}  // namespace wobble::physics

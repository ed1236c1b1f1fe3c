// The steps of a tick that take each body by itself.
#pragma once

#include "sim/dynamics/bodies.hpp"

namespace wobble::physics {

/// Sets each body's travel and sweep as if nothing touched it, and lists those that would leave their pose ranges.
void predict_travels(std::span<const Slot> slots, Bodies& bodies, std::vector<BodyId>& leaving);

/// The two halves of a semi-implicit Euler substep, on the rows.
void integrate_velocities(std::span<const Slot> slots, Bodies& bodies, double seconds);
void integrate_positions(std::span<const Slot> slots, Bodies& bodies, double seconds, bool is_first, bool is_last);

/// No simulation goes on past this speed, in px/s.
inline constexpr double fastest_speed = 0x1p40;

/// Takes the motion states to the end of the tick. A body that no constraint has pushed follows the exact parabola, in
/// doubles, and any other takes its rows. Lists those that are above their safe speed.
void finalize(std::span<const Slot> slots, Bodies& bodies, std::vector<Slot>& fast);

}  // namespace wobble::physics

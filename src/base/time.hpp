#pragma once

#include <cstdint>

namespace wobble {

/// The simulation advances in whole ticks, whatever the frame rate.
using Tick = std::int64_t;
inline constexpr int ticks_per_second = 600;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

constexpr double seconds_at(Tick tick) { return static_cast<double>(tick) / ticks_per_second; }

/// Times this close are the same moment: 3 x 0.1 s is 0.3 s, although the doubles differ.
inline constexpr double time_slack = 1e-9;

constexpr bool has_reached(double now, double moment) { return now + time_slack >= moment; }

}  // namespace wobble

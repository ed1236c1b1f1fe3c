#pragma once

namespace wobble {

/// All sound is brought to this many samples a second, the one rate that every format takes.
inline constexpr int sound_rate = 48000;

}  // namespace wobble

// The built-in sounds. They are synthesized, so they are in tune at any note and have the same bits on every machine.
#pragma once

#include <array>
#include <string_view>

#include "sound/note.hpp"
#include "sound/waveform.hpp"

namespace wobble {

enum class Instrument { pluck, bell, thud, pop, splash, boom };

inline constexpr std::array<std::string_view, 6> instrument_names{"pluck", "bell", "thud", "pop", "splash", "boom"};

/// In mono. It starts and ends at 0. A pluck and a bell sound the note itself, and the others are transposed by its
/// distance from C4.
Waveform synthesize(Instrument instrument, Note note);

}  // namespace wobble

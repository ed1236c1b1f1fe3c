// Scenes that each take one number to an end of its range. The numbers are found in the schema, so a new key is covered
// without a word here.
#pragma once

#include <string>
#include <vector>

namespace wobble::testing {

/// Each has a small canvas, and a few things for the object under test to touch. Some are refused, because the schema
/// does not know every rule.
std::vector<std::string> extreme_scenes();

/// Reads a scene, runs three ticks, and traces and draws the next moment, a few pixels wide. Throws an Error as a
/// render would, and also for more than a few thousand parts.
void play_briefly(const std::string& yaml);

}  // namespace wobble::testing

// One scene against its goldens. Both functions fill in `verdict`, and throw an Error if they cannot go on.
#pragma once

#include "golden/store.hpp"
#include "golden/verdict.hpp"

namespace wobble {

/// It writes nothing. With `exhibits`, the verdict gets pictures for the report.
void test_scene(const Scene& scene, const GoldenStore& store, bool exhibits, Verdict& verdict);

/// Stores the frames that would fail, and removes stale ones. If an expectation fails or the simulation diverges it
/// writes nothing.
void update_scene(const Scene& scene, const GoldenStore& store, Verdict& verdict);

/// "frame 3", "frames 0, 10, 29". A long list is cut.
std::string frames_in_words(const std::vector<int>& frames);

}  // namespace wobble

// Goldens that have no scene.
#pragma once

#include "golden/cases.hpp"
#include "golden/suite.hpp"

namespace wobble {

/// Adds to `outcome` the folders of goldens that belong to none of `cases`, selected or not, nor to a scene beside a
/// target that is a file, and deals with them as the suite says.
void settle_orphans(const Suite& suite, std::vector<TestCase> cases, Outcome& outcome);

}  // namespace wobble

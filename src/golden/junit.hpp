#pragma once

#include <string>

#include "golden/verdict.hpp"

namespace wobble {

/// JUnit XML with a case for each scene.
std::string junit_xml(const Outcome& outcome);

}  // namespace wobble

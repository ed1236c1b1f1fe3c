#pragma once

#include <string>

#include "golden/verdict.hpp"

namespace wobble {

/// An HTML page that needs no other file: failures first, with their pictures. The same outcome gives the same bytes.
std::string report_page(const Outcome& outcome);

}  // namespace wobble

#pragma once

#include "sim/gel/flesh.hpp"

namespace wobble::cutting {

/// A sheet's skin, less the vertices of its outline that contacts would not miss.
Hull sheet_hull(const Grid& grid, const Skin& skin, bool cloth);

}  // namespace wobble::cutting

#pragma once

#include "draw/path.hpp"

namespace wobble {

/// The stretches of a path that a dashed stroke paints, still as curves. `pattern` has the lengths of dashes and gaps
/// in turn, an even number of them with a sum above 0, and each outline starts `offset` into it.
Path dashed(const Path& path, std::span<const double> pattern, double offset);

/// Of its outlines, to a few parts in ten thousand.
double length_of(const Path& path);

}  // namespace wobble

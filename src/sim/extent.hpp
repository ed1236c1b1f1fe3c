#pragma once

#include "base/area.hpp"
#include "sim/body.hpp"

namespace wobble {

/// A body's bounding box.
Area extent_of(const Shape& shape, const BodyState& state, int dimensions);

}  // namespace wobble

#pragma once

#include <span>
#include <vector>

#include "base/area.hpp"
#include "base/random.hpp"

namespace wobble {

/// Where a ball's centre may be for it to lie inside `area`. Along an axis that is too short, it is the middle.
Area room_for_centre(const Area& area, double radius);

Vec3 random_point(const Area& area, Random& random);

/// Random places inside `area` for balls of these radii, none overlapping. Throws an InputError that says how many
/// would fit.
std::vector<Vec3> scatter(std::span<const double> radii, const Area& area, int dimensions, Random random);

}  // namespace wobble

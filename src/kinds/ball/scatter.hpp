#pragma once

#include <span>
#include <vector>

#include "base/aabb.hpp"
#include "base/random.hpp"

namespace wobble {

/// Where a ball's centre may be for it to lie inside `area`. Along an axis that is too short, it is the middle.
Aabb room_for_centre(const Aabb& area, double radius);

Vec3 random_point(const Aabb& area, Random& random);

/// Random places inside `area` for balls of these radii, none overlapping. Throws an InputError that says how many
/// would fit.
std::vector<Vec3> scatter(std::span<const double> radii, const Aabb& area, int dimensions, Random random);

}  // namespace wobble

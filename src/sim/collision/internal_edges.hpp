// Internal edge removal. Where colliders lie flush, as tiles or the parts of a concave polygon do, each still has its
// corners, and a body that slides across would collide with them: a ghost collision.
#pragma once

#include <optional>

#include "sim/collision/narrow_phase.hpp"

namespace wobble::physics {

/// Surfaces that are this near count as flush.
inline constexpr double flush_tolerance = 0.05;

/// The point of a collider's surface that is nearest to `point`, in the world.
Vec3 nearest_on_surface(const PlacedCollider& placed, Vec3 point);

/// If `neighbour` makes the contact between `own` and `touched` needless, the normal of the neighbour's contact. That
/// is so if the contact's points, given on `own`, are on the neighbour too, the neighbour juts out of the contact's
/// plane, and `own` lies behind the plane of the neighbour's contact. `normal` points towards `touched`. Of two
/// colliders, at most one hides the other.
std::optional<Vec3> hiding_normal(const PlacedCollider& neighbour, const PlacedCollider& own,
                                  const PlacedCollider& touched, Vec3 normal, std::span<const Vec3> points);

}  // namespace wobble::physics

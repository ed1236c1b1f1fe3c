// The solid that an open mesh, or one of overlapping shells, stands for.
#pragma once

#include "assets/obj.hpp"
#include "base/aabb.hpp"

namespace wobble {

/// A closed surface round where the generalized winding number is over a half, sampled about every `step`. Its corners
/// lie on the mesh wherever that bounds the solid. Throws InputError if there is no such place.
SurfaceMesh interior_of(const SurfaceMesh& mesh, double step);

/// Whether one of a closed mesh's shells reaches into another.
bool has_overlapping_shells(const SurfaceMesh& mesh);

/// Its shells, with those whose boxes meet taken together, in the order of the file.
std::vector<SurfaceMesh> islands_of(const SurfaceMesh& mesh);

Aabb bounds_of(const SurfaceMesh& mesh);

}  // namespace wobble

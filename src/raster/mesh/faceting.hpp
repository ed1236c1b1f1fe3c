// Projects meshes and solids into facets.
#pragma once

#include <span>
#include <vector>

#include "base/affine.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/space/space.hpp"
#include "raster/mesh/facet.hpp"
#include "raster/mesh/projection.hpp"

namespace wobble::mesh {

Channels channels_of(const Colour& colour);

/// From the last triangle to the first: in 2D, as in 3D, the order of facets is from near to far.
std::vector<FacetBatch> facets_of(const FlatMesh& mesh, const Affine& to_pixels, Size picture);

/// The opaque solids from near to far, so that most of what is hidden fails the depth test; then the layers of the
/// translucent ones, from far to near. The facets point into the solids.
std::vector<FacetBatch> facets_of(std::span<const Space::Solid> solids, const Projection& projection);

}  // namespace wobble::mesh

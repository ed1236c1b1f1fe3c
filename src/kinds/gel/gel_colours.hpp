// A gel's colours, fixed to its material so that they bend with it.
#pragma once

#include "kinds/gel/deformed_mesh.hpp"
#include "kinds/shape/mesh_material.hpp"

namespace wobble {

/// Its fill, or its stress if that is on show. The picture of an SVG is at least as fine as `pixels_per_unit`.
MeshMaterial material_of(const GelSpec& spec, const GelPart& part, const DeformedMesh& deformed, double time,
                         double pixels_per_unit);

/// From no strain to the end of the range.
const std::vector<ColourStop>& stress_colours();

/// The colour that light takes on after a long way through a gel of this one.
Colour deepened(const Colour& colour);
/// That of the light that gathers where it leaves.
Colour glowing(const Colour& colour);

}  // namespace wobble

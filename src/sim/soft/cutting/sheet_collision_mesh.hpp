#pragma once

#include "sim/soft/topology.hpp"

namespace wobble::cutting {

/// A sheet's render mesh, less the vertices of its outline that contacts would not miss.
CollisionMesh sheet_collision_mesh(const Grid& grid, const RenderMesh& render_mesh, bool cloth);

}  // namespace wobble::cutting

#pragma once

#include "sim/soft/topology.hpp"

namespace wobble::cutting {

/// A sheet's render mesh, less the vertices of its outline that contacts would not miss. If the mesh is that of only
/// some cells, `area` is what they hold, in cells; the ends of its runs are kept.
CollisionMesh sheet_collision_mesh(const Grid& grid, const RenderMesh& render_mesh, double area, bool cloth);

}  // namespace wobble::cutting

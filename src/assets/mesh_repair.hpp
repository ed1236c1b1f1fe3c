// Makes the faces that a modeller exports into a SurfaceMesh.
#pragma once

#include <span>

#include "assets/obj.hpp"

namespace wobble {

inline constexpr std::size_t max_face_corners = 4096;

/// For each point, the one that stands for all within a millionth of the model's size of it.
std::vector<std::uint32_t> weld(std::span<const Vec3> points);

/// Cuts a face, which may be concave, into triangles. Those with a repeated corner are left out.
void add_face(SurfaceMesh& mesh, std::vector<std::uint32_t> corners);

/// Whether an odd number of triangles share some edge, as round a hole.
bool has_loose_edge(const SurfaceMesh& mesh);
/// Keeps the first of those that have the same corners.
void drop_repeated_triangles(SurfaceMesh& mesh);

/// Makes neighbouring triangles wind alike, and the whole face outwards. Returns the volume.
double turn_outwards(SurfaceMesh& mesh);

/// Whether each edge is passed as often one way as the other.
bool is_closed(const SurfaceMesh& mesh);

void drop_unused_points(SurfaceMesh& mesh);

}  // namespace wobble

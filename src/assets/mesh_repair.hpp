// Makes the faces that a modeller exports into a ClosedMesh.
#pragma once

#include <optional>
#include <span>

#include "assets/obj.hpp"

namespace wobble {

inline constexpr std::size_t max_face_corners = 4096;

/// For each point, the one that stands for all within a millionth of the model's size of it.
std::vector<std::uint32_t> weld(std::span<const Vec3> points);

/// Cuts a face, which may be concave, into triangles. Those with a repeated corner are left out.
void add_face(ClosedMesh& mesh, std::vector<std::uint32_t> corners);

/// The first triangle with an edge that an odd number of triangles share.
std::optional<std::size_t> triangle_beside_hole(const ClosedMesh& mesh);

/// Makes neighbouring triangles wind alike, and the whole face outwards. Returns the volume.
double turn_outwards(ClosedMesh& mesh);

/// The first triangle with an edge that is passed more often one way than the other. After `turn_outwards`, that is
/// left only where the surface has one side, or where more than two faces meet.
std::optional<std::size_t> triangle_beside_twist(const ClosedMesh& mesh);

void drop_unused_points(ClosedMesh& mesh);

}  // namespace wobble

// A gel's colours, fixed to its material so that they bend with it.
#pragma once

#include "kinds/gel/deformed_mesh.hpp"

namespace wobble {

/// One colour, or a picture and each point's place on it.
struct MeshMaterial {
  Colour colour = colours::white;
  std::shared_ptr<const Texture> texture;
  std::vector<Vec2> places;

  /// Near one of the mesh's points.
  Colour colour_at(std::size_t point) const;

  template <class Point>
  void apply_to(Mesh<Point>& mesh) const {
    mesh.colour = colour;
    mesh.texture = texture;
    mesh.texture_points = places;
  }
};

/// Its fill, or its stress if that is on show.
MeshMaterial material_of(const GelSpec& spec, const DeformedMesh& deformed, double time);

/// From no strain to the end of the range.
const std::vector<ColourStop>& stress_colours();

/// The colour that light takes on after a long way through a gel of this one.
Colour deepened(const Colour& colour);
/// That of the light that gathers where it leaves.
Colour glowing(const Colour& colour);

}  // namespace wobble

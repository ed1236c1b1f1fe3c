#pragma once

#include <array>
#include <optional>

#include "draw/space/space.hpp"
#include "raster/mesh/facet.hpp"
#include "raster/mesh/projection.hpp"
#include "raster/mesh/shadow_map.hpp"

namespace wobble::mesh {

/// A 3D picture's scenery, in the form that the kernels want. Its ramps are measured from the picture's top left.
/// The studio takes only the rays and the ground from it.
struct Lighting {
  Lighting(const Space& space, const Projection& projection);

  /// What is seen at a pixel with nearness n is ray / n from the eye.
  std::array<Ramp, 3> ray;

  Triple sunwards;
  Triple sun;
  Triple ambient;
  /// Faces that look this way get more of the ambient light.
  Triple skywards;

  ShadowMap shadows;
  float shadow_strength;
  /// The eye and the rays in the shadow map's space, and the turn into it.
  Triple shadow_eye;
  std::array<Ramp, 3> shadow_ray;
  Rows shadow_turn;

  struct Ground {
    /// Not above 0 from the horizon up.
    Ramp nearness;
    Channels colour;
    /// How much lighter and darker the squares are.
    float contrast;
    float eye_height;
    /// The eye's x and z: in squares from a corner of one, and in units of the fade from the middle of that.
    std::array<float, 2> eye_in_squares;
    std::array<float, 2> eye_in_fade;
    /// From the scene's units to those. The first is 0 if there are no squares.
    float to_squares;
    float to_fade;
  };
  std::optional<Ground> ground;

  /// False only if no shadow falls on the ground that these pixels show.
  bool may_shade_ground(const PixelBox& pixels) const;
};

}  // namespace wobble::mesh

#pragma once

#include <array>

#include "draw/space/scenery.hpp"
#include "raster/mesh/facet.hpp"

namespace wobble::mesh {

/// The studio's lamps, walls and floor, all far away and in linear light. They turn with the sun.
struct LightRig {
  explicit LightRig(const Scenery& scenery);

  /// A glowing rectangle.
  struct SoftBox {
    /// Unit vectors: to its right, up it, and towards it.
    Rows axes;
    /// About in radians.
    float half_width;
    float half_height;
    Triple radiance;
  };
  /// The first is the sun, and the only one that casts shadows.
  std::array<SoftBox, 4> boxes;

  /// What a white, matte surface gives back when it faces the sun, the fill light, straight up and straight down.
  Triple sun;
  Triple fill;
  Triple sky;
  Triple bounce;
  Triple sunwards;
  Triple fillwards;

  /// What a mirror shows between the lamps.
  Triple horizon;
  Triple zenith;
  /// What the sun spills on the walls round itself.
  Triple spill;
  /// The floor in full light. The sun gives `floor_sun_share` of that.
  Triple floor;
  Triple floor_sun_share;
  bool has_floor;
};

}  // namespace wobble::mesh

#pragma once

#include <mutex>

#include "kinds/gel/deformed_mesh.hpp"

namespace wobble {

/// The look of land: strata, pebbles and turf, painted once onto the shape as written, and blades of grass.
class Soil {
 public:
  Soil(TopologyPtr as_written, const Colour& earth, const Colour& grass, const Random& random);

  /// Threads may call it at once.
  void draw(const DeformedMesh& deformed, Canvas canvas) const;

 private:
  /// Painted when it is first drawn, so that a trace does not wait for it.
  struct Painting {
    std::once_flag once;
    std::shared_ptr<const Texture> texture;
  };

  std::shared_ptr<const Texture> texture_for(Canvas canvas) const;
  void draw_blades(const DeformedMesh& deformed, Canvas canvas) const;

  TopologyPtr topology_;
  Aabb frame_;
  Colour earth_;
  Colour grass_;
  Random random_;
  /// For ordinary pictures, and for enlarged ones.
  mutable std::array<Painting, 2> paintings_;
};

}  // namespace wobble

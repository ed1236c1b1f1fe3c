// How much light translucent solids let through. A colour's alpha is taken as the cloudiness of glass.
#pragma once

#include <algorithm>

#include "raster/mesh/facet.hpp"

namespace wobble::mesh {

/// Below this alpha glass fades away, reflections and all.
inline constexpr float clearest_glass = 0.25F;

struct Transmission {
  /// Of red, green and blue, in linear light.
  Triple passed;
  /// How much of it is glass.
  float glass = 0;
};

/// Through a facet's whole solid, for its shadow.
inline Transmission transmission_of(const Facet& facet) {
  Channels colour = facet.colour;
  const auto* mesh = std::get_if<std::shared_ptr<const SolidMesh>>(&facet.solid->shape);
  if (mesh != nullptr && (*mesh)->texture) {
    const Pixel mean = (*mesh)->texture->levels().back().premultiplied.front();
    const std::array levels{mean.r, mean.g, mean.b, mean.a};
    for (std::size_t i = 0; i < colour.size(); ++i) colour[i] *= static_cast<float>(levels[i]) / 255;
  }
  const float alpha = colour[3] / 255;
  if (facet.solid->substance != Space::Solid::Substance::glass || !(alpha > 0))
    return {{1 - alpha, 1 - alpha, 1 - alpha}};

  const float cloudiness = std::min(alpha / facet.solid->opacity, 1.0F);
  Transmission through{.glass = facet.solid->opacity * std::min(cloudiness / clearest_glass, 1.0F)};
  const float clarity = std::min(6 * (1 - cloudiness), 1.0F);
  for (std::size_t i = 0; i < through.passed.size(); ++i) {
    const float tint = 1 + (colour[i] / colour[3] - 1) * std::min(1.15F * cloudiness, 1.0F);
    through.passed[i] = 1 + (clarity * tint * tint - 1) * through.glass;
  }
  return through;
}

}  // namespace wobble::mesh

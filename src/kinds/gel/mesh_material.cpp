#include "kinds/gel/mesh_material.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "kinds/common/pixels.hpp"

namespace wobble {
namespace {

/// Where a gradient's `at` is on its strip. The ends run on for as long again, so that they keep their colour in the
/// smaller levels of the texture.
Vec2 place_on_strip(double at) { return {(at + 1) / 3, 0.5}; }

/// A gradient as a picture one pixel high.
std::shared_ptr<const Texture> strip_of(std::span<const ColourStop> stops) {
  Image strip({3 * 256, 1});
  for (int x = 0; x < strip.width(); ++x) {
    const double at = (x + 0.5) / 256 - 1;
    const auto next = std::ranges::upper_bound(stops, at, {}, &ColourStop::at);
    const ColourStop& from = next == stops.begin() ? *next : *(next - 1);
    const ColourStop& to = next == stops.end() ? from : *next;
    strip.at(x, 0) = pixel_of(mix(from.colour, to.colour, to.at > from.at ? (at - from.at) / (to.at - from.at) : 0));
  }
  return std::make_shared<const Texture>(strip);
}

MeshMaterial stress_material(const DeformedMesh& deformed, double range) {
  static const std::shared_ptr<const Texture> strip = strip_of(stress_colours());
  MeshMaterial material{.texture = strip};
  for (const double strain : deformed.strains) material.places.push_back(place_on_strip(strain / range));
  return material;
}

}  // namespace

Colour MeshMaterial::colour_at(std::size_t point) const {
  if (!texture) return colour;
  const auto& [size, pixels] = texture->levels().front();
  const auto texel = [](double share, int side) {
    return std::min(static_cast<int>(saturate(share) * side), side - 1);
  };
  return colour_of_texel(pixels[texel(places[point].y, size.height) * size.width + texel(places[point].x, size.width)]);
}

MeshMaterial material_of(const GelSpec& spec, const DeformedMesh& deformed, double time) {
  if (spec.show == GelSpec::Show::stress) return stress_material(deformed, spec.stress_range);

  // A paint has y down.
  const Affine upright = Affine::scaling(1, spec.dimensions == 2 ? 1 : -1);
  const auto spread = [&](std::shared_ptr<const Texture> texture, const Affine& placement) {
    const Affine to_texture = placement.inverse() * upright;
    MeshMaterial material{.texture = std::move(texture)};
    material.places.reserve(deformed.written.size());
    for (const Vec3 written : deformed.written) material.places.push_back(to_texture * written.xy());
    return material;
  };
  const auto of_gradient = [&](const Gradient& gradient) {
    MeshMaterial material = spread(strip_of(gradient.stops), gradient.placement);
    for (Vec2& place : material.places)
      place = place_on_strip(gradient.shape == Gradient::Shape::radial ? length(place) : place.x);
    return material;
  };
  return std::visit(Overloaded{[](const Colour& colour) { return MeshMaterial{colour}; }, of_gradient,
                               [&](const Picture& picture) { return spread(picture.texture, picture.placement); }},
                    spec.fill.paint(time, upright * spec.frame.centre().xy(), spec.frame.size().xy()));
}

/// Each is brighter than the one before, so that the order survives in grey.
const std::vector<ColourStop>& stress_colours() {
  static const std::vector<ColourStop> stops{{0, Colour::hex(0x27348b)},   {0.2, Colour::hex(0x6a3bb5)},
                                             {0.4, Colour::hex(0xc2409a)}, {0.6, Colour::hex(0xf8695a)},
                                             {0.8, Colour::hex(0xffb03b)}, {1, Colour::hex(0xfff6a8)}};
  return stops;
}

Colour deepened(const Colour& colour) {
  const double peak = std::max({colour.r, colour.g, colour.b, 1e-3});
  const auto deep = [&](double channel) { return 0.76 * channel * channel / peak; };
  return {deep(colour.r), deep(colour.g), deep(colour.b), colour.a};
}

Colour glowing(const Colour& colour) {
  return {saturate(colour.r * 1.3 + 0.18), saturate(colour.g * 1.3 + 0.18), saturate(colour.b * 1.3 + 0.1), colour.a};
}

}  // namespace wobble

#include "kinds/shape/mesh_material.hpp"

#include <algorithm>

#include "assets/decal.hpp"
#include "base/overloaded.hpp"
#include "kinds/common/pixels.hpp"

namespace wobble {
namespace {

/// A gradient as a picture one pixel high. The ends run on for as long again, so that they keep their colour in the
/// smaller levels of the texture.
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

}  // namespace

MeshMaterial MeshMaterial::painted(const Paint& paint, std::span<const Vec3> written, const Affine& to_paint) {
  const auto places_in = [&](const Affine& placement) {
    const Affine to_own = placement.inverse() * to_paint;
    std::vector<Vec2> own(written.size());
    std::ranges::transform(written, own.begin(), [&](Vec3 point) { return to_own * point.xy(); });
    return own;
  };
  const auto of_gradient = [&](const Gradient& gradient) {
    std::vector<double> shares;
    shares.reserve(written.size());
    for (const Vec2 place : places_in(gradient.placement))
      shares.push_back(gradient.shape == Gradient::Shape::radial ? length(place) : place.x);
    return mapped(gradient.stops, shares);
  };
  const auto of_picture = [&](const Picture& picture) {
    return MeshMaterial{.texture = picture.texture, .places = places_in(picture.placement)};
  };
  return std::visit(Overloaded{[](const Colour& plain) { return MeshMaterial{plain}; }, of_gradient, of_picture},
                    paint);
}

MeshMaterial MeshMaterial::seen_from_front(const Fill& fill, double time, const Aabb& frame,
                                           std::span<const Vec3> written) {
  const Vec3 half = frame.size() / 2;
  const Vec3 centre{frame.centre().x, -frame.centre().y};
  Paint paint = fill.paint(time, centre.xy(), frame.size().xy());
  if (const auto* gradient = std::get_if<Gradient>(&paint);
      gradient != nullptr && gradient->shape == Gradient::Shape::radial) {
    // Rings cannot be interpolated across a large triangle.
    const Aabb box{centre - half, centre + half};
    const Image rings = picture_within(box, {128, 128}, [&](Canvas canvas) { canvas.fill_all(paint); });
    paint = Picture{std::make_shared<const Texture>(rings), from_unit_square(box)};
  }
  return painted(paint, written, Affine::scaling(1, -1));
}

MeshMaterial MeshMaterial::mapped(std::span<const ColourStop> stops, std::span<const double> shares) {
  MeshMaterial material{.texture = strip_of(stops)};
  material.places.reserve(shares.size());
  for (const double share : shares) material.places.push_back({(share + 1) / 3, 0.5});
  return material;
}

Colour MeshMaterial::colour_at(std::size_t point) const {
  if (!texture) return colour;
  const auto& [size, pixels] = texture->levels().front();
  const auto texel = [](double share, int side) {
    return std::min(static_cast<int>(saturate(share) * side), side - 1);
  };
  return colour_of_texel(pixels[texel(places[point].y, size.height) * size.width + texel(places[point].x, size.width)]);
}

}  // namespace wobble

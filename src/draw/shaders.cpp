#include "draw/shaders.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

/// False if single precision could overflow in mapping a pixel: the paint has shrunk to nothing, or is not finite.
bool usable(const Affine& m) {
  return std::ranges::all_of(std::array{m.x_axis.x, m.x_axis.y, m.y_axis.x, m.y_axis.y, m.origin.x, m.origin.y},
                             [](double entry) { return std::abs(entry) < 1e12; });
}

/// From 0..1 to the nearest of 0..`full`.
int quantized(double channel, int full) { return static_cast<int>(saturate(channel) * (2 * full) + 1) / 2; }

ShaderStore::Added solid(const Colour& colour) {
  const auto level = [](double channel) { return static_cast<std::uint8_t>(quantized(channel, 255)); };
  return {SolidShader{{level(colour.r), level(colour.g), level(colour.b), 255}},
          static_cast<float>(saturate(colour.a))};
}

FineColour fine(const Colour& colour) {
  const auto level = [&](double channel) {
    return static_cast<std::int16_t>(quantized(saturate(channel) * saturate(colour.a), 255 * 128));
  };
  return {level(colour.r), level(colour.g), level(colour.b), level(1)};
}

GradientRamp ramp_between(const ColourStop& from, const ColourStop& to) {
  constexpr double hard_edge = 1e-7;
  const double start = saturate(from.at);
  GradientRamp ramp{static_cast<float>(start), static_cast<float>(1 / std::max(saturate(to.at) - start, hard_edge))};
  std::ranges::transform(fine(to.colour), fine(from.colour), ramp.change.begin(), std::minus<std::int16_t>());
  return ramp;
}

/// How many texels of the full picture one pixel spans, the longer way.
double footprint(const Affine& from_pixels, Size texels) {
  const Affine to_texels = Affine::scaling(texels.width, texels.height) * from_pixels;
  return std::max(length(to_texels.x_axis), length(to_texels.y_axis));
}

}  // namespace

void ShaderStore::clear() {
  gradients_.clear();
  ramps_.clear();
  pictures_.clear();
}

ShaderStore::Added ShaderStore::add(const Paint& paint, const Affine& to_pixels) {
  if (const auto* colour = std::get_if<Colour>(&paint)) return solid(*colour);
  if (const auto* gradient = std::get_if<Gradient>(&paint)) return add_gradient(*gradient, to_pixels);
  return add_picture(std::get<Picture>(paint), to_pixels);
}

ShaderStore::Added ShaderStore::add_gradient(const Gradient& gradient, const Affine& to_pixels) {
  const std::vector<ColourStop>& stops = gradient.stops;
  if (stops.empty()) return {};
  const Affine from_pixels = (to_pixels * gradient.placement).inverse();
  if (stops.size() == 1 || !usable(from_pixels)) return solid(stops.back().colour);

  gradients_.push_back({gradient.shape, from_pixels, fine(stops.front().colour),
                        static_cast<std::uint32_t>(ramps_.size()), static_cast<std::uint32_t>(stops.size() - 1),
                        std::ranges::all_of(stops, &Colour::opaque, &ColourStop::colour), gradient.spread,
                        static_cast<float>(gradient.eccentricity)});
  for (std::size_t i = 1; i < stops.size(); ++i) ramps_.push_back(ramp_between(stops[i - 1], stops[i]));
  return {GradientShader{static_cast<std::uint32_t>(gradients_.size() - 1)}, 1};
}

ShaderStore::Added ShaderStore::add_picture(const Picture& picture, const Affine& to_pixels) {
  PlacedPicture placed{picture.texture, (to_pixels * picture.placement).inverse()};
  if (!placed.texture || placed.texture->size().pixel_count() == 0 || !usable(placed.from_pixels)) return {};

  const std::size_t smallest = placed.texture->levels().size() - 1;
  double texels = footprint(placed.from_pixels, placed.texture->size());
  for (; texels >= 2 && placed.level < smallest; texels /= 2) ++placed.level;
  // Shrunk only a little, one level does not shimmer, and is sharper and quicker than a mixture.
  constexpr double mixing_from = 1.25;
  if (placed.level < smallest) placed.next_level_share = saturate((texels - mixing_from) / (2 - mixing_from));

  pictures_.push_back(std::move(placed));
  return {PictureShader{static_cast<std::uint32_t>(pictures_.size() - 1)}, 1};
}

bool ShaderStore::opaque(const Shader& shader) const {
  if (const auto* gradient = std::get_if<GradientShader>(&shader)) return (*this)[*gradient].opaque;
  if (const auto* picture = std::get_if<PictureShader>(&shader)) return (*this)[*picture].texture->opaque();
  return std::holds_alternative<SolidShader>(shader);
}

}  // namespace wobble

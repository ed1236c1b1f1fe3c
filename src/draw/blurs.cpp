// The Canvas's drop shadows, glows and blurs.
#include "draw/blurs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "draw/canvas.hpp"

namespace wobble {
namespace {

/// A length in the canvas's pixels.
double pixels_of(double length, const Canvas& canvas) {
  const double pixels = length * std::sqrt(std::abs(canvas.to_pixels().determinant()));
  return pixels > 0 ? std::min(pixels, 1e6) : 0;
}

/// `margin` is how far the blur spreads it, in coarse pixels.
CoarsePicture recorded(const Canvas& canvas, double coarseness, int margin, Canvas::Drawing drawing) {
  const auto coarse = [&](int side) { return static_cast<int>(std::ceil(side / coarseness)) + 2 * margin; };
  const Size size{coarse(canvas.list().size().width), coarse(canvas.list().size().height)};
  const Affine to_coarse = Affine::translation(Vec2{1, 1} * margin) * Affine::scaling(1 / coarseness);
  CoarsePicture picture{.contents = DisplayList(size), .coarseness = coarseness, .margin = margin};
  drawing(Canvas(picture.contents, to_coarse * canvas.to_pixels()));
  if (const PixelBox drawn = picture.contents.bounds(); !drawn.empty()) {
    picture.box = PixelBox{drawn.left - margin, drawn.top - margin, drawn.right + margin, drawn.bottom + margin}.within(
        PixelBox::whole(size));
  }
  return picture;
}

/// The main picture's pixels that it may change.
PixelBox reach_of(const CoarsePicture& picture, Size main) {
  const auto fine = [&](int x, int y) {
    return Vec2{(x - picture.margin) * picture.coarseness, (y - picture.margin) * picture.coarseness};
  };
  return PixelBox::touched(fine(picture.box.left, picture.box.top), fine(picture.box.right, picture.box.bottom), main);
}

/// The filter comes in the main picture's pixels, narrowest first. That one keeps at most `finest` coarse pixels.
void add_blur(const Canvas& canvas, PlacedBlur blur, double finest, Canvas::Drawing drawing) {
  const double coarseness = std::max(blur.filter.front().deviation / finest, 1.0);
  // Coarse pixels blur by themselves, once as boxes and again as they are stretched.
  const double own_variance = (1 - 1 / square(coarseness)) / 4;
  for (Gaussian& term : blur.filter) term.deviation = std::sqrt(square(term.deviation / coarseness) - own_variance);
  const int margin = static_cast<int>(3.5 * blur.filter.back().deviation) + 2;
  static_cast<CoarsePicture&>(blur) = recorded(canvas, coarseness, margin, drawing);
  if (blur.box.empty()) return;
  const PixelBox box = reach_of(blur, canvas.list().size());
  canvas.list().add_blur({std::make_shared<const PlacedBlur>(std::move(blur)), box});
}

}  // namespace

void Canvas::shadow(double blur, const Colour& colour, Drawing caster) const {
  const auto [shader, opacity] = list_->shaders().add(colour, to_pixels_);
  if (opacity == 0) return;
  const double deviation = pixels_of(blur / 2, *this);
  const double coarseness = std::max(deviation / PlacedShadow::max_deviation, 1.0);
  // Beyond three deviations lies a third of a level.
  const auto radius = static_cast<int>(std::round(3 * deviation / coarseness + 0.25));
  PlacedShadow shadow{recorded(*this, coarseness, radius + 1, caster), deviation / coarseness, radius,
                      std::get<SolidShader>(shader), opacity};
  if (shadow.box.empty()) return;
  const PixelBox box = reach_of(shadow, list_->size());
  list_->add_shadow({std::make_shared<const PlacedShadow>(std::move(shadow)), box});
}

void Canvas::glow(const Glow& glow, Drawing source) const {
  // A bright rim, a halo and a long haze: together they fall off much as the light of a tube does.
  constexpr std::array<Gaussian, 3> profile{{{0.065, 0.55}, {0.17, 0.8}, {0.42, 1.1}}};
  const double radius = pixels_of(glow.radius, *this);
  const double opacity = saturate(glow.opacity) * (glow.colour ? saturate(glow.colour->a) : 1);
  if (radius == 0 || !(glow.strength > 0) || opacity == 0) return;
  PlacedBlur blur{.is_glow = true, .colour = glow.colour, .opacity = static_cast<float>(opacity)};
  // A glow that shrinks to nothing must not leave a rim on the smoothed edge.
  const double strength = glow.strength * std::min(radius / 2, 1.0);
  for (const auto [deviation, weight] : profile) blur.filter.push_back({deviation * radius, weight * strength});
  add_blur(*this, std::move(blur), 1.3, source);
}

void Canvas::blurred(double blur, Drawing contents) const {
  const double deviation = pixels_of(blur / 2, *this);
  if (deviation == 0) return contents(*this);
  add_blur(*this, {.filter = {{deviation}}}, PlacedShadow::max_deviation, contents);
}

}  // namespace wobble

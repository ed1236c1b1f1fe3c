// Takes its input as a series of drawing calls, and compares the portable rasterizer with the CPU's best.
#include <algorithm>
#include <array>

#include "base/simd.hpp"
#include "draw/canvas.hpp"
#include "draw/space/space.hpp"
#include "fuzzers/fuzzer.hpp"
#include "raster/rasterizer.hpp"

namespace wobble::fuzzing {
namespace {

/// Braces keep the order in which several values are taken.
class Scribbler {
 public:
  explicit Scribbler(std::string_view bytes) : bytes_(bytes) {}

  Size picture_size() { return {1 + below(80), 1 + below(80)}; }

  void draw_some(Canvas canvas, int depth = 0) {
    for (int left = 1 + below(6); left > 0 && next_ < bytes_.size(); --left) {
      if (depth < 3 && below(4) == 3) {
        draw_layer(canvas, [&](Canvas inner) { draw_some(inner, depth + 1); });
      } else {
        draw_shape(canvas);
      }
    }
  }

 private:
  int below(int count) { return next_ < bytes_.size() ? static_cast<std::uint8_t>(bytes_[next_++]) % count : 0; }
  double share() { return below(256) / 255.0; }

  /// Mostly near the picture, on quarters of a pixel; otherwise as small or as large as a scene can make it.
  double number() {
    constexpr std::array scales{1e-300, 1e-12, 1e-4, 0.01, 100.0, 1e4, 1e7, 1e13};
    const int kind = below(32);
    const double near = below(256) / 4.0;
    return kind < 12 ? near : kind < 16 ? 16 - near : (kind < 24 ? near : -near) * scales[kind % scales.size()];
  }
  double width() { return std::abs(number()); }
  Vec2 point() { return {number(), number()}; }
  Vec3 place() { return {number(), number(), number()}; }
  Affine affine() { return {point(), point(), point()}; }
  Colour colour() { return {share(), share(), share(), below(2) == 0 ? 1 : share()}; }

  std::shared_ptr<const Texture> texture() {
    Image image({1 + below(9), 1 + below(9)}, {200, 100, 50, 255});
    image.at(0, 0).a = below(256);
    return std::make_shared<const Texture>(image);
  }

  Paint paint() {
    const int kind = below(4);
    if (kind == 0) return colour();
    if (kind == 1) return Picture{texture(), affine()};
    Gradient gradient{kind == 2 ? Gradient::Shape::linear : Gradient::Shape::radial, {{share(), colour()}}, affine()};
    for (int left = below(4); left > 0; --left) {
      gradient.stops.push_back({std::max(gradient.stops.back().at, share()), colour()});
    }
    return gradient;
  }

  Path path() {
    Path path;
    for (int left = below(12); left > 0; --left) {
      const int verb = below(5);
      const Vec2 to = point();
      if (verb == 0) path.move_to(to);
      if (verb == 1 || verb == 2) path.line_to(to);
      if (verb == 3) path.line_to(to).close();
      if (verb == 4) {
        const std::array controls{point(), point()};
        path.cubic_to(controls[0], controls[1], to);
      }
    }
    return path;
  }

  template <class Point>
  Mesh<Point> mesh(Point (Scribbler::*corner)()) {
    Mesh<Point> mesh{.colour = colour(), .texture = below(3) == 2 ? texture() : nullptr, .folds = below(2) == 1};
    const int colouring = below(3);
    const int count = 3 + below(5);
    for (int i = 0; i < count; ++i) {
      mesh.points.push_back((this->*corner)());
      if (colouring == 1) mesh.point_colours.push_back(colour());
      if (mesh.texture) mesh.texture_points.push_back(point());
    }
    for (int left = below(8); left > 0; --left) {
      for (std::uint32_t& index : mesh.triangles.emplace_back()) index = below(count);
      if (colouring == 2) mesh.triangle_colours.push_back(colour());
    }
    return mesh;
  }

  void add_solid(Space& space) {
    const Material material{colour(), share()};
    const int kind = below(4);
    const Vec3 centre = place();
    if (kind == 0) {
      Ellipsoid ball = Ellipsoid::sphere(centre, width());
      ball.markings.pattern = static_cast<Markings::Pattern>(below(7));
      if (below(4) == 3) ball.markings.picture = texture();
      space.add(ball, material);
    }
    if (kind == 1) space.add(Prism::box(centre, {width(), width(), width()}), material);
    if (kind == 2) space.add(Capsule{centre, place(), width()}, material);
    if (kind == 3) {
      SolidMesh solid{mesh(&Scribbler::place), {}, below(2) == 1};
      if (below(2) == 1) solid.smooth();
      space.add(std::move(solid), material.gloss);
    }
  }

  Space space() {
    Scenery scenery{.viewpoint = {place(), place(), {0.01 + 169.99 * share()}}, .size = {64, 48}};
    if (below(2) == 1) scenery.light = {.sun_direction = place(), .softness = 1e-6 + width()};
    if (below(2) == 1) scenery.floor = {colour(), width()};
    Space space(scenery);
    for (int left = below(4); left > 0; --left) add_solid(space);
    return space;
  }

  void draw_shape(Canvas canvas) {
    const int kind = below(8);
    if (kind == 0) return canvas.draw(mesh(&Scribbler::point));
    if (kind == 1) return canvas.draw(space());
    const Paint ink = paint();
    if (kind == 2) return canvas.fill_all(ink);
    if (kind == 3) return canvas.fill(Ellipse{affine()}, ink);
    if (kind == 4) return canvas.fill(path(), ink);
    const Stroke stroke{width(), static_cast<Stroke::Join>(below(3)), static_cast<Stroke::Cap>(below(2))};
    if (kind == 5) return canvas.stroke(Ellipse{affine()}, stroke.width, ink);
    canvas.stroke(path(), stroke, ink);
  }

  void draw_layer(Canvas canvas, Canvas::Drawing contents) {
    const int kind = below(5);
    if (kind == 0) return canvas.group(share(), contents);
    if (kind == 1) return canvas.clip(Ellipse{affine()}, contents);
    if (kind == 2) return canvas.clip(path(), contents);
    if (kind == 3) return contents(Canvas(canvas.list(), affine()));
    const double blur = width();
    canvas.shadow(blur, colour(), contents);
  }

  std::string_view bytes_;
  std::size_t next_ = 0;
};

}  // namespace

void try_input(std::string_view bytes) {
  Scribbler scribbler(bytes);
  DisplayList list(scribbler.picture_size());
  scribbler.draw_some(Canvas(list));

  Image best;
  Image portable;
  const SimdTarget usual = simd_target();
  rasterize(list, best);
  use_simd_target(SimdTarget::portable);
  rasterize(list, portable);
  use_simd_target(usual);
  require(best == portable, "the pixels are the same for every SIMD target");
}

}  // namespace wobble::fuzzing

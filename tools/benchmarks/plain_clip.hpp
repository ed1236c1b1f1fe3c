// A ball that crosses a flat 1080p background, as a scene for wobble and as drawing calls for Cairo.
#pragma once

#include <cairo.h>

#include <cstdlib>
#include <memory>

#include "base/math.hpp"
#include "image/image.hpp"

namespace wobble::bench {

inline constexpr Size plain_size{1920, 1080};

inline constexpr const char* plain_scene = R"(
size: [1920, 1080]
fps: 30
background: "#10141c"
objects:
  - type: ball
    radius: 90
    fill: "#ff8020"
    position: {circle: {center: [960, 540], radius: 400, period: 3}}
)";

class CairoClip {
 public:
  /// The surface holds this frame until the next call.
  cairo_surface_t* draw(int frame) {
    const Vec2 centre = Vec2{960, 540} + direction(Angle::from_turns(frame / 90.0)) * 400;
    cairo_t* const cairo = context_.get();
    cairo_set_source_rgb(cairo, 0x10 / 255.0, 0x14 / 255.0, 0x1c / 255.0);
    cairo_paint(cairo);
    cairo_set_source_rgb(cairo, 1, 0x80 / 255.0, 0x20 / 255.0);
    cairo_arc(cairo, centre.x, centre.y, 90, 0, 2 * pi);
    cairo_fill(cairo);
    cairo_surface_flush(surface_.get());
    return surface_.get();
  }

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_{
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, plain_size.width, plain_size.height), cairo_surface_destroy};
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_{cairo_create(surface_.get()), cairo_destroy};
};

/// Whether two pictures show the ball in one place: only on its edge may they differ by much.
inline bool same_ball(const Image& a, const Image& b) {
  if (a.size() != b.size()) return false;
  int different = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i)
    different += std::abs(a.pixels()[i].r - b.pixels()[i].r) > 64 ? 1 : 0;
  return different < 50;
}

}  // namespace wobble::bench

// Draws scenes written in a test, and measures the pictures. For the tests of `render` and the layers above it.
#pragma once

#include <cmath>

#include "raster/rasterizer.hpp"
#include "scene/draw_debug.hpp"
#include "support/scenes.hpp"

namespace wobble::testing {

inline Image render_picture(const Snapshot& snapshot, const View& view) {
  DisplayList list;
  draw_frame(snapshot, view, list);
  draw_debug(snapshot, 0, view, list);
  Image image;
  rasterize(list, image);
  return image;
}

inline Image picture_of(const Playback& playback, double scale = 1) {
  return render_picture(playback.now(), View::scaled(playback.scene().context.size, scale));
}

inline Image picture_of(const std::string& yaml, double seconds = 0) { return picture_of(Playback(yaml).at(seconds)); }

inline int largest_difference(const Image& a, const Image& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b, &Pixel::a}) {
      largest = std::max(largest, std::abs(a.pixels()[i].*channel - b.pixels()[i].*channel));
    }
  }
  return largest;
}

/// The ellipse that has the same moments as one channel of a picture.
struct Blob {
  double area = 0;
  Vec3 centre;
  double long_radius = 0;
  double short_radius = 0;
  /// Of the long axis, clockwise from -90 to 90.
  double degrees = 0;
};

inline Blob blob_of(const Image& image, std::uint8_t Pixel::* channel = &Pixel::r) {
  Vec3 first;   // sums of x, y and 1
  Vec3 second;  // of xx, yy and xy
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const double weight = image.at(x, y).*channel / 255.0;
      first += Vec3{x + 0.5, y + 0.5, 1} * weight;
      second += Vec3{square(x + 0.5), square(y + 0.5), (x + 0.5) * (y + 0.5)} * weight;
    }
  }
  const Vec2 centre = first.xy() / first.z;
  const Vec3 spread = second / first.z - Vec3{square(centre.x), square(centre.y), centre.x * centre.y};
  const Vec2 lean{(spread.x - spread.y) / 2, spread.z};
  const double mean = (spread.x + spread.y) / 2;
  return {first.z, to_vec3(centre), 2 * std::sqrt(mean + length(lean)), 2 * std::sqrt(mean - length(lean)),
          angle_of(lean).degrees / 2};
}

}  // namespace wobble::testing

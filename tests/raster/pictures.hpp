// Drawing small pictures, and working out independently what they should hold.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "draw/canvas.hpp"
#include "raster/rasterizer.hpp"

namespace wobble::testing {

inline constexpr Colour red{1, 0, 0};
inline constexpr Colour blue{0, 0, 1};

inline Image picture(Size size, Canvas::Drawing drawing) {
  DisplayList list(size);
  drawing(Canvas(list));
  Image image(size, {1, 2, 3, 4});
  rasterize(list, image);
  return image;
}

inline double painted_area(const Image& image) {
  double levels = 0;
  for (const Pixel pixel : image.pixels()) levels += pixel.a;
  return levels / 255;
}

/// The largest difference in any channel of any pixel.
inline int difference(const Image& a, const Image& b) {
  int worst = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    const Pixel p = a.pixels()[i];
    const Pixel q = b.pixels()[i];
    worst = std::max({worst, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
  }
  return worst;
}

/// A shape, as the places where the level line at a height crosses its outline, each with its winding.
using Crossings = std::vector<std::pair<double, int>>;
using SlicedShape = std::function<void(double y, Crossings&)>;

/// How many levels the alpha of `image` is, at worst, from the coverage of `shape` measured on 512 lines a row.
inline double coverage_error(const Image& image, const SlicedShape& shape) {
  constexpr int lines = 512;
  double worst = 0;
  Crossings crossings;
  for (int y = 0; y < image.height(); ++y) {
    std::vector<double> steps(image.width() + 2);  // in coverage, from each pixel to the next
    for (int line = 0; line < lines; ++line) {
      crossings.clear();
      shape(y + (line + 0.5) / lines, crossings);
      std::ranges::sort(crossings);
      int winding = 0;
      for (const auto& [place, turn] : crossings) {
        const int entering = static_cast<int>(winding + turn != 0) - static_cast<int>(winding != 0);
        winding += turn;
        const double x = std::clamp<double>(place, 0, image.width());
        const auto column = static_cast<std::size_t>(x);
        steps[column] += entering * (column + 1 - x);
        steps[column + 1] += entering * (x - column);
      }
    }
    double covered = 0;
    for (int x = 0; x < image.width(); ++x) {
      covered += steps[x];
      worst = std::max(worst, std::abs(covered / lines * 255 - image.at(x, y).a));
    }
  }
  return worst;
}

inline SlicedShape sliced_polygon(const std::vector<Vec2>& corners) {
  return [=](double y, Crossings& crossings) {
    Vec2 a = corners.back();
    for (const Vec2 b : corners) {
      if ((a.y < y) != (b.y < y)) crossings.emplace_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y < y ? 1 : -1);
      a = b;
    }
  };
}

/// A `winding` of -1 makes a hole.
inline SlicedShape sliced_ellipse(const Ellipse& ellipse, int winding = 1) {
  return [m = ellipse.from_unit_disc, inverse = ellipse.from_unit_disc.inverse(), winding](double y,
                                                                                           Crossings& crossings) {
    // The line as it lies across the unit disc.
    const Vec2 start = inverse.map_vector({0, y - m.origin.y});
    const double speed = length(inverse.x_axis);
    const double miss = cross(start, inverse.x_axis) / speed;
    if (std::abs(miss) >= 1) return;
    const double middle = m.origin.x - dot(start, inverse.x_axis) / square(speed);
    const double half = std::sqrt(1 - square(miss)) / speed;
    crossings.emplace_back(middle - half, winding);
    crossings.emplace_back(middle + half, -winding);
  };
}

inline SlicedShape all_of(const std::vector<SlicedShape>& shapes) {
  return [=](double y, Crossings& crossings) {
    for (const SlicedShape& shape : shapes) shape(y, crossings);
  };
}

inline Ellipse ellipse_at(Vec2 centre, double long_radius, double short_radius, double degrees) {
  return {Affine::translation(centre) * Affine::rotation(Angle{degrees}) * Affine::scaling(long_radius, short_radius)};
}

inline std::vector<Vec2> random_points(Random& random, int count, double low, double high) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = {random.between(low, high), random.between(low, high)};
  return points;
}

}  // namespace wobble::testing

// Workload C: a bent, textured grid, as the land of a 2D scene is drawn.
#include <agg_image_accessors.h>
#include <agg_path_storage.h>
#include <agg_span_image_filter_rgba.h>
#include <agg_span_interpolator_linear.h>

#include <memory>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"
#include "draw/mesh/mesh.hpp"

namespace wobble::bench {
namespace {

constexpr int columns = 120;
constexpr int rows = 34;
constexpr int cell = 16;
constexpr Size land{columns * cell, rows* cell};

Image make_soil() {
  Random random(1);
  Image soil(land);
  for (int y = 0; y < land.height; ++y) {
    for (int x = 0; x < land.width; ++x) {
      const auto level = [&](int base) {
        return static_cast<std::uint8_t>(base + (x + 3 * y) % 64 + random.below(16));
      };
      soil.at(x, y) = {level(70), level(45), level(20), 255};
    }
  }
  return soil;
}

FlatMesh make_land(const Image& soil) {
  FlatMesh mesh{.texture = std::make_shared<const Texture>(soil)};
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.points.push_back(
          {column * cell + 5 * sin(Angle{row * 11.0}), 420 + row * cell + 60 * sin(Angle{column * 4.0})});
      mesh.texture_points.push_back({1.0 * column / columns, 1.0 * row / rows});
      const int here = row * (columns + 1) + column;
      if (row > 0 && column > 0) mesh.add_quad(here - columns - 2, here - columns - 1, here, here - 1);
    }
  }
  return mesh;
}

/// From the unit triangle to the one with these corners.
agg::trans_affine frame_of(const std::vector<Vec2>& points, const Triangle& triangle) {
  const Vec2 origin = points[triangle[0]];
  const Vec2 first = points[triangle[1]] - origin;
  const Vec2 second = points[triangle[2]] - origin;
  return {first.x, first.y, second.x, second.y, origin.x, origin.y};
}

void draw(const FlatMesh& mesh, Image& soil, AggPainter& painter) {
  agg::rendering_buffer buffer(&soil.at(0, 0).r, land.width, land.height, land.width * 4);
  agg::pixfmt_rgba32 format(buffer);
  agg::image_accessor_clone<agg::pixfmt_rgba32> source(format);
  agg::path_storage outline;
  for (const Triangle& triangle : mesh.triangles) {
    outline.remove_all();
    outline.move_to(mesh.points[triangle[0]].x, mesh.points[triangle[0]].y);
    for (const int corner : {1, 2}) outline.line_to(mesh.points[triangle[corner]].x, mesh.points[triangle[corner]].y);
    agg::trans_affine to_soil = ~frame_of(mesh.points, triangle) * frame_of(mesh.texture_points, triangle) *
                                agg::trans_affine_scaling(land.width, land.height);
    agg::span_interpolator_linear<> interpolator(to_soil);
    agg::span_image_filter_rgba_bilinear<decltype(source), decltype(interpolator)> spans(source, interpolator);
    painter.fill_with_spans(outline, spans);
  }
}

void measure(Report& report) {
  Image soil = make_soil();
  const FlatMesh mesh = make_land(soil);
  // Most of the difference between the pictures is the background showing through AGG's seams.
  race_agg(
      report, 7, [&](Canvas canvas) { canvas.draw(mesh); }, [&](AggPainter& painter) { draw(mesh, soil, painter); },
      1.5);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("C: a bent grid of 8,160 bilinear-textured triangles at 1080p",
                                      [](auto& report) { wobble::bench::measure(report); });
}

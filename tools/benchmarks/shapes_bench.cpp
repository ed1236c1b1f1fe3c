// A downloaded mesh or a busy drawing must not hold up each run.
#include <fmt/core.h>

#include "base/math.hpp"
#include "base/random.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

/// A lumpy ball of 100,000 triangles, with a hole at each pole.
std::string open_mesh() {
  constexpr int rows = 200;
  constexpr int columns = 250;
  std::string text;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Angle latitude{-75 + 150.0 * row / rows};
      const Angle longitude{360.0 * column / columns};
      const double radius = 1 + 0.15 * sin(latitude * 7) * sin(longitude * 5);
      const Vec2 level = direction(longitude) * (radius * cos(latitude));
      text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", level.x, radius * sin(latitude), level.y);
      const int here = 1 + row * columns + column;
      const int next = 1 + row * columns + (column + 1) % columns;
      if (row < rows) text += fmt::format("f {} {} {} {}\n", here, here + columns, next + columns, next);
    }
  }
  return text;
}

/// 1,000 stroked circles that overlap.
std::string busy_drawing() {
  Random random(1);
  std::string text = "<svg viewBox='0 0 700 700'>";
  for (int i = 0; i < 1000; ++i) {
    const Vec3 circle{random.between(0, 700), random.between(0, 700), random.between(2, 30)};
    text += fmt::format("<circle cx='{}' cy='{}' r='{}' fill='gold' stroke='teal'/>", circle.x, circle.y, circle.z);
  }
  return text + "</svg>";
}

void measure(Report& report) {
  keep_to_two_cores();
  const testing::ScratchFolder folder;
  folder.write("ball.obj", open_mesh());
  folder.write("busy.svg", busy_drawing());
  const auto seconds_to_start = [&](int dimensions, const std::string& object) {
    folder.write("s.yaml", fmt::format("{{dimensions: {}, objects: [{{{}}}]}}", dimensions, object));
    return race(3, {[&] { run_in(folder, {testing::wobble_program(), "trace", "s.yaml", "--frames", "0"}); }})[0];
  };
  for (const std::string kind : {"gel", "solid"}) {
    report.at_most("an open mesh of 100,000 triangles as a " + kind,
                   seconds_to_start(3, "type: " + kind + ", shape: {mesh: ball.obj, size: 250}"), 2, "s");
    report.figure("an SVG of 1,000 stroked circles as a " + kind,
                  seconds_to_start(2, "type: " + kind + ", shape: {svg: busy.svg}"), "s");
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("From a file to a body", [](Report& report) { measure(report); });
}

// Workload B: filled and stroked outlines.
#include <agg_conv_stroke.h>
#include <agg_path_storage.h>

#include <vector>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"

namespace wobble::bench {
namespace {

constexpr Colour outline_colour = colours::white;
constexpr double outline_width = 3;

struct Fish {
  std::vector<Vec2> outline;
  Colour colour;
};

/// A body 300 long and 80 wide, blunt at the head and pointed at the tail, with a wave along its spine.
Fish random_fish(Random& random) {
  constexpr int corners = 100;
  const Vec2 centre{random.between(0, full_hd.width), random.between(0, full_hd.height)};
  const Affine placement = Affine::translation(centre) * Affine::rotation(Angle::from_turns(random.unit()));
  const Angle phase = Angle::from_turns(random.unit());
  Fish fish{.colour = Colour::hex(random.below(1 << 24))};
  for (int i = 0; i < corners; ++i) {
    const Vec2 round = direction(Angle::from_turns(static_cast<double>(i) / corners));
    const double half_width = 40 / 1.3 * round.y * (1 + round.x);
    fish.outline.push_back(placement * Vec2{150 * round.x, half_width + 15 * sin(phase + Angle{150 * round.x})});
  }
  return fish;
}

void draw(const std::vector<Fish>& school, Canvas canvas) {
  for (const Fish& fish : school) {
    const Path path = Path::polygon(fish.outline);
    canvas.fill(path, fish.colour);
    canvas.stroke(path, {outline_width}, outline_colour);
  }
}

void draw(const std::vector<Fish>& school, AggPainter& painter) {
  agg::path_storage path;
  agg::conv_stroke<agg::path_storage> stroke(path);
  stroke.width(outline_width);
  stroke.line_join(agg::round_join);
  for (const Fish& fish : school) {
    path.remove_all();
    path.move_to(fish.outline.front().x, fish.outline.front().y);
    for (const Vec2 corner : std::span(fish.outline).subspan(1)) path.line_to(corner.x, corner.y);
    path.close_polygon();
    painter.fill(path, fish.colour);
    painter.fill(stroke, outline_colour);
  }
}

void measure(Report& report) {
  Random random(1);
  std::vector<Fish> school(200);
  for (Fish& fish : school) fish = random_fish(random);
  race_agg(
      report, 4.5, [&](Canvas canvas) { draw(school, canvas); }, [&](AggPainter& painter) { draw(school, painter); });
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("B: 200 opaque 100-vertex fish, 300x80, with a 3 px stroke, at 1080p",
                                      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

// Many small outlines, where the cost of each shape counts for more than that of its pixels.
#include <agg_path_storage.h>

#include <array>
#include <vector>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"

namespace wobble::bench {
namespace {

constexpr double side = 20;

struct Square {
  Affine placement;
  Colour colour;
};

void measure(Report& report) {
  Random random(1);
  std::vector<Square> squares(10'000);
  for (Square& square : squares) {
    const Vec2 centre{random.between(0, full_hd.width), random.between(0, full_hd.height)};
    square = {Affine::translation(centre) * Affine::rotation(Angle::from_turns(random.unit())),
              Colour::hex(random.below(1 << 24), 0.5)};
  }
  const auto ours = [&](Canvas canvas) {
    for (const auto& [placement, colour] : squares)
      canvas.transformed(placement).fill(Path::rectangle({}, {side, side}), colour);
  };
  const auto theirs = [&](AggPainter& painter) {
    agg::path_storage outline;
    for (const auto& [placement, colour] : squares) {
      outline.remove_all();
      for (const Vec2 way : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const Vec2 corner = placement * (way * (side / 2));
        outline.total_vertices() == 0 ? outline.move_to(corner.x, corner.y) : outline.line_to(corner.x, corner.y);
      }
      painter.fill(outline, colour);
    }
  };
  race_agg(report, 7, ours, theirs);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("10,000 turned half-transparent squares of 20 px, at 1080p",
                                      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

// Workload A: many translucent ellipses. Also the two ends of the scale: a crowd of specks, and a nearly empty frame.
#include <agg_conv_transform.h>
#include <agg_ellipse.h>

#include <cstring>
#include <vector>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"

namespace wobble::bench {
namespace {

struct Blot {
  Vec2 centre;
  Vec2 radii;
  Vec2 turn;
  Colour colour;
};

std::vector<Blot> scatter(int count, double least_radius, double greatest_radius) {
  Random random(1);
  std::vector<Blot> blots(count);
  for (Blot& blot : blots) {
    blot = {{random.between(0, full_hd.width), random.between(0, full_hd.height)},
            {random.between(least_radius, greatest_radius), random.between(least_radius, greatest_radius)},
            direction(Angle::from_turns(random.unit())),
            Colour::hex(random.below(1 << 24), 0.5)};
  }
  return blots;
}

void draw(const std::vector<Blot>& blots, Canvas canvas) {
  for (const auto& [centre, radii, turn, colour] : blots) {
    canvas.fill(Ellipse{{turn * radii.x, perpendicular(turn) * radii.y, centre}}, colour);
  }
}

void draw(const std::vector<Blot>& blots, AggPainter& painter) {
  for (const auto& [centre, radii, turn, colour] : blots) {
    agg::ellipse upright(0, 0, radii.x, radii.y);
    agg::trans_affine placement(turn.x, turn.y, -turn.y, turn.x, centre.x, centre.y);
    agg::conv_transform<agg::ellipse> placed(upright, placement);
    painter.fill(placed, colour);
  }
}

void measure(Report& report) {
  const std::vector<Blot> blots = scatter(10'000, 4, 24);
  race_agg(report, 7, [&](Canvas canvas) { draw(blots, canvas); }, [&](AggPainter& painter) { draw(blots, painter); });

  WobblePainter wobble;
  const std::vector<Blot> specks = scatter(100'000, 1, 3);
  report.figure("100,000 ellipses of radii 1 to 3, one thread",
                wobble.seconds_on(1, [&](Canvas canvas) { draw(specks, canvas); }) * 1e3, "ms");

  const auto one_ball = [](Canvas canvas) { canvas.fill(Ellipse::circle({960, 540}, 60), colours::white); };
  std::vector<char> bytes(full_hd.pixel_count() * sizeof(Pixel));
  with_threads(1, [&] {
    const std::vector<double> seconds =
        race(50, {[&] { wobble.paint(one_ball); }, [&] { std::memset(bytes.data(), 1, bytes.size()); }});
    report.figure("a background and one ball, one thread", seconds[0] * 1e3, "ms");
    report.figure("one memset of the frame", seconds[1] * 1e3, "ms");
  });
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("A: 10,000 rotated half-transparent ellipses, radii 4 to 24, at 1080p",
                                      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

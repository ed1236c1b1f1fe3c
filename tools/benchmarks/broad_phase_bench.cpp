// Scenes whose cost must follow what is near, and not all that there is. They run through the scene's stepper.
#include <fmt/core.h>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "scene/stepper.hpp"

namespace wobble::bench {
namespace {

Scene scene_of(const std::string& text) { return read_scene({.name = "scene.yaml", .text = text}, {}); }

/// Each zone holds ten balls in orbit round its magnet.
Scene zones_and_balls(int zones) {
  std::string text = "world: {gravity: [0, 0], bounds: none}\nobjects:\n";
  for (int zone = 0; zone < zones; ++zone) {
    const int x = 400 * (zone % 30);
    const int y = 400 * (zone / 30);
    text += fmt::format(
        "- {{type: disturbance, area: [[{}, {}], [{}, {}]], attract: {{position: [{}, {}], strength: 400}}}}\n",
        x - 190, y - 190, x + 190, y + 190, x, y);
    for (int ball = 0; ball < 10; ++ball) {
      const int radius = 30 + 14 * ball;
      text += fmt::format("- {{type: ball, radius: 4, position: [{}, {}], velocity: [0, {}]}}\n", x + radius, y,
                          std::sqrt(400.0 * radius));
    }
  }
  return scene_of(text);
}

/// One ball rolls to and fro over a floor of hexagons.
Scene hexagon_floor(int rings) {
  return scene_of(
      fmt::format("dimensions: 3\nobjects:\n- {{type: hex_spiral, rings: {}, progress: 1, tile: 20}}\n"
                  "- {{type: ball, radius: 15, position: [100, 60, 0]}}\n"
                  "- {{type: disturbance, attract: {{position: [0, 35, 0], strength: 300}}}}\n",
                  rings));
}

/// The time for `seconds` of each scene, after its first.
std::vector<double> race_scenes(const Scene& small, const Scene& large, int seconds) {
  std::array<Stepper, 2> steppers{Stepper(small), Stepper(large)};
  std::array<int, 2> times{1, 1};
  for (Stepper& stepper : steppers) stepper.at(1);
  const auto play = [&](std::size_t i) { steppers[i].at(times[i] += seconds); };
  return race(3, {[&] { play(0); }, [&] { play(1); }});
}

void measure(Report& report) {
  const std::vector<double> zones = race_scenes(zones_and_balls(50), zones_and_balls(500), 2);
  report.figure("50 zones and 500 balls, per simulated second", zones[0] * 500, "ms");
  report.at_most("ten times as many of both cost", zones[1] / zones[0], 13, "times");
  const std::vector<double> floors = race_scenes(hexagon_floor(10), hexagon_floor(60), 20);
  report.figure("a ball on 10 rings of hexagons, per simulated second", floors[0] * 50, "ms");
  report.at_most("on 60 rings, with 33 times the tiles, it costs", floors[1] / floors[0], 2, "times");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("Zones and tiles, on one thread", [](wobble::bench::Report& report) {
    wobble::with_threads(1, [&] { wobble::bench::measure(report); });
  });
}

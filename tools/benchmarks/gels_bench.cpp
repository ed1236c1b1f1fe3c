// How the cost of gels grows with their number and with craters, and what they cost at rest.
#include <fmt/core.h>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "scene/stepper.hpp"

namespace wobble::bench {
namespace {

Scene scene_of(const std::string& text) { return read_scene({.name = "scene.yaml", .text = text}, {}); }

/// Five rows of round and square gels fall into a box that is as wide as they need.
Scene pile(int count) {
  const int columns = count / 5;
  std::string text = fmt::format("world: {{bounds: [[0, 0], [{}, 720]]}}\nobjects:\n", 70 * columns + 35);
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    text += fmt::format("- {{type: gel, {}, position: [{}, {}], angle: {}, stiffness: 1, damping: 0.8}}\n",
                        i % 3 == 0 ? "lattice: [4, 4]" : "shape: {circle: 28}",
                        36 + 70 * (i % columns) + 33 * (row % 2), 680 - 72 * row, 37 * i % 90);
  }
  return scene_of(text);
}

/// Each screen is 1280x320 of settled land, which gets this many craters in two seconds.
Scene land(int screens, int craters) {
  std::string text = fmt::format(
      "world: {{bounds: none}}\nobjects:\n- {{type: gel, lattice: [{}, 21], position: [{}, 160], "
      "pin: [bottom], settle: true, stiffness: 20, damping: 1}}\n",
      80 * screens + 1, 640 * screens);
  for (int i = 0; i < screens * craters; ++i) {
    text += fmt::format("- {{type: explosion, position: [{}, 0], radius: 25, speed: 100, start: {}}}\n",
                        (i + 0.5) * 1280 / craters, 2.0 * i / (screens * craters));
  }
  return scene_of(text);
}

void race_growth(Report& report, std::string_view what, const Scene& small, const Scene& large, int seconds) {
  const auto times = race(3, {[&] { Stepper(small).at(seconds); }, [&] { Stepper(large).at(seconds); }});
  report.figure(fmt::format("{}, per simulated second", what), times[0] * 1000 / seconds, "ms");
  report.at_most("  ten times as much costs", times[1] / times[0], 13, "times");
}

void race_rest(Report& report, std::string_view what, const Scene& scene) {
  Stepper stepper(scene);
  const double waking = seconds_of([&] { stepper.at(2); }) / 2;
  stepper.at(30);
  const double resting = seconds_of([&] { stepper.at(40); }) / 10;
  report.at_most(fmt::format("{} after 30 s: their cost against the first 2 s", what), 100 * resting / waking, 5, "%");
}

void measure(Report& report) {
  race_growth(report, "30 piled gels", pile(30), pile(300), 3);
  race_growth(report, "20 craters in a screen of land", land(1, 20), land(10, 20), 2);
  race_rest(report, "The 30 gels", pile(30));
  race_rest(report, "The craters", land(1, 20));
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("Piled gels and craters, on one thread", [](wobble::bench::Report& report) {
    wobble::with_threads(1, [&] { wobble::bench::measure(report); });
  });
}

// Land with tanks on it, against real time and against ten times as much.
#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "scene/stepper.hpp"

namespace wobble::bench {
namespace {

constexpr int seconds = 4;
constexpr double drive = 40;

/// Each screen is 1920x1080 of land, with four tanks that drive along it and shell it.
Scene land(int screens, double stiffness) {
  std::string text = fmt::format(
      "world: {{bounds: none}}\nobjects:\n- {{type: gel, lattice: [{}, 69], position: [{}, 544], pin: [bottom], "
      "settle: true, stiffness: {}, strength: 0.5}}\n",
      120 * screens + 1, 960 * screens, stiffness);
  for (int tank = 0; tank < 4 * screens; ++tank) {
    text +=
        fmt::format("- {{type: tank, position: [{}, -12], drive: {}, shots: [{{time: {}, angle: -70, speed: 620}}]}}\n",
                    60 + 480 * tank, drive, 0.5 + 0.4 * (tank % 4));
  }
  return read_scene({.name = "land.yaml", .text = text}, {});
}

/// Returns whether every tank drove and every shell landed.
bool play(const Scene& scene) {
  Stepper stepper(scene, Stepper::Events::keep);
  const Snapshot end = stepper.at(seconds);
  const auto explosions = std::ranges::count(stepper.take_events(), Event::Type::explosion, &Event::type);
  for (std::size_t i = 1; i < scene.objects.size(); ++i) {
    const Vec3 way = std::get<Vec3>(end.read(ObjectId(i)).front().value) - scene.objects[i].spec->position.at(0);
    if (way.x < 0.7 * drive * seconds || std::abs(way.y) > 40) return false;
  }
  return explosions == std::ssize(scene.objects) - 1;
}

void measure(Report& report) {
  const Scene screen = land(1, 20);
  const Scene ten_screens = land(10, 20);
  const Scene soft = land(1, 2);
  bool sound = true;
  const auto run = [&](const Scene& scene) { return [&] { with_threads(1, [&] { sound = play(scene) && sound; }); }; };
  const std::vector<double> times = race(3, {run(screen), run(ten_screens), run(soft)});
  report.require("every tank drove, and every shell landed", sound);
  report.at_least("stiffness 20, against real time", seconds / times[0], 10, "times");
  report.at_least("stiffness 2, against real time", seconds / times[2], 10, "times");
  report.at_most("ten times as much land and as many tanks cost", times[1] / times[0], 13, "times");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("1920x1080 of land, 8,349 points, with four tanks that fire, on one thread",
                                      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

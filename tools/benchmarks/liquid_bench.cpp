// A dam break, against real time, against ten times as much, and on two threads.
#include <fmt/core.h>

#include <cmath>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"
#include "scene/stepper.hpp"

namespace wobble::bench {
namespace {

constexpr int seconds = 4;

/// 20,000 particles times the square of `scale`.
Scene dam_break(double scale, const std::string& more = "") {
  return read_scene({.name = "dam.yaml",
                     .text = fmt::format("world: {{bounds: [[0, 0], [{0}, {1}]]}}\nobjects:\n"
                                         "- {{type: liquid, area: [[0, {2}], [{3}, {1}]]}}\n{4}",
                                         1920 * scale, 1080 * scale, 680 * scale, 800 * scale, more)},
                    {});
}

void measure(Report& report) {
  const Scene usual = dam_break(1);
  const Scene large = dam_break(std::sqrt(10.0));
  const Scene littered =
      dam_break(1, "- {type: ball, count: 200, radius: 14, density: 0.6, area: [[900, 700], [1900, 1060]]}");
  const auto play = [](const Scene& scene, int threads) {
    return [&scene, threads] { with_threads(threads, [&] { Stepper(scene).at(seconds); }); };
  };
  const std::vector<double> times =
      race(3, {play(usual, 1), play(usual, 2), play(large, 1), play(large, 2), play(littered, 1)});
  report.at_least("20,000 particles on one thread, against real time", seconds / times[0], 2, "x");
  report.at_least("  two threads against one", times[0] / times[1], 1.6, "x");
  report.figure("  with 200 floating balls, against real time", seconds / times[4], "x");
  report.at_most("200,000 particles: times as long", times[2] / times[0], 14, "x");
  report.at_least("  two threads against one", times[2] / times[3], 1.6, "x");

  const std::filesystem::path example = testing::project_folder() / "scenes/dam_break.yaml";
  const testing::ScratchFolder folder;
  const double render = seconds_of(
      [&] { run_in(folder, {testing::wobble_program(), "render", example, "--scale", "1.5", "-o", "frames/"}); });
  report.at_least("dam_break to PNG at 1080p, against real time", fact_about(example, "duration") / render, 1, "x");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  wobble::bench::keep_to_two_cores();
  return wobble::bench::run_benchmark("Liquid: four seconds of a dam break",
                                      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

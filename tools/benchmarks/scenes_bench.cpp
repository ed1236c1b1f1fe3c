// Every scene in scenes/, whole and at its own frame rate, from the start of the program to its last file.
#include <fmt/core.h>

#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

void measure(Report& report) {
  keep_to_two_cores();
  for (const std::filesystem::path& scene : scenes_in("scenes")) {
    const testing::ScratchFolder folder;
    const double seconds = seconds_of(
        [&] { run_in(folder, {testing::wobble_program(), "render", scene, "--size", "1920x1080", "-o", "frames/"}); });
    const double frames = fact_about(scene, "frames");
    report.require("every frame was written", static_cast<double>(folder.list("frames").size()) == frames);
    report.at_least(fmt::format("{}, at {:.0f} frames/s", scene.stem().string(), frames / seconds),
                    fact_about(scene, "duration") / seconds, 1, "times");
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("The example scenes to PNG at 1080p on two cores, against real time",
                       [](Report& report) { measure(report); });
}

// Every scene in scenes/, whole and at its own frame rate, from the start of the program to its last file.
#include <fmt/core.h>

#include "base/files.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

void measure(Report& report) {
  keep_to_two_cores();
  for (const std::filesystem::path& scene : scenes_in("scenes")) {
    const testing::ScratchFolder folder;
    const bool is_studio = read_file(scene).find("model: studio") != std::string::npos;
    const std::string size = is_studio ? "1280x720" : "1920x1080";
    const double seconds = seconds_of(
        [&] { run_in(folder, {testing::wobble_program(), "render", scene, "--size", size, "-o", "frames/"}); });
    const double frames = fact_about(scene, "frames");
    report.require("every frame was written", static_cast<double>(folder.list("frames").size()) == frames);
    report.at_least(fmt::format("{}, {} at {:.0f} frames/s", scene.stem().string(), size, frames / seconds),
                    fact_about(scene, "duration") / seconds, 1, "times");
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("The example scenes to PNG on two cores, against real time",
                       [](Report& report) { measure(report); });
}

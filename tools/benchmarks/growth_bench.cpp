// The scenes of the drawing workloads, through the whole program: time should grow in step with objects and pixels.
#include <fmt/core.h>

#include "base/files.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

/// In step, with room for the caches that a larger frame outgrows.
constexpr double allowance = 1.3;

/// `scene` must end with its list of objects, which have no names.
std::string with_ten_times_the_objects(const std::string& scene) {
  const std::string objects = scene.substr(scene.find('\n', scene.find("\nobjects:") + 1) + 1);
  std::string larger = scene;
  for (int copy = 1; copy < 10; ++copy) larger += objects;
  return larger;
}

/// Simulating, drawing and writing raw pixels, less what it takes to start and to make a first frame.
double seconds_per_frame(const std::string& scene, const std::string& size, int frames) {
  const testing::ScratchFolder folder;
  folder.write("scene.yaml", scene);
  const auto render = [&](int last) {
    run_in(folder, {testing::wobble_program(), "render", "scene.yaml", "--size", size, "--frames",
                    fmt::format("0-{}", last), "--threads", "1", "--format", "rgba", "-o", "/dev/null"});
  };
  const std::vector<double> seconds = race(2, {[&] { render(0); }, [&] { render(frames); }});
  return (seconds[1] - seconds[0]) / frames;
}

void measure(Report& report) {
  for (const std::filesystem::path& file : scenes_in("tools/benchmarks/scenes")) {
    const std::string name = file.stem();
    const std::string scene = read_file(file);
    const double usual = seconds_per_frame(scene, "1920x1080", 12);
    report.figure(name + " at 1080p", usual * 1e3, "ms");
    report.at_most(name + ", ten times the objects",
                   seconds_per_frame(with_ten_times_the_objects(scene), "1920x1080", 2) / usual, 10 * allowance,
                   "times");
    report.at_most(name + " at 4K", seconds_per_frame(scene, "3840x2160", 6) / usual, 4 * allowance, "times");
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Time per frame on one thread, as the work grows", [](Report& report) { measure(report); });
}

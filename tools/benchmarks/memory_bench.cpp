// A render's memory should depend on the picture and the scene, and not on the length of the clip.
#include <fmt/core.h>

#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

void compare_lengths(const std::string& scene, const std::string& size, const std::string& out, Report& report) {
  const auto peak_megabytes = [&](int frames) {
    const testing::ScratchFolder folder;
    return run_in(folder,
                  {testing::wobble_program(), "render", testing::project_folder() / "scenes" / (scene + ".yaml"),
                   "--size", size, "--duration", fmt::format("{}f", frames), "-o", out})
        .peak_megabytes;
  };
  const double short_peak = peak_megabytes(1000);
  const double long_peak = peak_megabytes(10'000);
  report.at_most(fmt::format("{} at {} to {}: {:.0f} MB", scene, size, out, long_peak), long_peak / short_peak, 1.1,
                 "times");
}

void measure(Report& report) {
  keep_to_two_cores();
  compare_lengths("hacky_sack", "1920x1080", "####.png", report);
  compare_lengths("koi_pond", "256x144", "clip.mp4", report);
  compare_lengths("hex_arena", "128x72", "####.png", report);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Peak memory over 10,000 frames, against 1,000", [](Report& report) { measure(report); });
}

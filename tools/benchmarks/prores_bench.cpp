// Transparent ProRes, beside the same frames piped into ffmpeg.
#include <sys/resource.h>

#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

/// Of all the children that have ended.
double processor_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

void measure(Report& report) {
  keep_to_two_cores();
  const testing::ScratchFolder folder;
  const auto render = [&](const std::string& rest) {
    run_in(folder, {"bash", "-c", R"(set -o pipefail; "$0" render "$1" --size 1920x1080 --frames 60-179 )" + rest,
                    testing::wobble_program(), testing::project_folder() / "scenes/logo_sting.yaml"});
  };
  const auto piped = [&](const std::string& encoder) {
    render("--format rgba -o - | ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 1920x1080 -r 60 -i - -c:v " + encoder +
           " -profile:v 4 -pix_fmt yuva444p10le piped.mov");
  };
  double cores = 0;
  const auto direct = [&] {
    const double before = processor_seconds();
    const double wall = seconds_of([&] { render("-o direct.mov"); });
    cores = std::max(cores, (processor_seconds() - before) / wall);
  };
  const std::vector<double> seconds =
      race(2, {direct, [&] { piped("prores_ks"); }, [&] { piped("prores_aw"); }, [&] { render("-o frames/"); }});
  report.figure("wobble", 120 / seconds[0], "frames/s");
  report.at_least("busy cores", cores, 1.8, "");
  report.at_least("against a pipe into ffmpeg's prores_ks", seconds[1] / seconds[0], 1, "x");
  report.at_least("against a pipe into ffmpeg's prores_aw", seconds[2] / seconds[0], 1, "x");
  report.figure("times as long as to PNG", seconds[0] / seconds[3], "x");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Two seconds of logo_sting to ProRes 4444 at 1080p, on two cores",
                       [](Report& report) { measure(report); });
}

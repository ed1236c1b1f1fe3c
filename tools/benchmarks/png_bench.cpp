// The whole wobble program, from its start to the last file, beside Cairo and its PNG writer.
#include <fmt/core.h>

#include <thread>

#include "benchmarks/harness.hpp"
#include "benchmarks/plain_clip.hpp"
#include "benchmarks/programs.hpp"
#include "image/read_image.hpp"

namespace wobble::bench {
namespace {

// Cairo's time per frame is steady, so it draws fewer.
constexpr int wobble_frames = 300;
constexpr int cairo_frames = 20;

void write_with_cairo(const testing::ScratchFolder& folder, int threads) {
  std::vector<std::jthread> workers;
  workers.reserve(threads);
  for (int first = 0; first < threads; ++first) {
    workers.emplace_back([&folder, first, threads] {
      CairoClip clip;
      for (int frame = first; frame < cairo_frames; frame += threads) {
        cairo_surface_write_to_png(clip.draw(frame), (folder / fmt::format("{:04}.png", frame)).c_str());
      }
    });
  }
}

void compare(Report& report) {
  keep_to_two_cores();
  const testing::ScratchFolder folder;
  folder.write("ball.yaml", plain_scene);
  int round = 0;
  const auto render = [&] {
    run_in(folder, {testing::wobble_program(), "render", "ball.yaml", "--duration", fmt::format("{}f", wobble_frames),
                    "-o", fmt::format("round{}/", round++)});
  };
  const std::vector<double> seconds =
      race(3, {render, [&] { write_with_cairo(folder, 1); }, [&] { write_with_cairo(folder, 2); }});
  report.require("wobble wrote every frame", folder.list("round0").size() == wobble_frames);
  for (const char* name : {"0000.png", "0019.png"}) {
    report.require("both drew the same ball",
                   same_ball(read_image(folder / "round0" / name), read_image(folder / name)));
  }

  const double rate = wobble_frames / seconds[0];
  report.figure("wobble", rate, "fps");
  report.figure("Cairo on one thread", cairo_frames / seconds[1], "fps");
  report.figure("Cairo on two threads", cairo_frames / seconds[2], "fps");
  report.figure("wobble against Cairo on one thread", rate * seconds[1] / cairo_frames, "times");
  report.at_least("wobble against Cairo on two threads", rate * seconds[2] / cairo_frames, 40, "times");
  report.figure("wobble's file", static_cast<double>(file_size(folder / "round0/0000.png")) / 1000, "kB");
  report.figure("Cairo's file", static_cast<double>(file_size(folder / "0000.png")) / 1000, "kB");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("A plain 1080p clip to PNG on two cores", [](Report& report) { compare(report); });
}

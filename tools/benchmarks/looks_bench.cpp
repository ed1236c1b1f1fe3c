// What bloom, glow and the studio cost.
#include <fmt/core.h>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"
#include "raster/filter/post_process.hpp"
#include "raster/rasterizer.hpp"
#include "scene/draw_frame.hpp"
#include "scene/stepper.hpp"

namespace wobble::bench {
namespace {

constexpr Size full_hd{1920, 1080};
constexpr int rounds = 25;

/// One frame of an example, from its display list to pixels, without its `post`.
class ExampleFrame {
 public:
  ExampleFrame(const std::string& name, Rational time, const std::vector<Override>& overrides)
      : scene_(load_scene(testing::project_folder() / "scenes" / (name + ".yaml"), overrides)),
        snapshot_(Stepper(scene_).at(time)) {
    draw_frame(snapshot_, View::fitted(scene_.context.size, full_hd), list_);
  }

  void operator()() { rasterize(list_, image); }

  Image image;

 private:
  Scene scene_;
  Snapshot snapshot_;
  DisplayList list_;
};

Override set(const std::string& assignment) { return {"--set " + assignment, assignment}; }

void measure_bloom(Report& report) {
  ExampleFrame frame("neon", 3, {});
  Image image;
  const auto copy = [&] { image = frame.image; };
  const auto bloom = [&] {
    copy();
    post_process({.bloom = 0.5}, image);
  };
  const auto everything = [&] {
    copy();
    post_process({.bloom = 0.5, .vignette = 0.5, .grain = 0.5, .grain_size = 1.5}, image);
  };
  const std::vector<double> times = race(rounds, {[&] { frame(); }, copy, everything, bloom});
  report.require("bloom changes the picture", image != frame.image);
  report.figure("a frame of neon, without its post", 1e3 * times[0], "ms");
  report.at_most("bloom", 1e3 * (times[3] - times[1]), 6, "ms");
  report.figure("bloom, vignette and grain", 1e3 * (times[2] - times[1]), "ms");
}

/// Discs on a grid, each with a glow of its own.
void measure_glow(Report& report) {
  DisplayList list;
  Image image;
  const auto discs = [&](int side, double radius, bool glowing) {
    list.reset(full_hd);
    const Canvas canvas(list);
    canvas.fill_all(colours::black);
    for (int i = 0; i < side * side; ++i) {
      const Vec2 place{(i % side + 0.5) * full_hd.width / side,
                       (i / side + 0.5) * full_hd.height / side};  // NOLINT(bugprone-integer-division)
      const auto draw = [&](Canvas on) { on.fill(Ellipse::circle(place, radius), Colour::hex(0xff2d95)); };
      if (glowing) canvas.glow({.radius = radius}, draw);
      draw(canvas);
    }
    rasterize(list, image);
  };
  for (const auto& [side, radius] : {std::pair(1, 25.0), std::pair(1, 200.0), std::pair(8, 25.0)}) {
    const auto time = [&, count = side, size = radius](bool glowing) {
      return race(rounds, {[&] { discs(count, size, glowing); }}).front();
    };
    report.figure(fmt::format("{} glowing discs, radius and glow {}", side * side, radius),
                  1e3 * (time(true) - time(false)), "ms");
  }
}

void measure_studio(Report& report) {
  for (const auto& [name, seconds] : {std::pair("jelly_on_rods", 2), std::pair("hex_arena", 6),
                                      std::pair("wrecking_ball", 2), std::pair("product_shot", 3)}) {
    ExampleFrame simple(name, seconds, {set("light.model=simple"), set("camera.aperture=0")});
    ExampleFrame matte(name, seconds, {set("camera.aperture=0"), set("floor.reflect=0")});
    ExampleFrame whole(name, seconds, {});
    const std::vector<double> times = race(rounds, {[&] { simple(); }, [&] { matte(); }, [&] { whole(); }});
    report.require("the models differ", simple.image != matte.image);
    report.figure(fmt::format("{}, simple", name), 1e3 * times[0], "ms");
    report.at_most("  in the studio", times[1] / times[0], 2.5, "times");
    report.figure("  with its mirror and lens", times[2] / times[0], "times");
  }
}

void measure_real_time(Report& report) {
  const std::filesystem::path scene = testing::project_folder() / "scenes/jelly_on_rods.yaml";
  const testing::ScratchFolder folder;
  const auto render = [&] { run_in(folder, {testing::wobble_program(), "render", scene, "-o", "frames/"}); };
  report.at_least("jelly_on_rods to PNG at 720p, against real time",
                  fact_about(scene, "duration") / race(2, {render}).front(), 1, "times");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Bloom, glow and the studio at 1080p on two cores", [](Report& report) {
    keep_to_two_cores();
    wobble::keep_freed_memory();
    wobble::with_threads(2, [&] {
      measure_bloom(report);
      measure_glow(report);
      measure_studio(report);
    });
    measure_real_time(report);
  });
}

// The rasterizer's speed as it reaches a user: the whole program, from its start to its last frame, against AGG's
// drawing alone.
#include <agg_ellipse.h>
#include <fmt/core.h>

#include <cstring>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

constexpr int frames = 120;
/// AGG draws only so many of them.
constexpr int sampled_frames = 8;

const std::string header = fmt::format(
    "size: [1920, 1080]\nduration: {0}f\n"
    "camera: {{position: {{keys: [{{time: 0, value: [960, 540]}}, {{time: {0}f, value: [1000, 540]}}]}}}}\nobjects:\n",
    frames);

struct Disc {
  Vec2 centre;
  double radius = 0;
  int rgb = 0;
};

void measure(Report& report) {
  Random random(1);
  std::vector<Disc> discs(10'000);
  std::string objects = header;
  for (Disc& disc : discs) {
    disc = {{random.between(0, full_hd.width), random.between(0, full_hd.height)},
            random.between(4, 24),
            random.below(1 << 24)};
    objects +=
        fmt::format("- {{type: ball, motion: none, position: [{:.2f}, {:.2f}], radius: {:.2f}, fill: '#{:06x}80'}}\n",
                    disc.centre.x, disc.centre.y, disc.radius, disc.rgb);
  }
  const testing::ScratchFolder folder;
  folder.write("objects.yaml", objects);
  folder.write("crowds.yaml", header +
                                  "- {type: ball, motion: none, repeat: 20, count: 500, radius: {min: 4, max: 24}, "
                                  "palette: ['#ff6b6b80', '#ffd16680', '#06d6a080']}");
  const auto render = [&](const std::string& scene, const std::string& selection, const std::string& out) {
    return run_in(folder, {testing::wobble_program(), "render", scene, "--frames", selection, "--threads", "1",
                           "--format", "rgba", "-o", out});
  };

  AggPainter agg;
  const auto agg_frames = [&] {
    for (int frame = sampled_frames - 1; frame >= 0; --frame) {
      agg.clear();
      for (const auto& [centre, radius, rgb] : discs) {
        agg::ellipse outline(centre.x - 40.0 * frame / frames, centre.y, radius, radius);
        agg.fill(outline, Colour::hex(rgb, 128 / 255.0));
      }
    }
  };
  const std::vector<double> seconds = race(5, {agg_frames, [&] { render("crowds.yaml", "0-last", "/dev/null"); },
                                               [&] { render("objects.yaml", "0-last", "/dev/null"); }});
  const double agg_frame = seconds[0] / sampled_frames;
  report.figure("AGG, a frame", agg_frame * 1e3, "ms");
  report.figure("as 20 crowds, a frame", seconds[1] / frames * 1e3, "ms");
  report.at_least("against AGG", agg_frame * frames / seconds[1], 10, "x");
  report.figure("as 10,000 objects that are written out, a frame", seconds[2] / frames * 1e3, "ms");
  report.at_least("against AGG", agg_frame * frames / seconds[2], 10, "x");

  Image first(full_hd);
  const std::string bytes = render("objects.yaml", "0", "-").out;
  std::memcpy(&first.at(0, 0).r, bytes.data(), std::min(bytes.size(), first.pixels().size_bytes()));
  report.require("both drew the same picture", mean_difference(first, agg.image()) < 1);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark(
      "10,000 still, half-transparent balls under a panning camera, to raw 1080p pixels on one thread",
      [](wobble::bench::Report& report) { wobble::bench::measure(report); });
}

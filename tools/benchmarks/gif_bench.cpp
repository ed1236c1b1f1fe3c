// Each scene in scenes/ as a GIF, beside the same frames through ffmpeg's palettegen and paletteuse.
#include <fmt/core.h>

#include <algorithm>

#include "base/math.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"
#include "encode/clip_reader.hpp"

namespace wobble::bench {
namespace {

namespace fs = std::filesystem;

struct Result {
  double decibels = 0;
  double kilobytes = 0;
};

/// The peak signal-to-noise ratio over the colour channels of all frames, up to 99 dB, and the size.
Result measure(const fs::path& gif, const fs::path& truth, Report& report) {
  ClipReader actual_clip(gif);
  ClipReader true_clip(truth);
  Image actual;
  Image expected;
  double error = 0;
  double samples = 0;
  while (true_clip.read(expected)) {
    const bool matched = actual_clip.read(actual) && actual.size() == expected.size();
    report.require("the GIF has every frame", matched);
    if (!matched) return {};
    for (std::size_t i = 0; i < expected.pixels().size(); ++i) {
      const Pixel p = actual.pixels()[i];
      const Pixel q = expected.pixels()[i];
      if (q.a < 128) continue;
      error += square(p.r - q.r) + square(p.g - q.g) + square(p.b - q.b);
      samples += 3;
    }
  }
  const double decibels = error == 0 ? 99 : 10 * logarithm(square(255) * samples / error) / logarithm(10);
  return {std::min(decibels, 99.0), static_cast<double>(file_size(gif)) / 1000};
}

/// With dithering, ffmpeg gets its ordered kind, the only one that does not crawl. Without, it has its best PSNR and
/// size.
void compare_on(const fs::path& scene, bool dither, Report& report) {
  const testing::ScratchFolder folder;
  std::vector<std::string> render{testing::wobble_program(),
                                  "render",
                                  scene.string(),
                                  "--size",
                                  "640x360",
                                  "--fps",
                                  "25",
                                  "-o",
                                  "truth.mkv",
                                  "-o",
                                  "wobble.gif"};
  if (dither) render.emplace_back("--dither");
  run_in(folder, render);
  run_in(folder, {"ffmpeg", "-v", "error", "-i", "truth.mkv", "-filter_complex",
                  fmt::format("split[a][b];[a]palettegen[p];[b][p]paletteuse=diff_mode=rectangle:dither={}",
                              dither ? "bayer:bayer_scale=4" : "none"),
                  "ffmpeg.gif"});
  const Result ours = measure(folder / "wobble.gif", folder / "truth.mkv", report);
  const Result theirs = measure(folder / "ffmpeg.gif", folder / "truth.mkv", report);
  const std::string name = scene.stem().string() + (dither ? ", dithered" : "");
  report.figure(name + ": ffmpeg's PSNR", theirs.decibels, "dB");
  report.figure(name + ": ffmpeg's size", theirs.kilobytes, "kB");
  report.at_least(name + ": wobble's PSNR above that", ours.decibels - theirs.decibels, 0, "dB");
  report.at_most(name + ": wobble's size against that", ours.kilobytes / theirs.kilobytes, 1, "times");
}

void compare(Report& report) {
  std::vector<fs::path> scenes;
  for (const fs::directory_entry& entry : fs::directory_iterator(WOBBLE_SOURCE_DIR "/scenes")) {
    if (entry.path().extension() == ".yaml") scenes.push_back(entry.path());
  }
  std::ranges::sort(scenes);
  report.require("there are scenes", !scenes.empty());
  for (const bool dither : {false, true}) {
    for (const fs::path& scene : scenes) compare_on(scene, dither, report);
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("GIF quality and size at 640x360 and 25 fps", [](Report& report) { compare(report); });
}

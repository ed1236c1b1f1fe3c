// Excerpts of each scene in scenes/ as a GIF, beside the same frames through ffmpeg's palettegen and paletteuse.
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

std::vector<Image> frames_of(const fs::path& clip) {
  ClipReader reader(clip);
  std::vector<Image> frames;
  for (Image frame; reader.read(frame);) frames.push_back(frame);
  return frames;
}

/// The peak signal-to-noise ratio over the colour channels of all frames, up to 99 dB, and the size.
Result measure(const fs::path& gif, const std::vector<Image>& truth, Report& report) {
  ClipReader actual_clip(gif);
  Image actual;
  double error = 0;
  double samples = 0;
  for (const Image& expected : truth) {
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

constexpr int fps = 25;

/// Three runs of frames from early, midway and late: one palette must serve them all, and within a run each frame is
/// coded against the one before.
std::string excerpts_of(const fs::path& scene) {
  constexpr int run = 8;
  const int frames = static_cast<int>(fact_about(scene, "duration") * fps);
  std::string list;
  for (const int sixths : {1, 3, 5}) {
    const int first = frames * sixths / 6;
    list += fmt::format("{}{}-{}", list.empty() ? "" : ",", first, std::min(first + run, frames) - 1);
  }
  return list;
}

/// With dithering, ffmpeg gets its ordered kind, the only one that does not crawl. Without, it has its best PSNR and
/// size.
void compare_on(const fs::path& scene, Report& report) {
  const testing::ScratchFolder folder;
  const std::string frames = excerpts_of(scene);
  const auto render = [&](std::vector<std::string> outputs) {
    outputs.insert(outputs.begin(), {testing::wobble_program(), "render", scene, "--size", "640x360", "--fps",
                                     std::to_string(fps), "--frames", frames});
    run_in(folder, outputs);
  };
  render({"-o", "truth.mkv", "-o", "wobble.gif"});
  render({"-o", "wobble_dithered.gif", "--dither"});
  const std::string filters =
      "split=3[a][b][c];[a]palettegen,split[p][q];"
      "[b][p]paletteuse=diff_mode=rectangle:dither=none[plain];"
      "[c][q]paletteuse=diff_mode=rectangle:dither=bayer:bayer_scale=4[dithered]";
  run_in(folder, {"ffmpeg", "-v", "error", "-i", "truth.mkv", "-filter_complex", filters, "-map", "[plain]",
                  "ffmpeg.gif", "-map", "[dithered]", "ffmpeg_dithered.gif"});

  const std::vector<Image> truth = frames_of(folder / "truth.mkv");
  for (const bool dither : {false, true}) {
    const std::string ending = dither ? "_dithered.gif" : ".gif";
    const Result ours = measure(folder / ("wobble" + ending), truth, report);
    const Result theirs = measure(folder / ("ffmpeg" + ending), truth, report);
    const std::string name = scene.stem().string() + (dither ? ", dithered" : "");
    report.at_least(fmt::format("{}: PSNR above ffmpeg's {:.1f} dB", name, theirs.decibels),
                    ours.decibels - theirs.decibels, 0, "dB");
    report.at_most(fmt::format("{}: size against ffmpeg's {:.0f} kB", name, theirs.kilobytes),
                   ours.kilobytes / theirs.kilobytes, 1, "times");
  }
}

void compare(Report& report) {
  for (const fs::path& scene : scenes_in("scenes")) compare_on(scene, report);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("GIF quality and size at 640x360 and 25 fps", [](Report& report) { compare(report); });
}

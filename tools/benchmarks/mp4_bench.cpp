// The whole wobble program beside Cairo piped into ffmpeg, with the same x264 settings.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdio>

#include "benchmarks/harness.hpp"
#include "benchmarks/plain_clip.hpp"
#include "benchmarks/programs.hpp"
#include "encode/clip_reader.hpp"

namespace wobble::bench {
namespace {

constexpr int frames = 180;

void write_with_cairo(const testing::ScratchFolder& folder) {
  const std::filesystem::path pipe = folder / "pipe";
  ::mkfifo(pipe.c_str(), 0600);
  testing::Process ffmpeg({"ffmpeg",       "-v",
                           "error",        "-y",
                           "-f",           "rawvideo",
                           "-pix_fmt",     "bgr0",
                           "-s",           "1920x1080",
                           "-r",           "30",
                           "-i",           "pipe",
                           "-vf",          "scale=out_color_matrix=bt709,format=yuv420p",
                           "-colorspace",  "bt709",
                           "-c:v",         "libx264",
                           "-preset",      "veryfast",
                           "-crf",         "18",
                           "-x264-params", "chroma-qp-offset=-4",
                           "-movflags",    "+faststart",
                           "cairo.mp4"},
                          folder.path());
  std::FILE* const stream = std::fopen(pipe.c_str(), "we");
  if (stream == nullptr) throw std::runtime_error("cannot open a pipe to ffmpeg");
  ::fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
  CairoClip clip;
  for (int frame = 0; frame < frames; ++frame) {
    std::fwrite(cairo_image_surface_get_data(clip.draw(frame)), 4, plain_size.pixel_count(), stream);
  }
  std::fclose(stream);
  if (const testing::Finished done = ffmpeg.wait(); done.status != 0) throw std::runtime_error(done.err);
}

/// Empty unless the clip has every frame.
Image last_frame_of(const std::filesystem::path& clip) {
  ClipReader reader(clip);
  Image image;
  int count = 0;
  while (reader.read(image)) ++count;
  return count == frames ? image : Image();
}

void compare(Report& report) {
  keep_to_two_cores();
  const testing::ScratchFolder folder;
  folder.write("ball.yaml", plain_scene);
  const auto render = [&] {
    run_in(folder, {testing::wobble_program(), "render", "ball.yaml", "--duration", fmt::format("{}f", frames),
                    "--preset", "veryfast", "--crf", "18", "-o", "wobble.mp4"});
  };
  const std::vector<double> seconds = race(3, {render, [&] { write_with_cairo(folder); }});
  const Image last = last_frame_of(folder / "wobble.mp4");
  report.require("both encoded the same frames",
                 last.size() == plain_size && same_ball(last, last_frame_of(folder / "cairo.mp4")));
  report.figure("wobble", frames / seconds[0], "fps");
  report.figure("Cairo into ffmpeg", frames / seconds[1], "fps");
  report.at_least("wobble against Cairo into ffmpeg", seconds[1] / seconds[0], 2, "times");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("A plain 1080p clip to MP4 on two cores", [](Report& report) { compare(report); });
}

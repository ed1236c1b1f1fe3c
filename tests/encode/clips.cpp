#include "encode/clips.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <sstream>

#include "base/math.hpp"
#include "encode/clip_reader.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

Frames split_into_frames(const std::string& rgba, Size size) {
  Frames frames;
  const std::size_t length = size.pixel_count() * sizeof(Pixel);
  EXPECT_EQ(rgba.size() % length, 0);
  for (std::size_t at = 0; at + length <= rgba.size(); at += length) {
    std::memcpy(static_cast<void*>(frames.emplace_back(size).pixels().data()), &rgba[at], length);
  }
  return frames;
}

std::vector<int> differences(const Frames& actual, const Frames& expected) {
  if (!std::ranges::equal(actual, expected, {}, &Image::size, &Image::size)) return {255};
  std::vector<int> all;
  for (std::size_t frame = 0; frame < actual.size(); ++frame) {
    for (std::size_t i = 0; i < actual[frame].pixels().size(); ++i) {
      const Pixel p = actual[frame].pixels()[i];
      const Pixel q = expected[frame].pixels()[i];
      const int colour = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
      all.push_back(std::max((colour * q.a + 254) / 255, std::abs(p.a - q.a)));
    }
  }
  return all;
}

}  // namespace

std::vector<std::string> write_clip(const std::filesystem::path& out, const Frames& frames, ClipSettings settings) {
  settings.size = frames.front().size();
  if (settings.frames.empty()) {
    settings.frames.resize(frames.size());
    std::iota(settings.frames.begin(), settings.frames.end(), 0);
  }
  const auto output = open_output(Destination::parse(out.string()), settings);
  for (const int number : output->frames_to_study()) {
    output->study(frames[std::ranges::lower_bound(settings.frames, number) - settings.frames.begin()]);
  }
  output->finish_studying();
  OutgoingFrame frame;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frame.number = settings.frames[i];
    frame.image = &frames[i];
    output->prepare(frame);
    output->write(frame);
  }
  output->finish();
  return output->notes();
}

Frames read_clip(const std::filesystem::path& file) {
  ClipReader reader(file);
  Frames frames;
  for (Image image; reader.read(image);) frames.push_back(image);
  return frames;
}

Frames decode_with_ffmpeg(const std::filesystem::path& file, Size size, const std::vector<std::string>& before_input) {
  std::vector<std::string> command{"ffmpeg", "-v", "error"};
  command.insert(command.end(), before_input.begin(), before_input.end());
  command.insert(command.end(), {"-i", "file:" + file.string(), "-fps_mode", "passthrough", "-sws_flags",
                                 "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
  const Finished done = run(command);
  EXPECT_EQ(done.err, "");
  return split_into_frames(done.out, size);
}

PillowClip decode_with_pillow(const std::filesystem::path& file, Size size) {
  const Finished done = run({"/usr/bin/python3", "-c", R"(
import sys
from PIL import Image, ImageSequence
clip = Image.open(sys.argv[1])
print(int(clip.info.get('loop') == 0), file=sys.stderr)
for frame in ImageSequence.Iterator(clip):
    sys.stdout.buffer.write(frame.convert('RGBA').tobytes())
    print(frame.info.get('duration', 0), file=sys.stderr)
)",
                             file.string()});
  EXPECT_EQ(done.status, 0) << done.err;
  PillowClip clip{split_into_frames(done.out, size)};
  std::istringstream facts(done.err);
  facts >> clip.loops_for_ever;
  for (double delay = 0; facts >> delay;) clip.milliseconds.push_back(delay);
  return clip;
}

std::string probe(const std::filesystem::path& file) {
  return run({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "file:" + file.string()}).out;
}

Image noise(Size size, Random& random) {
  Image image(size);
  for (Pixel& pixel : image.pixels()) pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random.bits()));
  return image;
}

Frames rolling_disc(Size size, int count, Pixel disc, Pixel background) {
  Frames frames(count, Image(size, background));
  const double radius = size.height / 4.0;
  for (int frame = 0; frame < count; ++frame) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const double cover = saturate(radius - length(Vec2{x - radius - 3.3 * frame, y - 2 * radius}));
        if (cover == 0) continue;
        const Pixel behind = background.a == 0 ? Pixel{disc.r, disc.g, disc.b, 0} : background;
        const auto mix = [&](int from, int to) {
          return static_cast<std::uint8_t>(std::lround(from + (to - from) * cover));
        };
        frames[frame].at(x, y) = {mix(behind.r, disc.r), mix(behind.g, disc.g), mix(behind.b, disc.b),
                                  mix(behind.a, disc.a)};
      }
    }
  }
  return frames;
}

int largest_difference(const Frames& actual, const Frames& expected) {
  return std::ranges::max(differences(actual, expected));
}

double mean_difference(const Frames& actual, const Frames& expected) {
  const std::vector<int> all = differences(actual, expected);
  return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
}

}  // namespace wobble::testing

// Makes clips through the Output interface, and reads them back with other people's decoders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "encode/output.hpp"

namespace wobble::testing {

using Frames = std::vector<Image>;

/// Drives an output as the frame pipeline does, and returns its notes. The size and, unless given, the frames' numbers
/// are filled in.
std::vector<std::string> write_clip(const std::filesystem::path& out, const Frames& frames, ClipSettings settings = {});

/// Through ClipReader.
Frames read_clip(const std::filesystem::path& file);
Frames decode_with_ffmpeg(const std::filesystem::path& file, Size size,
                          const std::vector<std::string>& before_input = {});

struct PillowClip {
  Frames frames;
  std::vector<double> milliseconds;
  bool loops_for_ever = false;
};
PillowClip decode_with_pillow(const std::filesystem::path& file, Size size);

/// ffprobe's `key=value` lines for the file and its streams.
std::string probe(const std::filesystem::path& file);

Image noise(Size size, Random& random);
/// A soft-edged disc that moves three pixels a frame over a flat background.
Frames rolling_disc(Size size, int count, Pixel disc, Pixel background);

/// Between channels, as seen: colour counts as far as the expected pixel is opaque. 255 if the shapes differ.
int largest_difference(const Frames& actual, const Frames& expected);
double mean_difference(const Frames& actual, const Frames& expected);

}  // namespace wobble::testing

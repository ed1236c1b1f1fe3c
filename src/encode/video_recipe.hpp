// The codecs and settings behind each format that libav writes.
#pragma once

#include <string>
#include <vector>

#include "encode/output.hpp"
#include "encode/pixel_layout.hpp"
#include "encode/video_module.hpp"

namespace wobble {

struct VideoPlan {
  VideoRecipe recipe;
  PixelLayout layout = PixelLayout::yuv420p;
  std::vector<std::string> notes;
};

/// Throws InputError for a `crf` or `preset` that no format takes.
void check_quality_settings(const ClipSettings& settings);

/// Throws InputError if the format cannot hold this clip.
VideoPlan plan_video(const Destination& destination, const ClipSettings& settings);

}  // namespace wobble

// The codecs and settings behind each format that libav writes.
#pragma once

#include <string>
#include <string_view>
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

inline constexpr int highest_crf = 63;

/// From the quickest to the most thorough.
std::vector<std::string_view> preset_names();

/// Throws InputError for a `crf`, `preset` or `matte` that no format takes.
void check_quality_settings(const ClipSettings& settings);

/// Throws InputError if the format cannot hold this clip.
VideoPlan plan_video(const Destination& destination, const ClipSettings& settings);

}  // namespace wobble

#include "encode/video_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

/// x264's names for how hard to work, and what they mean to the other encoders.
struct Preset {
  std::string_view name;
  int vp9_speed;
  int webp_method;
  int zlib_level;
};

constexpr std::array<Preset, 9> presets{{{"ultrafast", 8, 0, 1},
                                         {"superfast", 6, 0, 2},
                                         {"veryfast", 5, 1, 3},
                                         {"faster", 4, 2, 4},
                                         {"fast", 3, 3, 5},
                                         {"medium", 2, 4, 6},
                                         {"slow", 1, 4, 7},
                                         {"slower", 1, 5, 8},
                                         {"veryslow", 0, 6, 9}}};

constexpr int highest_h264_crf = 51;

/// The thread count changes what x264 and libvpx write, so it follows neither the machine nor `--threads`.
constexpr const char* fixed_threads = "4";

/// For the encoders whose bytes do not depend on it.
std::string available_threads() { return std::to_string(std::min(thread_count(), 16)); }

const Preset& preset_of(const ClipSettings& settings) {
  const std::string name = settings.preset.empty() ? "veryfast" : lower_case(settings.preset);
  const auto* const found = std::ranges::find(presets, name, &Preset::name);
  if (found != presets.end()) return *found;
  throw InputError(fmt::format("unknown --preset {}; use {}", quote(settings.preset), one_of(preset_names())));
}

VideoPlan plan_mp4(const Destination& destination, const ClipSettings& settings) {
  const int crf = settings.crf.value_or(18);
  if (crf > highest_h264_crf) {
    throw InputError(fmt::format("--crf {} is out of range for {}; H.264 takes 0 (best) to {} (smallest)", crf,
                                 destination.description(), highest_h264_crf));
  }
  const Size size{settings.size.width + settings.size.width % 2, settings.size.height + settings.size.height % 2};
  VideoPlan plan{{.muxer = "mp4",
                  .encoder = "libx264",
                  .encoder_options = {{"crf", std::to_string(crf)},
                                      {"preset", std::string(preset_of(settings).name)},
                                      {"threads", fixed_threads},
                                      // At its usual quantizer, chroma would lose its dither.
                                      {"x264-params", "cpu-independent=1:chroma-qp-offset=-4"}},
                  .size = size,
                  .sound_encoder = "aac",
                  .sound_options = {{"b", "192000"}}},
                 PixelLayout::dithered_yuv420p};
  if (size != settings.size) {
    plan.notes.push_back(
        fmt::format("{} is {}x{}: H.264 needs even sides, so the edge of the {}x{} picture is repeated",
                    destination.description(), size.width, size.height, settings.size.width, settings.size.height));
  }
  if (crf == 0) {
    plan.notes.push_back(fmt::format("--crf 0 gives {} a lossless profile that many players lack; 1 plays everywhere",
                                     destination.description()));
  }
  return plan;
}

VideoPlan plan_webm(const ClipSettings& settings) {
  const int speed = preset_of(settings).vp9_speed;
  return {{.muxer = "webm",
           .encoder = "libvpx-vp9",
           .encoder_options = {{"crf", std::to_string(settings.crf.value_or(20))},
                               {"b", "0"},
                               {"deadline", speed > 5 ? "realtime" : "good"},
                               {"cpu-used", std::to_string(speed)},
                               {"row-mt", "1"},
                               {"threads", fixed_threads}},
           .size = settings.size,
           .sound_encoder = "libopus",
           .sound_options = {{"b", "160000"}}},
          settings.transparent ? PixelLayout::yuva420p : PixelLayout::yuv420p};
}

VideoPlan plan_mov(const Destination& destination, const ClipSettings& settings) {
  // At an odd width, 4:2:2 would lose the colour of the last column.
  const bool is_odd = settings.size.width % 2 != 0;
  const bool full = settings.transparent || is_odd;
  VideoPlan plan{{.muxer = "mov",
                  .encoder = is_odd ? "prores_ks" : "prores_aw",  // the second is much faster, but needs an even width
                  // Some editors play ProRes only if it bears Apple's vendor code.
                  .encoder_options = {{"profile", full ? "4" : "3"},
                                      {"vendor", "apl0"},
                                      {"thread_type", "frame"},
                                      {"threads", available_threads()}},
                  .size = settings.size,
                  .sound_encoder = "pcm_s16le"},
                 full ? PixelLayout::yuva444p10le : PixelLayout::yuv422p10le};
  if (full && !settings.transparent) {
    plan.notes.push_back(fmt::format("{} is ProRes 4444, because 422 needs an even width", destination.description()));
  }
  return plan;
}

VideoPlan plan_mkv(const ClipSettings& settings) {
  // Version 3 has checksums and slices for threads, but it cannot cut up a tiny picture.
  const bool sliced = std::min(settings.size.width, settings.size.height) >= 16;
  return {{.muxer = "matroska",
           .encoder = "ffv1",
           .encoder_options = {{"level", sliced ? "3" : "1"}, {"g", "1"}, {"threads", available_threads()}},
           .size = settings.size,
           .sound_encoder = "flac"},
          settings.transparent ? PixelLayout::bgra : PixelLayout::bgr0};
}

VideoPlan plan_apng(const ClipSettings& settings) {
  return {{.muxer = "apng",
           .muxer_options = {{"plays", "0"}},
           .encoder = "apng",
           .encoder_options = {{"pred", "up"}, {"compression_level", std::to_string(preset_of(settings).zlib_level)}},
           .size = settings.size},
          settings.transparent ? PixelLayout::rgba : PixelLayout::rgb24};
}

VideoPlan plan_webp(const Destination& destination, const ClipSettings& settings) {
  constexpr int longest_side = 16383;
  if (std::max(settings.size.width, settings.size.height) > longest_side) {
    throw InputError(fmt::format("{} cannot be {}x{}: WebP ends at {} pixels a side; use --scale or .apng",
                                 destination.description(), settings.size.width, settings.size.height, longest_side));
  }
  // When lossless, "quality" is effort.
  const int method = preset_of(settings).webp_method;
  const int quality = settings.crf ? 100 - *settings.crf : 15 * method;
  return {{.muxer = "webp",
           .muxer_options = {{"loop", "0"}},
           .encoder = "libwebp_anim",
           .encoder_options = {{"lossless", settings.crf ? "0" : "1"},
                               {"quality", std::to_string(quality)},
                               {"compression_level", std::to_string(method)}},
           .size = settings.size},
          PixelLayout::bgra};
}

VideoPlan plan_codecs(const Destination& destination, const ClipSettings& settings) {
  switch (destination.format) {
    case Format::webm:
      return plan_webm(settings);
    case Format::mov:
      return plan_mov(destination, settings);
    case Format::mkv:
      return plan_mkv(settings);
    case Format::apng:
      return plan_apng(settings);
    case Format::webp:
      return plan_webp(destination, settings);
    default:
      return plan_mp4(destination, settings);
  }
}

}  // namespace

std::vector<std::string_view> preset_names() {
  std::vector<std::string_view> names(presets.size());
  std::ranges::transform(presets, names.begin(), &Preset::name);
  return names;
}

void check_quality_settings(const ClipSettings& settings) {
  preset_of(settings);
  if (!settings.matte.opaque()) throw InputError("--matte must be an opaque colour, such as white or \"#10141c\"");
  if (settings.crf && (*settings.crf < 0 || *settings.crf > highest_crf)) {
    throw InputError(
        fmt::format("--crf {} is out of range; it runs from 0 (best) to {} for MP4, and to {} for WebM and WebP",
                    *settings.crf, highest_h264_crf, highest_crf));
  }
}

VideoPlan plan_video(const Destination& destination, const ClipSettings& settings) {
  const Format format = destination.format;
  if ((format == Format::webm || format == Format::mkv || format == Format::webp) && settings.fps > Rational(1000)) {
    throw InputError(fmt::format("{} counts whole milliseconds, so it cannot hold {} fps; lower --fps, or use .mov",
                                 destination.description(), settings.fps.to_string()));
  }
  VideoPlan plan = plan_codecs(destination, settings);
  plan.recipe.pixel_format = name_of(plan.layout);
  // ProRes has no code for it.
  plan.recipe.srgb_transfer = settings.transfer == Transfer::srgb && format != Format::mov;
  plan.recipe.fps_numerator = settings.fps.numerator();
  plan.recipe.fps_denominator = settings.fps.denominator();
  if ((format == Format::apng || format == Format::webp) && settings.fps > Rational(90)) {
    plan.notes.push_back(
        fmt::format("browsers show frames of 10 ms or less for 100 ms, so {} may crawl there; --fps 60 is safe",
                    destination.description()));
  }
  return plan;
}

}  // namespace wobble

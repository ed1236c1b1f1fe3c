#include "encode/output.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "encode/alpha.hpp"
#include "encode/outputs.hpp"
#include "encode/video_recipe.hpp"

namespace wobble {
namespace {

std::unique_ptr<Output> open_format(const Destination& destination, const ClipSettings& settings) {
  switch (destination.format) {
    case Format::png:
      return destination.is_standard_output() ? open_frame_stream(destination, settings)
                                              : open_png_files(destination, settings);
    case Format::y4m:
    case Format::rgba:
      return open_frame_stream(destination, settings);
    case Format::gif:
      return open_gif(destination, settings);
    case Format::flc:
    case Format::fli:
      return open_flic(destination, settings);
    case Format::wav:
      return open_wav(destination, settings);
    default:
      return open_video(destination, settings);
  }
}

}  // namespace

void Output::add_note(std::string note) { notes_.push_back(std::move(note)); }

std::unique_ptr<Output> open_output(const Destination& destination, const ClipSettings& settings) {
  check_quality_settings(settings);
  if (settings.frames.empty() && !destination.is_sequence()) {
    throw InputError(fmt::format("cannot write {}: no frame is selected", destination.description()));
  }

  const Format format = destination.format;
  std::unique_ptr<Output> output = open_format(destination, settings);
  if (settings.crf && format != Format::mp4 && format != Format::webm && format != Format::webp) {
    output->add_note(fmt::format("--crf applies to MP4, WebM and WebP, and not to {}", name_of(format)));
  }
  if (settings.transfer && format != Format::mp4 && format != Format::webm) {
    output->add_note(fmt::format("--transfer applies to MP4 and WebM, and not to {}", name_of(format)));
  }
  if (settings.transparent && settings.matte != ClipSettings().matte && !is_opaque(format) && format != Format::wav) {
    output->add_note(
        fmt::format("{} keeps transparency, so --matte does not show; use --set background=COLOUR", name_of(format)));
  }
  if ((settings.soundtrack || settings.has_mix) && format != Format::png && !holds_sound(format)) {
    output->add_note(fmt::format("{} holds no sound; MP4, WebM, MOV and MKV do", name_of(format)));
  }
  return output;
}

const Image& over_matte(const Image& image, const ClipSettings& settings) {
  thread_local Image flattened;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the frame outlives the call, and copies are dear
  return settings.transparent ? flatten(image, settings.matte, flattened) : image;
}

}  // namespace wobble

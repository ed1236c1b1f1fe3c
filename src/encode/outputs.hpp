// The kinds of Output, among which `open_output` chooses.
#pragma once

#include <memory>

#include "encode/output.hpp"

namespace wobble {

/// A PNG sequence or still. It passes over frames that are not among `settings.frames`.
std::unique_ptr<Output> open_png_files(const Destination& destination, const ClipSettings& settings);
/// Frames one after another, as y4m, rgba or png.
std::unique_ptr<Output> open_frame_stream(const Destination& destination, const ClipSettings& settings);
std::unique_ptr<Output> open_gif(const Destination& destination, const ClipSettings& settings);
/// FLC or FLI.
std::unique_ptr<Output> open_flic(const Destination& destination, const ClipSettings& settings);
/// The sound alone.
std::unique_ptr<Output> open_wav(const Destination& destination, const ClipSettings& settings);
/// What libav writes.
std::unique_ptr<Output> open_video(const Destination& destination, const ClipSettings& settings);

/// Prepares a frame as a PNG file, with the record if the settings have one.
void prepare_png(OutgoingFrame& frame, const ClipSettings& settings);

/// The picture as a format without alpha shows it. The result lasts until this thread's next call.
const Image& over_matte(const Image& image, const ClipSettings& settings);

}  // namespace wobble

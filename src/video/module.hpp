// What the module offers. encode/video_module.hpp describes each.
#pragma once

#include <memory>

#include "encode/video_module.hpp"

namespace wobble::video {

std::unique_ptr<VideoWriter> open_writer(int descriptor, const VideoRecipe& recipe);
std::unique_ptr<VideoReader> open_video_reader(int descriptor);
std::unique_ptr<SoundReader> open_sound_reader(int descriptor);

}  // namespace wobble::video

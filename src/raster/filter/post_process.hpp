#pragma once

#include "draw/post.hpp"
#include "image/image.hpp"

namespace wobble {

/// Bloom and the vignette are measured by the picture's size. Only bloom changes alpha.
void post_process(const Post& post, Image& image);

}  // namespace wobble

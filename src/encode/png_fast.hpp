#pragma once

#include "encode/bytes.hpp"
#include "image/image.hpp"

namespace wobble {

/// `encode_png` with PngEffort::fast, into memory that can be used again. `scratch` grows to the picture's size.
void encode_fast_png(const Image& image, Bytes& file, Bytes& scratch);

}  // namespace wobble

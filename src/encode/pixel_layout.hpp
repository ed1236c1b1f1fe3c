#pragma once

#include <string_view>

#include "encode/bytes.hpp"
#include "image/image.hpp"

namespace wobble {

/// The ways in which encoders take a picture. YUV is BT.709 in limited range, one plane after another without gaps, and
/// each chroma sample is the mean of the pixels that it covers. Ten-bit samples take two bytes, the low one first.
/// The dithered one is so only on slow gradients.
enum class PixelLayout { yuv420p, dithered_yuv420p, yuva420p, yuv422p10le, yuva444p10le, rgb24, rgba, bgr0, bgra };

/// As libav spells it.
std::string_view name_of(PixelLayout layout);

/// `size` is the image's own, or one pixel more a side for either yuv420p, which repeats the last column or row.
void convert_pixels(const Image& image, PixelLayout layout, Size size, Bytes& result);

}  // namespace wobble

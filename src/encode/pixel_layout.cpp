#include "encode/pixel_layout.hpp"

#include <algorithm>
#include <array>

#include "encode/slow_gradients.hpp"
#include "encode/yuv.hpp"

namespace wobble {
namespace {

void convert_to_420(const Image& image, Size size, PixelLayout layout, Bytes& result) {
  const bool with_alpha = layout == PixelLayout::yuva420p;
  const std::size_t width = size.width;
  const std::size_t chroma_width = (width + 1) / 2;
  const std::size_t chroma_count = chroma_width * ((size.height + 1) / 2);
  result.resize(size.pixel_count() * (with_alpha ? 2 : 1) + 2 * chroma_count);
  std::uint8_t* const luma = result.data();
  std::uint8_t* const blue = luma + size.pixel_count();
  std::uint8_t* const red = blue + chroma_count;

  std::vector<ColumnRun> runs{{0, image.width()}};
  for (int y = 0; y < size.height; y += 2) {
    if (layout == PixelLayout::dithered_yuv420p && y % gradient_block == 0) runs = slow_gradients_in(image, y);
    const std::array dithers{Rounding::dithered(y), Rounding::dithered(y + 1), Rounding::dithered(y / 2)};
    for (const auto [left, right, is_gradient] : runs) {
      const auto rounding = [&, dithered = is_gradient](int which) {
        return dithered ? dithers[which] : Rounding::nearest();
      };
      convert_row_pair({.upper = image.row(y).subspan(left, right - left),
                        .lower = image.row(std::min(y + 1, image.height() - 1)).subspan(left, right - left),
                        .width = (right == image.width() ? width : right) - left,
                        .upper_luma = luma + y * width + left,
                        .lower_luma = luma + std::min(y + 1, size.height - 1) * width + left,
                        .blue = blue + y / 2 * chroma_width + left / 2,
                        .red = red + y / 2 * chroma_width + left / 2,
                        .upper_rounding = rounding(0),
                        .lower_rounding = rounding(1),
                        .chroma_rounding = rounding(2)});
    }
  }
  if (with_alpha) std::ranges::transform(image.pixels(), red + chroma_count, &Pixel::a);
}

/// `step` pixels of a row share a chroma sample.
void convert_to_ten_bits(const Image& image, int step, bool with_alpha, Bytes& result) {
  const std::size_t chroma_count = static_cast<std::size_t>((image.width() + step - 1) / step) * image.height();
  result.resize(2 * (image.pixels().size() * (with_alpha ? 2 : 1) + 2 * chroma_count));
  std::uint8_t* next = result.data();
  const auto put = [&next](int sample) {
    *next++ = static_cast<std::uint8_t>(sample);
    *next++ = static_cast<std::uint8_t>(sample >> 8);
  };
  const auto put_plane = [&](const bt709::Weights& weights) {
    convert_to_ten_bit_plane(image.pixels(), weights, next);
    next += 2 * image.pixels().size();
  };

  put_plane(bt709::luma);
  for (const bt709::Weights& chroma : {bt709::blue, bt709::red}) {
    if (step == 1) put_plane(chroma);
    for (int y = 0; step == 2 && y < image.height(); ++y) {
      for (int x = 0; x < image.width(); x += 2) {
        const Pixel p = image.at(x, y);
        const Pixel q = image.at(std::min(x + 1, image.width() - 1), y);
        put(chroma.of_sum(2 * (p.r + q.r), 2 * (p.g + q.g), 2 * (p.b + q.b), 10));
      }
    }
  }
  if (!with_alpha) return;
  for (const Pixel pixel : image.pixels()) put(pixel.a << 2 | pixel.a >> 6);
}

template <std::uint8_t Pixel::*... channels>
void interleave(const Image& image, Bytes& result) {
  result.resize(image.pixels().size() * sizeof...(channels));
  std::uint8_t* next = result.data();
  for (const Pixel pixel : image.pixels()) ((*next++ = pixel.*channels), ...);
}

}  // namespace

std::string_view name_of(PixelLayout layout) {
  constexpr std::array names{"yuv420p", "yuv420p", "yuva420p", "yuv422p10le", "yuva444p10le",
                             "rgb24",   "rgba",    "bgr0",     "bgra"};
  return names[static_cast<std::size_t>(layout)];
}

void convert_pixels(const Image& image, PixelLayout layout, Size size, Bytes& result) {
  switch (layout) {
    case PixelLayout::yuv420p:
    case PixelLayout::dithered_yuv420p:
    case PixelLayout::yuva420p:
      return convert_to_420(image, size, layout, result);
    case PixelLayout::yuv422p10le:
      return convert_to_ten_bits(image, 2, false, result);
    case PixelLayout::yuva444p10le:
      return convert_to_ten_bits(image, 1, true, result);
    case PixelLayout::rgb24:
      return interleave<&Pixel::r, &Pixel::g, &Pixel::b>(image, result);
    case PixelLayout::rgba:
      return interleave<&Pixel::r, &Pixel::g, &Pixel::b, &Pixel::a>(image, result);
    case PixelLayout::bgr0:
    case PixelLayout::bgra:
      return interleave<&Pixel::b, &Pixel::g, &Pixel::r, &Pixel::a>(image, result);
  }
}

}  // namespace wobble

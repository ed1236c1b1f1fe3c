#include "raster/filter/post_process.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/filter/post_process.cpp"
#include <hwy/foreach_target.h>

#include "raster/filter/resample-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {

namespace post {
namespace {

using namespace mesh::HWY_NAMESPACE;

/// Some planes, and where the picture's pixels fall on them.
struct Overlay {
  std::vector<Plane> planes;
  Magnification places;
};

/// The light that the bright parts scatter, as a share of white.
Overlay bloom_of(const Image& image, double amount) {
  // As shares of the picture's size.
  std::array<Gaussian, 4> filter{{{0.0045, 0.3}, {0.011, 0.24}, {0.028, 0.2}, {0.07, 0.16}}};
  const double size = std::sqrt(static_cast<double>(image.size().pixel_count()));
  int factor = 1;
  while (2 * factor <= filter.front().deviation * size) factor *= 2;
  for (Gaussian& term : filter) term = {term.deviation * size / factor, term.weight * amount};

  const auto row_of = [&](int y) { return image.row(y).data(); };
  Overlay bloom{reduced<3>(image.size(), factor, row_of, [](const Colours& pixel) HWY_ATTR {
    // A soft threshold on the strongest channel, so that a pure blue blooms as a yellow does.
    const Floats brightness = saturated(greatest(pixel.rgb()) * splat(1.0F / 115) - splat(140.0F / 115));
    const Vectors light =
        pixel.rgb() * pixel.rgb() * (brightness * brightness * pixel.a * splat(1.0F / (255 * 255 * 255)));
    return std::array{light.x, light.y, light.z};
  })};
  blur_each(bloom.planes, filter);
  bloom.places = Magnification(bloom.planes.front().size(), factor, {}, PixelBox::whole(image.size()));
  return bloom;
}

/// Noise in levels. Grains smaller than a pixel average out.
Overlay grain_of(Size picture, const Post& post) {
  const double factor = std::max(post.grain_size, 1.0);
  const auto side = [&](int pixels) { return static_cast<int>(std::ceil(pixels / factor)); };
  Plane noise({side(picture.width), side(picture.height)});
  for (int y = 0; y < noise.height(); ++y) {
    const Words start = splat(post.grain_seed + static_cast<std::uint32_t>(y) * Size::max_side);
    for (int x = 0; x < noise.width(); x += lanes) {
      Words bits = (start + hn::BitCast(words, counting(ints) + splat(x))) * splat(0x9e3779b1U);
      bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * splat(0x85ebca6bU);
      bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * splat(0xc2b2ae35U);
      hn::Store(hn::ConvertTo(floats, hn::ShiftRight<16>(hn::BitCast(ints, bits))), floats, noise.row(y) + x);
    }
  }
  const std::array filter{Gaussian{0.55, post.grain * std::min(post.grain_size, 1.0) * 44 / 32768}};
  Overlay grain{.places = Magnification(noise.size(), factor, {}, PixelBox::whole(picture))};
  grain.planes.push_back(blurred(noise, filter));
  return grain;
}

/// Screens the bloom over straight colours in linear light, taken as (level + toe)², which is close to sRGB's curve.
HWY_INLINE Colours with_bloom(const Colours& pixel, const std::array<Floats, 3>& bloom) {
  constexpr float toe = 24;
  const auto screened = [](Floats level, Floats light) HWY_ATTR {
    const Floats lifted = level + splat(toe);
    return hn::Sqrt(mixed(lifted * lifted, splat((255 + toe) * (255 + toe)), light)) - splat(toe);
  };
  const auto each = [&](const Vectors& v) HWY_ATTR {
    return Vectors{screened(v.x, bloom[0]), screened(v.y, bloom[1]), screened(v.z, bloom[2])};
  };
  const auto opaque = pixel.a == splat(255.0F);
  if (hn::AllTrue(floats, opaque)) return Colours::of(each(pixel.rgb()), pixel.a);
  // Where there was nothing, it brings as much alpha as its light needs.
  const Vectors premultiplied = each(pixel.rgb() * (pixel.a / splat(255.0F)));
  const Floats alone = screened(splat(0.0F), greatest({bloom[0], bloom[1], bloom[2]}));
  const Floats alpha = pixel.a + (splat(255.0F) - pixel.a) * alone * splat(1.0F / 255);
  return Colours::of(premultiplied * hn::IfThenElseZero(alpha > splat(0.5F), splat(255.0F) / alpha), alpha);
}

HWY_INLINE void store_straight(const Colours& colours, Pixel* pixels) {
  const Words rgb = hn::And(packed(Colours::of(colours.rgb(), splat(255.0F))), splat(0xffffffU));
  const Ints alpha = flat::rounded(colours.a);
  flat::store(hn::IfThenElseZero(alpha > splat(0), hn::Or(hn::BitCast(ints, rgb), hn::ShiftLeft<24>(alpha))), pixels);
}

void finish_rows(const Post& post, const Overlay& bloom, const Overlay& grain, int top, int bottom, Image& image) {
  std::optional<Magnifier<3>> bloom_rows;
  std::optional<Magnifier<1>> grain_rows;
  if (post.bloom > 0) bloom_rows.emplace(bloom.planes, bloom.places);
  if (post.grain > 0) grain_rows.emplace(grain.planes, grain.places);
  const Floats darkening = splat(static_cast<float>(0.9 * post.vignette));
  const int width = image.width();
  const auto per_column = 2 / static_cast<float>(width);
  std::vector<Pixel> row(Band::round_up(width));
  for (int y = top; y < bottom; ++y) {
    if (bloom_rows) bloom_rows->start_row(y);
    if (grain_rows) grain_rows->start_row(y);
    const Floats down_squared = splat(static_cast<float>(square((2.0 * y + 1) / image.height() - 1)));
    std::ranges::copy(image.row(y), row.begin());
    for (int x = 0; x < width; x += lanes) {
      Colours pixel = colours_at(&row[x]);
      if (bloom_rows) pixel = with_bloom(pixel, bloom_rows->at(x));
      const Floats across = flat::counting_from(x) * splat(per_column) + splat(per_column / 2 - 1);
      pixel = dimmed(pixel, splat(1.0F) - darkening * smoothstep((across * across + down_squared) * splat(0.46F)));
      Floats noise = dither_at(x, y);
      if (grain_rows) {
        // As on film, it shows most in the middle tones.
        const Floats tone = dot(pixel.rgb(), splat(mesh::Triple{0.3F / 255, 0.55F / 255, 0.15F / 255}));
        noise += grain_rows->at(x)[0] * (splat(0.3F) + splat(2.8F) * tone * (splat(1.0F) - tone));
      }
      store_straight(Colours::of(pixel.rgb() + thrice(noise), pixel.a), &row[x]);
    }
    std::copy_n(row.begin(), width, image.row(y).begin());
  }
}

}  // namespace

void process(const Post& post, Image& image) {
  const Overlay bloom = post.bloom > 0 ? bloom_of(image, post.bloom) : Overlay{};
  const Overlay grain = post.grain > 0 ? grain_of(image.size(), post) : Overlay{};
  parallel_chunks(image.height(), Band::max_rows, [&](std::size_t top, std::size_t bottom) HWY_ATTR {
    finish_rows(post, bloom, grain, static_cast<int>(top), static_cast<int>(bottom), image);
  });
}

}  // namespace post

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {

void post_process(const Post& post, Image& image) {
  if (post.any() && !image.pixels().empty()) WOBBLE_KERNEL(post::process)(post, image);
}

}  // namespace wobble
#endif

#include "raster/exposure.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/rasterizer.hpp"
#define HWY_TARGET_INCLUDE "raster/exposure.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/blend-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE::exposures {

using namespace flat;

// The sums of a vector of pixels are a vector of red and blue, then one of green and alpha.
constexpr std::ptrdiff_t half = 2 * std::ptrdiff_t{lanes};

void add(std::span<const Pixel> pixels, std::uint16_t* sums) {
  for (std::size_t i = 0; i < pixels.size(); i += lanes, sums += 2 * half) {
    const Channels channels = Channels::of(load(&pixels[i]));
    StoreU(LoadU(unsigned_shorts, sums) + BitCast(unsigned_shorts, channels.red_blue), unsigned_shorts, sums);
    StoreU(LoadU(unsigned_shorts, sums + half) + BitCast(unsigned_shorts, channels.green_alpha), unsigned_shorts,
           sums + half);
  }
}

/// Turns sums into straight pixels, and wipes them.
void take_mean(std::uint16_t* sums, int pictures, std::span<Pixel> pixels) {
  const auto low = [](Ints pair) HWY_ATTR { return And(pair, all(0xffff)); };
  const auto high = [&](Ints pair) HWY_ATTR { return low(hn::ShiftRight<16>(pair)); };
  const auto level = [](Floats value) HWY_ATTR { return ConvertTo(ints, value + all(0.5F)); };
  for (std::size_t i = 0; i < pixels.size(); i += lanes, sums += 2 * half) {
    const Ints red_blue = BitCast(ints, LoadU(unsigned_shorts, sums));
    const Ints green_alpha = BitCast(ints, LoadU(unsigned_shorts, sums + half));
    StoreU(Zero(unsigned_shorts), unsigned_shorts, sums);
    StoreU(Zero(unsigned_shorts), unsigned_shorts, sums + half);

    const Ints cover = high(green_alpha);
    const Floats gain = all(255.0F) / ConvertTo(floats, Max(cover, all(1)));
    const auto straight = [&](Ints sum) HWY_ATTR { return level(ConvertTo(floats, Min(sum, cover)) * gain); };
    const Ints alpha = level(ConvertTo(floats, cover) / all(static_cast<float>(pictures)));
    const Ints red_green = Or(straight(low(red_blue)), hn::ShiftLeft<8>(straight(low(green_alpha))));
    const Ints blue_alpha = Or(straight(high(red_blue)), hn::ShiftLeft<8>(alpha));
    store(IfThenElseZero(alpha > Zero(ints), Or(red_green, hn::ShiftLeft<16>(blue_alpha))), &pixels[i]);
  }
}

}  // namespace wobble::HWY_NAMESPACE::exposures
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {
namespace {

std::size_t sums_in_rows(int rows, Size size) { return std::size_t{4} * Band::round_up(size.width) * rows; }

}  // namespace

Exposure::Exposure(Size size)
    : size_(size),
      sums_(sums_in_rows(size.height, size)),
      locks_((size.height + Band::max_rows - 1) / Band::max_rows) {}

void Exposure::add(std::span<const DisplayList> lists) {
  rasterize_together(lists, [&](const Band& band) {
    const std::scoped_lock lock(locks_[band.box.top / Band::max_rows]);
    WOBBLE_KERNEL(exposures::add)({band.pixels, band.pixel_count()}, &sums_[sums_in_rows(band.box.top, size_)]);
  });
  pictures_ += static_cast<int>(lists.size());
}

void Exposure::develop(Image& image) {
  image.resize(size_);
  const int pictures = pictures_.exchange(0);
  parallel_chunks(size_.height, Band::max_rows, [&](std::size_t begin, std::size_t end) {
    std::vector<Pixel> padded(Band::round_up(size_.width));
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      WOBBLE_KERNEL(exposures::take_mean)(&sums_[sums_in_rows(y, size_)], pictures, padded);
      std::copy_n(padded.begin(), size_.width, image.row(y).begin());
    }
  });
}

}  // namespace wobble
#endif

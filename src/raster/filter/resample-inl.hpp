// From pixels to coarser planes, and back.
#if defined(WOBBLE_FILTER_RESAMPLE) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_FILTER_RESAMPLE
#undef WOBBLE_FILTER_RESAMPLE
#else
#define WOBBLE_FILTER_RESAMPLE
#endif

#include "base/parallel.hpp"
#include "raster/filter/magnification.hpp"
#include "raster/filter/plane.hpp"
#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Reads some planes of one size at the pixels of a picture, a row at a time.
template <std::size_t Count>
class Magnifier {
 public:
  Magnifier(std::span<const Plane> planes, const Magnification& places)
      : planes_(planes), places_(places), rows_({planes.front().width(), Count}) {}

  void start_row(int y) {
    const auto [before, past] = places_.row(y);
    for (std::size_t i = 0; i < Count; ++i) {
      const float* upper = planes_[i].row(before);
      const float* lower = planes_[i].nearest_row(before + 1);
      float* row = rows_.row(static_cast<int>(i));
      const int width = rows_.width();
      for (int x = 0; x < width; x += lanes)
        hn::Store(mixed(hn::Load(floats, upper + x), hn::Load(floats, lower + x), splat(past)), floats, row + x);
      row[width] = row[width - 1];
      starts_[i] = row;
    }
  }

  /// A vector's taps lie within a vector, so a shuffle stands in for a gather.
  HWY_INLINE std::array<Floats, Count> at(int x) const {
    const std::int32_t* befores = places_.befores(x);
    const int first = *befores;
    const auto picks = hn::IndicesFromVec(floats, hn::LoadU(ints, befores) - splat(first));
    const Floats past = hn::LoadU(floats, places_.pasts(x));
    std::array<Floats, Count> values;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; ++i) {
      values[i] = mixed(hn::TableLookupLanes(hn::LoadU(floats, starts_[i] + first), picks),
                        hn::TableLookupLanes(hn::LoadU(floats, starts_[i] + first + 1), picks), past);
    }
    return values;
  }

 private:
  std::span<const Plane> planes_;
  const Magnification& places_;
  Plane rows_;
  std::array<const float*, Count> starts_{};
};

/// Makes each of the first `width` values the sum of two neighbours.
HWY_INLINE void add_pairs(float* row, int width) {
  for (std::ptrdiff_t x = 0; x < width; x += lanes) {
    Floats even;
    Floats odd;
    hn::LoadInterleaved2(floats, row + 2 * x, even, odd);
    hn::Store(even + odd, floats, row + x);
  }
}

/// The means of what `read(colours)` gives for a picture's pixels, over squares whose side, `factor`, is a power of
/// two. `row_of(y)` gives the pixels of a row, whose last one is repeated to fill the last square.
template <std::size_t Count, class RowOf, class Read>
std::vector<Plane> reduced(Size picture, int factor, const RowOf& row_of, const Read& read) {
  const Size size{(picture.width + factor - 1) / factor, (picture.height + factor - 1) / factor};
  const int width = Band::round_up(size.width) * factor;
  std::vector<Plane> planes(Count);
  parallel_for(Count, [&](std::size_t i) { planes[i] = Plane(size); });
  parallel_chunks(size.height, Band::block, [&](std::size_t begin, std::size_t end) HWY_ATTR {
    std::vector<Pixel> pixels(width);
    Plane sums({width, Count});
    std::array<float*, Count> sum_rows{};
    for (std::size_t i = 0; i < Count; ++i) sum_rows[i] = sums.row(static_cast<int>(i));
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      for (float* row : sum_rows) std::fill_n(row, width, 0.0F);
      for (int line = 0; line < factor; ++line) {
        const Pixel* row = row_of(std::min(y * factor + line, picture.height - 1));
        std::fill(std::copy_n(row, picture.width, pixels.begin()), pixels.end(), row[picture.width - 1]);
        for (int x = 0; x < width; x += lanes) {
          const std::array<Floats, Count> values = read(colours_at(&pixels[x]));
#pragma GCC unroll 8
          for (std::size_t i = 0; i < Count; ++i)
            hn::Store(hn::Load(floats, sum_rows[i] + x) + values[i], floats, sum_rows[i] + x);
        }
      }
      for (std::size_t i = 0; i < Count; ++i) {
        for (int side = width / 2; side >= width / factor; side /= 2) add_pairs(sum_rows[i], side);
        const Floats share = splat(1.0F / static_cast<float>(factor * factor));
        for (int x = 0; x < size.width; x += lanes)
          hn::Store(hn::Load(floats, sum_rows[i] + x) * share, floats, planes[i].row(y) + x);
      }
    }
  });
  return planes;
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

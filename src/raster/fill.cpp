// Each kind of shape works out coverage and hands it straight to a brush, so that it never leaves the registers.
#include "raster/fill.hpp"

#include <bit>
#include <utility>

#include "base/simd_kernel.hpp"
#include "raster/ellipse_strips.hpp"
#include "raster/nonzero.hpp"
#define HWY_TARGET_INCLUDE "raster/fill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/brushes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {
namespace {

using namespace brushes;

/// Each lane becomes the sum of itself and those before it.
HWY_INLINE Ints running_sum(Ints values) {
  values += hn::ShiftLeftLanes<1>(ints, values);
  values += hn::ShiftLeftLanes<2>(ints, values);
#if HWY_MAX_BYTES > 16  // those shifts stay inside each half
  values += ConcatLowerLower(ints, hn::Broadcast<3>(values), Zero(ints));
#endif
  return values;
}

HWY_INLINE Ints last_lane(Ints values) { return TableLookupLanes(values, IndicesFromVec(ints, Set(ints, lanes - 1))); }

/// Where a shape goes. `weight` is its opacity, from 0 to `full_weight`.
struct Target {
  Band band;
  PixelBox box;
  int weight;
};

template <class Brush>
void fill_box(const Target& target, const Brush& brush) {
  const auto [band, box, weight] = target;
  for (int y = box.top; y < box.bottom; ++y) {
    brush.span(band.row(y), Band::round_down(box.left), Band::round_up(box.right), y, weight);
  }
}

template <class Brush>
void fill_ellipse(const SmallEllipse& ellipse, const Target& target, const Brush brush) {
  auto [band, box, weight] = target;
  const int width = Band::round_up(box.width());
  box.left = std::min(box.left, band.stride() - width);
  box.right = box.left + width;

  EllipseStrips strips;
  wobble::measure_strips(ellipse, box, static_cast<float>(weight), strips);
  const Ints most = Set(ints, weight);
  for (int y = box.top; y < box.bottom; ++y) {
    const float* area = strips.area[y - box.top].data();
    Pixel* pixels = band.row(y) + box.left;
    for (int i = 0; i < width; i += lanes) {
      const Ints covered = NearestInt(LoadU(floats, area + i + 1) - Load(floats, area + i));
      brush.blend(pixels + i, box.left + i, y, Clamp(covered, Zero(ints), most));
    }
  }
}

/// Paints one row of cells, and wipes it.
template <class Brush>
HWY_INLINE void scan_row(CellGrid& grid, int y, Pixel* row, int weight, const Brush& brush) {
  const int left = grid.box().left;
  auto* cells = reinterpret_cast<std::int32_t*>(grid.cells(y));
  const auto weight_for = [&](Ints coverage) HWY_ATTR {
    const Ints share = Clamp(coverage + coverage, Zero(ints), Set(ints, full_weight));
    return BitCast(ints, MulFixedPoint15(BitCast(shorts, share), BitCast(shorts, Set(ints, weight))));
  };
  Ints height_so_far = Zero(ints);
  int done = 0;
  int word_start = 0;
  for (std::uint64_t& word : grid.touched(y)) {
    for (std::uint64_t blocks = std::exchange(word, 0); blocks != 0; blocks &= blocks - 1) {
      const int start = word_start + std::countr_zero(blocks) * Band::block;
      if (const int height = GetLane(height_so_far); height > 0 && start > done) {
        brush.span(row, left + done, left + start, y, std::min(height, CellGrid::one) * weight / CellGrid::one);
      }
      done = start + Band::block;
      for (int i = start; i < done; i += lanes) {
        const Ints cell = LoadU(ints, cells + i);
        StoreU(Zero(ints), ints, cells + i);
        const Ints area = hn::ShiftRight<16>(hn::ShiftLeft<16>(cell));
        const Ints height = running_sum(hn::ShiftRight<16>(cell - area));
        brush.blend(row + left + i, left + i, y, weight_for(height_so_far + height - area));
        height_so_far += last_lane(height);
      }
    }
    word_start += CellGrid::cells_per_word;
  }
}

template <class Brush>
void fill_cells(CellGrid& grid, const Target& target, const Brush brush) {
  const auto [band, box, weight] = target;
  for (int y = box.top; y < box.bottom; ++y) scan_row(grid, y, band.row(y), weight, brush);
}

CellGrid& traced(StrandRange range, const StrandStore& store, const PixelBox& box) {
  thread_local CellGrid grid;
  thread_local NonzeroSweep sweep;
  grid.start(box);
  sweep.trace(store.strands(range), store.points(), grid);
  return grid;
}

template <class Brush>
void fill_with(const Brush& brush, const PixelShape& shape, const StrandStore& store, const Target& target) {
  if (const auto* ellipse = std::get_if<SmallEllipse>(&shape)) {
    fill_ellipse(*ellipse, target, brush);
  } else if (const auto* strands = std::get_if<StrandRange>(&shape)) {
    fill_cells(traced(*strands, store, target.box), target, brush);
  } else {
    fill_box(target, brush);
  }
}

}  // namespace

void fill_shape(const FillShape& fill, const PixelBox& box, const DisplayList& list, const Band& band,
                const Band& layer) {
  const Target target{band, box, static_cast<int>(fill.opacity * (2 * full_weight) + 1) / 2};
  const InkStore& inks = list.inks();
  if (const auto* solid = std::get_if<SolidInk>(&fill.ink)) {
    fill_with(SolidBrush(Set(ints, std::bit_cast<std::int32_t>(solid->colour))), fill.shape, list.strands(), target);
  } else if (const auto* gradient = std::get_if<GradientInk>(&fill.ink)) {
    const GradientShader shader(inks[*gradient], inks.ramps(inks[*gradient]));
    fill_with(ShadedBrush(shader, inks.opaque(fill.ink)), fill.shape, list.strands(), target);
  } else if (const auto* picture = std::get_if<PictureInk>(&fill.ink)) {
    fill_with(ShadedBrush(PictureShader(inks[*picture]), inks.opaque(fill.ink)), fill.shape, list.strands(), target);
  } else {
    fill_with(ShadedBrush(LayerShader{layer}, false), fill.shape, list.strands(), target);
  }
}

void straighten_alpha(const Band& band) {
  const Ints byte = Set(ints, 255);
  for (Pixel *at = band.pixels, *end = at + band.pixel_count(); at != end; at += lanes) {
    const Ints pixels = load(at);
    const Ints alpha = And(hn::ShiftRight<24>(pixels), byte);
    if (AllTrue(ints, Or(alpha == byte, pixels == Zero(ints)))) continue;
    const Floats gain = Set(floats, 255) / ConvertTo(floats, Max(alpha, Set(ints, 1)));
    const auto straight = [&](Ints channel) HWY_ATTR {
      return ConvertTo(ints, ConvertTo(floats, Min(And(channel, byte), alpha)) * gain + Set(floats, 0.5F));
    };
    const Ints red_green = Or(straight(pixels), hn::ShiftLeft<8>(straight(hn::ShiftRight<8>(pixels))));
    const Ints blue_alpha = Or(straight(hn::ShiftRight<16>(pixels)), hn::ShiftLeft<8>(alpha));
    store(Or(red_green, hn::ShiftLeft<16>(blue_alpha)), at);
  }
}

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::fill_shape(const FillShape& fill, const PixelBox& box, const DisplayList& list, const Band& band,
                        const Band& layer) {
  WOBBLE_KERNEL(fill_shape)(fill, box, list, band, layer);
}

void wobble::straighten_alpha(const Band& band) { WOBBLE_KERNEL(straighten_alpha)(band); }
#endif

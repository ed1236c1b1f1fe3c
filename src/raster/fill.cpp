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

using namespace flat;

/// Each lane becomes the sum of itself and those before it.
HWY_INLINE Ints running_sum(Ints values) {
  values += hn::ShiftLeftLanes<1>(ints, values);
  values += hn::ShiftLeftLanes<2>(ints, values);
#if HWY_MAX_BYTES > 16  // those shifts stay inside each half
  values += ConcatLowerLower(ints, hn::Broadcast<3>(values), Zero(ints));
#endif
  return values;
}

HWY_INLINE Ints last_lane(Ints values) { return TableLookupLanes(values, IndicesFromVec(ints, all(lanes - 1))); }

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
  const Floats most = all(static_cast<float>(weight));
  for (int y = box.top; y < box.bottom; ++y) {
    const float* area = strips.area[y - box.top].data();
    Pixel* pixels = band.row(y) + box.left;
    for (int i = 0; i < width; i += lanes) {
      const Floats covered = LoadU(floats, area + i + 1) - Load(floats, area + i);
      brush.blend(pixels + i, box.left + i, y, in_both_halves(rounded(Clamp(covered, Zero(floats), most))));
    }
  }
}

/// Turns the next cells of a row into weights, and wipes them.
HWY_INLINE Shorts take_coverage(std::int32_t* cells, Ints& height_so_far) {
  static_assert(2 * CellGrid::one == full_weight + 1);
  const Ints cell = Load(ints, cells);
  Store(Zero(ints), ints, cells);
  // Only the low halves of these sums mean anything.
  const Ints height = running_sum(cell);
  const Shorts coverage = Max(in_both_halves(height_so_far + height - hn::ShiftRight<16>(cell)), Zero(shorts));
  height_so_far += last_lane(height);
  return SaturatedAdd(coverage, coverage);
}

/// Turns a word's marks into bits, and wipes them.
HWY_INLINE std::uint64_t take_marks(std::uint8_t* marks) {
  constexpr std::size_t count = hn::MaxLanes(bytes);
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < CellGrid::marks_per_word; i += count) {
    word |= bits_of(bytes, LoadU(bytes, marks + i) != Zero(bytes)) << i;
    StoreU(Zero(bytes), bytes, marks + i);
  }
  return word;
}

/// Lists the blocks that edges touch.
HWY_INLINE std::span<const int> take_touched(CellGrid& grid) {
  int* const first = grid.touched.data();
  int* end = first;
  std::uint8_t* const marks = grid.marks.data();
  for (int word = 0, count = grid.block_count(); word < count; word += CellGrid::marks_per_word) {
    std::uint64_t bits = take_marks(marks + word);
    int* const word_end = end + std::popcount(bits);
    // In batches that may overshoot, because a loop of uneven length is mispredicted.
    for (; end < word_end; end += Band::block) {
#pragma GCC unroll 8
      for (int i = 0; i < Band::block; ++i, bits &= bits - 1) end[i] = word + __builtin_ctzll(bits | 1ULL << 63);
    }
    end = word_end;
  }
  return {first, end};
}

/// Paints the blocks that edges touch, then the even spans between them, and wipes the grid. Every row's heights add
/// up to nothing, so the sum runs on from one row into the next.
template <class Brush>
void fill_cells(CellGrid& grid, const Target& target, const Brush brush) {
  constexpr int too_faint = CellGrid::one / 1024;  // a quarter of a level
  const Band band = target.band;
  const PixelBox box = grid.box;
  const Shorts opacity = all_weights(target.weight);
  const auto place_of = [&box, per_row = (std::int64_t{Band::block} << 32) / box.width() + 1](int block) {
    const auto row = static_cast<int>(block * per_row >> 32);
    return std::pair{box.left + block * Band::block - row * box.width(), box.top + row};
  };

  CellGrid::Block* const blocks = grid.blocks.data();
  CellGrid::Span* spans_end = grid.spans.data();
  Ints height_so_far = Zero(ints);
  int done = 0;
  for (const int block : take_touched(grid)) {
    const int coverage = static_cast<std::int16_t>(GetLane(height_so_far));
    *spans_end = {done, block, coverage};
    spans_end += static_cast<int>(block > done) & static_cast<int>(coverage > too_faint);
    done = block + 1;
    const auto [x, y] = place_of(block);
    for (int i = 0; i < Band::block; i += lanes) {
      const Shorts share = take_coverage(&blocks[block].cells[i], height_so_far);
      brush.blend(band.row(y) + x + i, x + i, y, MulFixedPoint15(share, opacity));
    }
  }

  for (const auto [first_block, end_block, coverage] : std::span(grid.spans.data(), spans_end)) {
    const auto [x, y] = place_of(first_block);
    const int weight = coverage > CellGrid::one - too_faint ? target.weight : coverage * target.weight / CellGrid::one;
    brush.span(band.row(y), x, std::min(x + (end_block - first_block) * Band::block, box.right), y, weight);
  }
}

CellGrid& traced(const ChainShape& shape, const PixelBox& box) {
  thread_local NonzeroSweep sweep;
  thread_local CellGrid grid;
  grid.fill(box, sweep.boundary(shape, box.top, box.bottom));
  return grid;
}

template <class Brush>
void fill_with(const Brush& brush, const PixelShape& shape, const PreparedOutlines& outlines, const Target& target) {
  if (const auto* ellipse = std::get_if<SmallEllipse>(&shape)) {
    fill_ellipse(*ellipse, target, brush);
  } else if (const auto* outline = std::get_if<OutlineId>(&shape)) {
    const PixelBox box = outlines[*outline].box.within(target.box);
    if (!box.empty()) fill_cells(traced(outlines[*outline], box), target, brush);
  } else {
    fill_box(target, brush);
  }
}

}  // namespace

void fill_shape(const FillShape& fill, const PixelBox& box, const ShaderStore& shaders,
                const PreparedOutlines& outlines, const Band& band, const Band& layer) {
  const Target target{band, box, static_cast<int>(fill.opacity * (2 * full_weight) + 1) / 2};
  if (const auto* solid = std::get_if<SolidShader>(&fill.shader)) {
    fill_with(SolidBrush(all(std::bit_cast<std::int32_t>(solid->colour))), fill.shape, outlines, target);
  } else if (const auto* gradient = std::get_if<GradientShader>(&fill.shader)) {
    const GradientSampler sampler(shaders[*gradient], shaders.ramps(shaders[*gradient]));
    fill_with(ShadedBrush(sampler, shaders.opaque(fill.shader)), fill.shape, outlines, target);
  } else if (const auto* picture = std::get_if<PictureShader>(&fill.shader)) {
    fill_with(ShadedBrush(PictureSampler(shaders[*picture]), shaders.opaque(fill.shader)), fill.shape, outlines,
              target);
  } else {
    fill_with(ShadedBrush(LayerSampler{layer}, false), fill.shape, outlines, target);
  }
}

void straighten_alpha(const Band& band) {
  const Ints byte = all(255);
  for (Pixel *at = band.pixels, *end = at + band.pixel_count(); at != end; at += lanes) {
    const Ints pixels = load(at);
    const Ints alpha = And(hn::ShiftRight<24>(pixels), byte);
    if (AllTrue(ints, Or(alpha == byte, pixels == Zero(ints)))) continue;
    const Floats gain = all(255.0F) / ConvertTo(floats, Max(alpha, all(1)));
    const auto straight = [&](Ints channel) HWY_ATTR {
      return ConvertTo(ints, ConvertTo(floats, Min(And(channel, byte), alpha)) * gain + all(0.5F));
    };
    const Ints red_green = Or(straight(pixels), hn::ShiftLeft<8>(straight(hn::ShiftRight<8>(pixels))));
    const Ints blue_alpha = Or(straight(hn::ShiftRight<16>(pixels)), hn::ShiftLeft<8>(alpha));
    store(Or(red_green, hn::ShiftLeft<16>(blue_alpha)), at);
  }
}

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::fill_shape(const FillShape& fill, const PixelBox& box, const ShaderStore& shaders,
                        const PreparedOutlines& outlines, const Band& band, const Band& layer) {
  WOBBLE_KERNEL(fill_shape)(fill, box, shaders, outlines, band, layer);
}

void wobble::straighten_alpha(const Band& band) { WOBBLE_KERNEL(straighten_alpha)(band); }
#endif

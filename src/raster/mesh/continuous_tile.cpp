// Where colour runs on from one triangle to the next, it does not matter which of them owns a sample. So the triangles
// only mark the samples that they cover, and leave their values in the pixels that they touch. The tile is then shaded
// in whole rows.
#include <algorithm>
#include <memory>

#include "base/prefetch.hpp"
#include "base/simd_kernel.hpp"
#include "raster/mesh/tile.hpp"

#define HWY_TARGET_INCLUDE "raster/mesh/continuous_tile.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/cover-inl.hpp"
#include "raster/mesh/texture-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {
namespace {

class ContinuousTile {
 public:
  void draw(const TileJob& job) {
    tile_ = job.tile;
    covered_ = {};
    PixelBox touched;
    const Facet* largest = job.facets.front();
    int largest_area = 0;
    for (std::size_t i = job.facets.size(); i-- > 0;) {
      prefetch_before(job.facets, i);
      const Facet& facet = *job.facets[i];
      const PixelBox box = facet.box.within(job.wanted);
      if (box.empty()) continue;
      add(facet, box);
      touched = touched.joined(box);
      if (box.width() * box.height() > largest_area) {
        largest = &facet;
        largest_area = box.width() * box.height();
      }
    }
    const std::optional<Sampler> sampler = sampler_for(*largest, tile_);
    const int left = Band::round_down(touched.left);
    for (int y = touched.top; y < touched.bottom; ++y) {
      shade_row(*largest, sampler, pixel_of(tile_, left, y), Band::round_up(touched.right) - left,
                job.band.row(y) + left);
    }
  }

 private:
  static constexpr int word_bits = 32;
  using Plane = std::array<float, tile_pixels>;

  /// A tile's facets lie far apart in memory, and so do their varyings.
  static HWY_INLINE void prefetch_before(std::span<const Facet* const> facets, std::size_t i) {
    if (i >= 2) prefetch(facets[i - 2]);
    if (i >= 1) prefetch(facets[i - 1]->varyings);
  }

  void add(const Facet& facet, const PixelBox box) {
    Crossings crossings;
    scan_samples(facet, tile_, box, crossings);
    const Varyings* const varyings = facet.varyings;
    for (int left = box.left & -word_bits; left < box.right; left += word_bits) {
      const PixelBox piece{std::max(left, box.left), box.top, std::min(left + word_bits, box.right), box.bottom};
      mark(crossings, left, piece);
      if (varyings == nullptr) continue;
      if (varyings->texture != nullptr) spread(varyings->texture_point, facet.box, piece, texture_points_);
      if (varyings->has_colour) spread(varyings->colour, facet.box, piece, colours_);
    }
  }

  /// Sets the bits of the covered samples in the 32 columns from `first_column`, and notes the pixels that have any.
  HWY_INLINE void mark(const Crossings& crossings, int first_column, const PixelBox box) {
    const auto from = [&](Ints column) HWY_ATTR {
      const Ints bit = hn::Max(column - splat(first_column), splat(0));
      const Words ones = splat(~0U) << hn::BitCast(words, hn::Min(bit, splat(word_bits - 1)));
      return hn::IfThenElseZero(hn::RebindMask(words, bit < splat(word_bits)), ones);
    };
    std::uint32_t* const lines = covered_[(first_column - tile_.left) / word_bits].data();
    for (int row = box.top - tile_.top, end = box.bottom - tile_.top; row < end; ++row) {
      const RowCover cover(crossings, row);
      Words touched = hn::Zero(words);
      for (int part = 0; part < parts; ++part) {
        const Words span = hn::AndNot(from(cover.rights[part]), from(cover.lefts[part]));
        std::uint32_t* const some = lines + row * samples + part * lanes;
        hn::Store(hn::Or(hn::Load(words, some), span), words, some);
        touched = hn::Or(touched, span);
      }
      touched_[row] = bits_in_any_lane(touched);
    }
  }

  static HWY_INLINE std::uint32_t bits_in_any_lane(Words bits) {
#if HWY_MAX_BYTES > 16
    bits = hn::Or(bits, hn::SwapAdjacentBlocks(bits));
#endif
    bits = hn::Or(bits, hn::Shuffle1032(bits));
    return hn::GetLane(hn::Or(bits, hn::Shuffle2301(bits)));
  }

  /// Writes the ramps' values at the centres of the pixels that were last noted.
  template <std::size_t Count>
  HWY_INLINE void spread(const std::array<Ramp, Count> ramps, const PixelBox origin, const PixelBox box,
                         std::array<Plane, Count>& planes) {
    const int top = box.top - tile_.top;
    const int bottom = box.bottom - tile_.top;
    // What each ramp has at the left end of each row.
    alignas(32) std::array<std::array<float, tile_height>, Count> starts;
    for (int row = top & -lanes; row < bottom; row += lanes) {
      const Floats y = counting(floats) + splat(static_cast<float>(tile_.top + row - origin.top) + 0.5F);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Count; ++i) {
        hn::Store(splat(ramps[i].per_y) * y + splat(ramps[i].start), floats, &starts[i][row]);
      }
    }
    for (int x = box.left & -lanes, tile_left = tile_.left; x < box.right; x += lanes) {
      const Words bit = splat(1U) << (counting(words) + splat(static_cast<std::uint32_t>(x) % word_bits));
      const Floats across = counting(floats) + splat(static_cast<float>(x - origin.left) + 0.5F);
      for (std::ptrdiff_t row = top; row < bottom; ++row) {
        const auto inside = hn::RebindMask(floats, hn::TestBit(splat(touched_[row]), bit));
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
          float* values = &planes[i][row * tile_width + (x - tile_left)];
          const Floats value = splat(ramps[i].per_x) * across + splat(starts[i][row]);
          hn::Store(hn::IfThenElse(inside, value, hn::Load(floats, values)), floats, values);
        }
      }
    }
  }

  /// Draws `count` of the tile's pixels from `first` over `out`. Any facet tells how the whole mesh is coloured.
  void shade_row(const Facet& facet, const std::optional<Sampler>& sampler, int first, int count, Pixel* out) const {
    alignas(32) std::array<std::uint32_t, tile_width> texels;
    if (sampler) sampler->read(&texture_points_[0][first], &texture_points_[1][first], count, texels.data());
    const bool has_colour = facet.varyings != nullptr && facet.varyings->has_colour;
    const bool white = !has_colour && facet.colour == Channels{255, 255, 255, 255};
    const auto colour_at = [&](int i) HWY_ATTR {
      if (sampler && white) return hn::Load(words, &texels[i]);
      const auto channel = [&](int which) HWY_ATTR { return hn::Load(floats, &colours_[which][first + i]); };
      const Colours colour = has_colour ? Colours{channel(0), channel(1), channel(2), channel(3)} : splat(facet.colour);
      return packed(sampler ? multiplied(colour, hn::Load(words, &texels[i])) : colour);
    };
    const bool covered = wholly_covered(first / tile_width);
    if (covered && white && sampler && facet.varyings->texture->opaque()) {
      for (int i = 0; i < count; i += lanes) flat::store(hn::BitCast(ints, hn::Load(words, &texels[i])), out + i);
      return;
    }
    for (int i = 0; i < count; i += lanes) {
      const Words colours = colour_at(i);
      const Ints source = hn::BitCast(ints, covered ? colours : by_coverage(colours, first + i));
      flat::store(flat::over(source, flat::load(out + i)), out + i);
    }
  }

  HWY_INLINE bool wholly_covered(int row) const {
    Words in_all = splat(~0U);
    for (const auto& lines : covered_) {
      for (int part = 0; part < parts; ++part)
        in_all = hn::And(in_all, hn::Load(words, &lines[row * samples + part * lanes]));
    }
    return hn::AllTrue(words, in_all == splat(~0U));
  }

  /// Scales the colours of a vector of pixels by the share of their samples that is covered.
  HWY_INLINE Words by_coverage(Words colours, int pixel) const {
    const std::uint32_t* lines = &covered_[pixel % tile_width / word_bits][pixel / tile_width * samples];
    const Words bit = splat(1U) << (counting(words) + splat(static_cast<std::uint32_t>(pixel % word_bits)));
    Words count = hn::Zero(words);
    for (int line = 0; line < samples; ++line)
      count = count - hn::VecFromMask(words, hn::TestBit(splat(lines[line]), bit));
    return narrowed<sample_bits>(weighed(colours, count));
  }

  /// For each 32 columns and each line of samples, a bit for each column.
  alignas(64) std::array<std::array<std::uint32_t, tile_height * samples>, tile_width / word_bits> covered_;
  /// Where no sample is covered, these hold leftovers.
  alignas(64) std::array<Plane, 2> texture_points_;
  alignas(64) std::array<Plane, 4> colours_;
  /// For each row, a bit for each of 32 pixels in which the last facet covers a sample.
  std::array<std::uint32_t, tile_height> touched_;
  PixelBox tile_;
};

}  // namespace

void draw_continuous_tile(const TileJob& job) {
  thread_local const std::unique_ptr<ContinuousTile> tile = std::make_unique<ContinuousTile>();
  tile->draw(job);
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::mesh::draw_continuous_tile(const TileJob& job) { WOBBLE_KERNEL(draw_continuous_tile)(job); }
#endif

// Where colour runs on from one triangle to the next, it does not matter which of them owns a sample. So the triangles
// only mark the samples that they cover, and leave their values in the pixels that they touch. The tile is then shaded
// in whole rows.
#include <algorithm>
#include <memory>
#include <tuple>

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

  void add(const Facet& facet, const PixelBox box) {
    Crossings crossings;
    scan_samples(facet, tile_, box, crossings);
    for (int y = box.top; y < box.bottom; ++y) {
      const RowCover cover(crossings, y - tile_.top);
      std::tie(lefts_[y - tile_.top], rights_[y - tile_.top]) = cover.extent(box);
      for (int word = (box.left - tile_.left) / word_bits; tile_.left + word * word_bits < box.right; ++word) {
        mark(cover, tile_.left + word * word_bits, &covered_[word][(y - tile_.top) * samples]);
      }
    }
    if (facet.varyings == nullptr) return;
    if (facet.varyings->texture != nullptr) spread(facet.varyings->texture_point, facet.box, box, texture_points_);
    if (facet.varyings->has_colour) spread(facet.varyings->colour, facet.box, box, colours_);
  }

  /// Sets the bits of a row's samples in the 32 columns from `first_column`.
  static HWY_INLINE void mark(const RowCover& cover, int first_column, std::uint32_t* lines) {
    const auto from = [&](Ints column) HWY_ATTR {
      const Ints bit = hn::Max(column - splat(first_column), splat(0));
      const Words ones = splat(~0U) << hn::BitCast(words, hn::Min(bit, splat(word_bits - 1)));
      return hn::IfThenElseZero(hn::RebindMask(words, bit < splat(word_bits)), ones);
    };
    for (int part = 0; part < parts; ++part) {
      const Words span = hn::AndNot(from(cover.rights[part]), from(cover.lefts[part]));
      hn::Store(hn::Or(hn::Load(words, lines + part * lanes), span), words, lines + part * lanes);
    }
  }

  /// Writes the ramps' values at the centres of the pixels that the last facet touched.
  template <std::size_t Count>
  HWY_INLINE void spread(const std::array<Ramp, Count> ramps, const PixelBox origin, const PixelBox box,
                         std::array<Plane, Count>& planes) {
    for (int x = box.left & -lanes; x < box.right; x += lanes) {
      const Ints column = counting(ints) + splat(x);
      Spots at{counting(floats) + splat(static_cast<float>(x - origin.left) + 0.5F),
               splat(static_cast<float>(box.top - origin.top) + 0.5F)};
      for (int row = box.top - tile_.top, end = box.bottom - tile_.top, offset = x - tile_.left; row < end; ++row) {
        const auto inside =
            hn::RebindMask(floats, hn::AndNot(splat(lefts_[row]) > column, splat(rights_[row]) > column));
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
          float* values = &planes[i][row * tile_width + offset];
          hn::Store(hn::IfThenElse(inside, value_at(ramps[i], at), hn::Load(floats, values)), floats, values);
        }
        at.y = at.y + splat(1.0F);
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
    for (int i = 0; i < count; i += lanes) {
      const Ints source = hn::BitCast(ints, by_coverage(colour_at(i), first + i));
      flat::store(flat::over(source, flat::load(out + i)), out + i);
    }
  }

  /// Scales the colours of a vector of pixels by the share of their samples that is covered.
  HWY_INLINE Words by_coverage(Words colours, int pixel) const {
    const std::uint32_t* lines = &covered_[pixel % tile_width / word_bits][pixel / tile_width * samples];
    Words in_all = splat(~0U);
    for (int part = 0; part < parts; ++part) in_all = hn::And(in_all, hn::Load(words, lines + part * lanes));
    if (hn::AllTrue(words, in_all == splat(~0U))) return colours;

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
  /// The columns that the last facet touched in each row.
  std::array<int, tile_height> lefts_;
  std::array<int, tile_height> rights_;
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

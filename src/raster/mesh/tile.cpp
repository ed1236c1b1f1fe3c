#include "raster/mesh/tile.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "base/prefetch.hpp"
#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/mesh/tile.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/cover-inl.hpp"
#include "raster/mesh/floor-inl.hpp"
#include "raster/mesh/shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {
namespace {

/// A thread's working memory. Between layers `taken` and `sums` are zero.
struct Scratch {
  Depths depths;
  /// A translucent layer hides its own far parts, but nothing of later layers, so it works on a copy.
  Depths layer_depths;
  /// For each pixel, the samples that have an owner, and the sum of their colours as a WidePixels' two words.
  alignas(64) std::array<std::uint8_t, tile_pixels + claim_group> taken;
  alignas(64) std::array<std::uint32_t, 2 * (tile_pixels + claim_group)> sums;

  /// Those of all the facets of a layer, one after another.
  std::vector<std::uint8_t> claims;
  /// The part of each facet that they are for.
  std::vector<PixelBox> claimed;
  /// Those of the facet in hand, and their colours.
  alignas(64) std::array<std::uint32_t, tile_pixels + max_lanes> fragments;
  alignas(64) std::array<std::uint32_t, 2 * (tile_pixels + max_lanes)> colours;
};

class TilePainter {
 public:
  TilePainter(const TileJob& job, Scratch& scratch) : job_(job), tile_(job.tile), scratch_(scratch) {}

  void paint() {
    std::span<const Facet* const> rest = job_.facets;
    if (job_.lighting == nullptr) {
      add_flat(rest);
      blend_sums(box_of(rest));
      return;
    }
    const auto take_layer = [&](std::uint32_t layer) {
      const auto end = std::ranges::find_if(rest, [&](const Facet* facet) { return facet->layer != layer; });
      const std::span<const Facet* const> facets(rest.begin(), end);
      rest = rest.subspan(facets.size());
      return facets;
    };
    clear_depths(box_of(rest));
    const std::span<const Facet* const> opaque = take_layer(0);
    add_solid(opaque, scratch_.depths);
    if (job_.lighting->ground) blend_floor();
    blend_sums(box_of(opaque));

    while (!rest.empty()) {
      const std::span<const Facet* const> layer = take_layer(rest.front()->layer);
      const PixelBox box = box_of(layer);
      copy_depths(box);
      add_solid(layer, scratch_.layer_depths);
      blend_sums(box);
    }
  }

 private:
  /// What is wanted of the facets, from a column where vectors start.
  PixelBox box_of(std::span<const Facet* const> facets) const {
    PixelBox box;
    for (const Facet* facet : facets) box = box.joined(facet->box);
    box.left &= -max_lanes;
    return box.within(job_.wanted);
  }

  /// Starts from the floor's depths, which hides what is under it.
  void clear_depths(const PixelBox box) {
    if (!job_.lighting->ground) {
      for (int y = box.top; y < box.bottom; ++y) {
        std::fill_n(&scratch_.depths[pixel_of(tile_, box.left, y) * samples], box.width() * samples, 0.0F);
      }
      return;
    }
    const Ramp floor = job_.lighting->ground->nearness;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int part = 0; part < parts; ++part) {
        Floats nearness = value_at(floor, sample_spots(box.left, y, part));
        float* depths = &scratch_.depths[pixel_of(tile_, box.left, y) * samples + part * lanes];
        for (int x = 0; x < box.width(); ++x) {
          hn::Store(at_least(nearness, 0), floats, depths + x * samples);
          nearness = nearness + splat(floor.per_x);
        }
      }
    }
  }

  void copy_depths(const PixelBox& box) {
    for (int y = box.top; y < box.bottom; ++y) {
      const int first = pixel_of(tile_, box.left, y) * samples;
      std::copy_n(&scratch_.depths[first], (box.right - box.left) * samples, &scratch_.layer_depths[first]);
    }
  }

  /// Room for one facet's claims, after the first `used`.
  std::uint8_t* claims_after(std::size_t used) {
    if (scratch_.claims.size() < used + tile_pixels) scratch_.claims.resize(2 * (used + tile_pixels));
    return &scratch_.claims[used];
  }

  void add_flat(std::span<const Facet* const> facets) {
    const auto all_covered = [](auto covered, Floats /*nearness*/, std::ptrdiff_t /*sample*/)
                                 HWY_ATTR { return bits_of(covered); };
    std::uint8_t* claims = claims_after(0);
    for (const Facet* facet : facets) {
      const PixelBox box = facet->box.within(job_.wanted);
      if (box.empty()) continue;
      claim_polygon(*facet, tile_, box, claims, all_covered);
      settle(*facet, box, claims);
    }
  }

  void add_solid(std::span<const Facet* const> facets, Depths& depths) {
    const auto nearer = [held = depths.data()](auto covered, Floats nearness, std::ptrdiff_t sample)
                            HWY_ATTR { return contest(nearness, covered, held + sample); };
    std::size_t used = 0;
    scratch_.claimed.resize(facets.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
      prefetch(facets[std::min(i + 2, facets.size() - 1)]);
      const Facet* facet = facets[i];
      PixelBox box = facet->box.within(job_.wanted);
      if (!box.empty() && facet->bulge == nullptr) box = without_hidden_foot(*facet, tile_, box, depths);
      scratch_.claimed[i] = box;
      if (box.empty()) continue;
      if (facet->bulge != nullptr) {
        claim_ellipsoid(*facet, tile_, box, claims_after(used), depths);
      } else {
        claim_polygon(*facet, tile_, box, claims_after(used), nearer);
      }
      used += claim_pitch(box) * box.height();
    }
    for (std::size_t i = facets.size(); i-- > 0;) {
      const PixelBox box = scratch_.claimed[i];
      if (box.empty()) continue;
      used -= claim_pitch(box) * box.height();
      settle(*facets[i], box, &scratch_.claims[used]);
    }
  }

  /// Gives a facet those of its claimed samples that have no owner yet. Calls `receive(pixel, masks)` for each group
  /// of pixels where it got any, with a byte of `masks` for each.
  template <class Receive>
  HWY_INLINE void grant(const PixelBox box, const std::uint8_t* claims, const Receive& receive) {
    static_assert(std::endian::native == std::endian::little);
    std::uint8_t* const taken = scratch_.taken.data();
    const int pitch = claim_pitch(box);
    const int end = pixel_of(tile_, box.left, box.bottom);
    for (int row = pixel_of(tile_, box.left, box.top); row < end; row += tile_width) {
      for (int pixel = row; pixel < row + pitch; pixel += claim_group, claims += claim_group) {
        std::uint64_t claimed = 0;
        std::uint64_t before = 0;
        std::memcpy(&claimed, claims, claim_group);
        std::memcpy(&before, taken + pixel, claim_group);
        if ((claimed & ~before) == 0) continue;
        const std::uint64_t after = before | claimed;
        std::memcpy(taken + pixel, &after, claim_group);
        receive(pixel, claimed & ~before);
      }
    }
  }

  /// Adds the colour of what is left of a facet's claims to the sums.
  void settle(const Facet& facet, const PixelBox& box, const std::uint8_t* claims) {
    if (is_even(facet, job_.lighting)) {
      settle_evenly(even_colour(facet, job_.lighting), box, claims);
      return;
    }
    std::uint32_t* const fragments = scratch_.fragments.data();
    std::size_t count = 0;
    grant(box, claims, [&](int pixel, std::uint64_t masks) {
    // Each is written, and kept only if it has samples: a branch would often be mispredicted.
#pragma GCC unroll 8
      for (int i = 0; i < claim_group; ++i, masks >>= 8) {
        fragments[count] = Fragment::of(pixel + i, masks & 255);
        count += (masks & 255) != 0 ? 1 : 0;
      }
    });
    if (count == 0) return;
    if (job_.lighting != nullptr) {
      shade_solid(facet, tile_, *job_.lighting, {fragments, count}, scratch_.colours.data());
    } else {
      shade_flat(facet, tile_, {fragments, count}, scratch_.colours.data());
    }
    const hn::FixedTag<std::uint32_t, 2> pixel;
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t* sum = &scratch_.sums[2 * (fragments[i] >> Fragment::pixel_shift)];
      hn::Store(hn::Load(pixel, sum) + hn::Load(pixel, &scratch_.colours[2 * i]), pixel, sum);
    }
  }

  HWY_INLINE void settle_evenly(Words colours, const PixelBox& box, const std::uint8_t* claims) {
    const hn::Repartition<std::uint8_t, decltype(words)> bytes;
    const hn::Repartition<std::uint16_t, decltype(words)> channels;
    const hn::Repartition<std::uint64_t, decltype(words)> pixels;
    const WidePixels wide = weighed(colours, splat(1U));
    const auto colour = hn::BitCast(channels, hn::InterleaveLower(words, wide.red_blue, wide.green_alpha));
    // Picks each pixel's byte for the low half of its four channels, and zero for the high half.
    alignas(32) static constexpr auto picks = [] {
      std::array<std::uint8_t, 8 * claim_group> table{};
      for (std::size_t i = 0; i < table.size(); ++i) table[i] = i % 2 == 0 ? i / 8 : 0x80;
      return table;
    }();
    std::uint32_t* const sums = scratch_.sums.data();
    grant(box, claims, [&](std::ptrdiff_t pixel, std::uint64_t masks) HWY_ATTR {
      const auto counts = hn::PopulationCount(hn::BitCast(bytes, hn::Set(pixels, masks)));
#pragma GCC unroll 4
      for (int word = 0; word < 2 * claim_group; word += lanes) {
        const auto weights = hn::BitCast(channels, hn::TableLookupBytesOr0(counts, hn::Load(bytes, &picks[4 * word])));
        std::uint32_t* some = sums + 2 * pixel + word;
        hn::StoreU(hn::LoadU(words, some) + hn::BitCast(words, colour * weights), words, some);
      }
    });
  }

  void blend_floor() {
    FloorPainter floor(*job_.lighting, job_.wanted);
    const PixelBox& box = job_.wanted;
    for (int y = box.top; y < box.bottom; ++y) {
      floor.paint(box.left, box.right, y, &scratch_.taken[pixel_of(tile_, box.left, y)], job_.band.row(y));
    }
  }

  /// Ends a layer.
  void blend_sums(const PixelBox box) {
    for (int y = box.top; y < box.bottom; ++y) {
      const int first = pixel_of(tile_, box.left, y);
      std::uint32_t* sums = &scratch_.sums[2 * first];
      std::uint8_t* taken = &scratch_.taken[first];
      Pixel* row = job_.band.row(y) + box.left;
      for (std::ptrdiff_t x = 0; x < box.width(); x += lanes) {
        WidePixels wide;
        hn::LoadInterleaved2(words, sums + 2 * x, wide.red_blue, wide.green_alpha);
        hn::Store(hn::Zero(words), words, sums + 2 * x);
        hn::Store(hn::Zero(words), words, sums + 2 * x + lanes);
        std::memset(taken + x, 0, lanes);
        flat::store(flat::over(hn::BitCast(ints, narrowed<sample_bits>(wide)), flat::load(row + x)), row + x);
      }
    }
  }

  const TileJob& job_;
  const PixelBox tile_;
  Scratch& scratch_;
};

}  // namespace

void draw_tile(const TileJob& job) {
  thread_local const std::unique_ptr<Scratch> scratch = std::make_unique<Scratch>();
  TilePainter(job, *scratch).paint();
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::mesh::draw_tile(const TileJob& job) { WOBBLE_KERNEL(draw_tile)(job); }
#endif

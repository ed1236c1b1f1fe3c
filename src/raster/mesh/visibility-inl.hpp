// The steps of drawing a tile that do not depend on how it is lit.
#if defined(WOBBLE_MESH_VISIBILITY) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_VISIBILITY
#undef WOBBLE_MESH_VISIBILITY
#else
#define WOBBLE_MESH_VISIBILITY
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "base/prefetch.hpp"
#include "raster/mesh/cover-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// A thread's working memory. Between layers `taken` and `sums` are zero.
struct SampleScratch {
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

/// Splits the facets of one layer off the front of `rest`.
inline std::span<const Facet* const> take_layer(std::span<const Facet* const>& rest, std::uint32_t layer) {
  const auto end = std::ranges::find_if(rest, [&](const Facet* facet) { return facet->layer != layer; });
  const std::span<const Facet* const> facets(rest.begin(), end);
  rest = rest.subspan(facets.size());
  return facets;
}

/// Finds what is seen of a tile's facets, and adds up their colours. A painter derives from it to shade them.
class TileSampler {
 protected:
  TileSampler(const TileJob& job, SampleScratch& scratch) : job_(job), tile_(job.tile), scratch_(scratch) {}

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

  void copy_depths(const PixelBox& box, Depths& copy) {
    for (int y = box.top; y < box.bottom; ++y) {
      const int first = pixel_of(tile_, box.left, y) * samples;
      std::copy_n(&scratch_.depths[first], (box.right - box.left) * samples, &copy[first]);
    }
  }

  /// Room for one facet's claims, after the first `used`.
  std::uint8_t* claims_after(std::size_t used) {
    if (scratch_.claims.size() < used + tile_pixels) scratch_.claims.resize(2 * (used + tile_pixels));
    return &scratch_.claims[used];
  }

  /// Calls `settle(facet, box, claims)` for each facet that won samples, from the last to the first.
  template <class Settle>
  void contest_samples(std::span<const Facet* const> facets, Depths& depths, const Settle& settle) {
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

  /// Grants the claims, and lists what they got.
  HWY_INLINE std::span<const std::uint32_t> fragments_of(const PixelBox& box, const std::uint8_t* claims) {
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
    return {fragments, count};
  }

  /// Adds the weighed `colours` of these fragments to their pixels' sums.
  HWY_INLINE void add_to_sums(std::span<const std::uint32_t> fragments) {
    const hn::FixedTag<std::uint32_t, 2> pixel;
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      std::uint32_t* sum = &scratch_.sums[2 * (fragments[i] >> Fragment::pixel_shift)];
      hn::Store(hn::Load(pixel, sum) + hn::Load(pixel, &scratch_.colours[2 * i]), pixel, sum);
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
  SampleScratch& scratch_;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

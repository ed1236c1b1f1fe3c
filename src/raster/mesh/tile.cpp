#include "raster/mesh/tile.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "base/simd_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/mesh/tile.cpp"
#include <hwy/foreach_target.h>

#include "raster/brushes-inl.hpp"
#include "raster/mesh/cover-inl.hpp"
#include "raster/mesh/shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// A thread's working memory. Between layers `taken` and `sums` are zero.
struct Scratch {
  Depths depths;
  /// A translucent layer hides its own far parts, but nothing of later layers, so it works on a copy.
  Depths layer_depths;
  /// For each pixel, the samples that have an owner, and the sum of their colours as a WidePixels' two words.
  alignas(64) std::array<std::uint8_t, tile_pixels> taken;
  alignas(64) std::array<std::uint32_t, 2 * tile_pixels> sums;

  std::vector<std::uint32_t> claims;
  /// Where each facet's claims start.
  std::vector<std::size_t> first_claims;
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
    const Ramp floor = job_.lighting->ground ? job_.lighting->ground->nearness : Ramp{};
    for (int y = box.top; y < box.bottom; ++y) {
      for (int part = 0; part < parts; ++part) {
        Spots at = sample_spots(box.left, y, part);
        float* depths = &scratch_.depths[pixel_of(tile_, box.left, y) * samples + part * lanes];
        for (int x = 0; x < box.right - box.left; ++x) {
          hn::Store(at_least(value_at(floor, at), 0), floats, depths + x * samples);
          at.x = at.x + splat(1.0F);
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
  std::uint32_t* claims_after(std::size_t used) {
    const std::size_t needed = used + tile_pixels + 1;
    if (scratch_.claims.size() < needed) scratch_.claims.resize(2 * needed);
    return &scratch_.claims[used];
  }

  void add_flat(std::span<const Facet* const> facets) {
    std::uint32_t* claims = claims_after(0);
    for (const Facet* facet : facets) {
      const PixelBox box = facet->box.within(job_.wanted);
      if (!box.empty()) settle(*facet, {claims, claim_flat(*facet, tile_, box, claims)});
    }
  }

  void add_solid(std::span<const Facet* const> facets, Depths& depths) {
    std::vector<std::size_t>& firsts = scratch_.first_claims;
    firsts.assign(1, 0);
    for (const Facet* facet : facets) {
      const PixelBox box = facet->box.within(job_.wanted);
      std::uint32_t* end = claims_after(firsts.back());
      if (!box.empty()) {
        end = facet->bulge != nullptr ? claim_ellipsoid(*facet, tile_, box, depths, end)
                                      : claim_polygon(*facet, tile_, box, depths, end);
      }
      firsts.push_back(end - scratch_.claims.data());
    }
    for (std::size_t i = facets.size(); i-- > 0;) {
      if (firsts[i] < firsts[i + 1]) settle(*facets[i], {&scratch_.claims[firsts[i]], firsts[i + 1] - firsts[i]});
    }
  }

  /// Calls `receive(pixel, mask)` with the samples of each claim that had no owner, which they now have.
  template <class Receive>
  HWY_INLINE void grant(std::span<const std::uint32_t> claims, const Receive& receive) {
    std::uint8_t* const taken = scratch_.taken.data();
    for (const std::uint32_t claim : claims) {
      const std::uint32_t pixel = claim >> 8;
      const std::uint32_t before = taken[pixel];
      taken[pixel] = static_cast<std::uint8_t>(before | claim);
      receive(pixel, claim & ~before & 255);
    }
  }

  /// Adds to a pixel's four channels at once.
  static HWY_INLINE void add_to(std::uint32_t* sums, std::uint32_t pixel, std::uint64_t colour) {
    std::uint64_t sum = 0;
    std::memcpy(&sum, sums + 2 * std::size_t{pixel}, sizeof sum);
    sum += colour;
    std::memcpy(sums + 2 * std::size_t{pixel}, &sum, sizeof sum);
  }

  /// Gives a facet what is left of its claims, and adds its colour there.
  void settle(const Facet& facet, std::span<const std::uint32_t> claims) {
    std::uint32_t* const sums = scratch_.sums.data();
    if (is_even(facet, job_.lighting)) {
      const WidePixels wide = weighed(even_colour(facet, job_.lighting), splat(1U));
      const std::uint64_t colour = hn::GetLane(wide.red_blue) | std::uint64_t{hn::GetLane(wide.green_alpha)} << 32;
      grant(claims, [&](std::uint32_t pixel, std::uint32_t mask)
                        HWY_ATTR { add_to(sums, pixel, colour * hwy::PopCount(mask)); });
      return;
    }
    std::uint32_t* const fragments = scratch_.fragments.data();
    std::size_t count = 0;
    grant(claims, [&](std::uint32_t pixel, std::uint32_t mask) {
      fragments[count] = Fragment::of(pixel, mask);
      count += mask != 0 ? 1 : 0;
    });
    if (count == 0) return;
    const std::uint32_t* const colours = scratch_.colours.data();
    shade(facet, job_, {fragments, count}, scratch_.colours.data());
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t colour = 0;
      std::memcpy(&colour, colours + 2 * i, sizeof colour);
      add_to(sums, fragments[i] >> Fragment::pixel_shift, colour);
    }
  }

  /// Draws `source(x, y)`, a vector of pixels at a time, over the picture in `box`.
  template <class Source>
  HWY_INLINE void blend(const PixelBox box, const Source& source) {
    namespace brushes = wobble::HWY_NAMESPACE::flat;
    for (int y = box.top; y < box.bottom; ++y) {
      Pixel* row = job_.band.row(y);
      for (int x = box.left; x < box.right; x += lanes) {
        brushes::store(brushes::over(hn::BitCast(ints, source(x, y)), brushes::load(row + x)), row + x);
      }
    }
  }

  void blend_floor() {
    const hn::Rebind<std::uint8_t, decltype(words)> masks;
    blend(job_.wanted, [&](int x, int y) HWY_ATTR {
      const auto taken = hn::LoadU(masks, &scratch_.taken[pixel_of(tile_, x, y)]);
      if (hn::AllTrue(masks, taken == hn::Set(masks, 255))) return hn::Zero(words);
      return floor_at(*job_.lighting,
                      {hn::Iota(floats, 0.5F) + splat(static_cast<float>(x)), splat(static_cast<float>(y) + 0.5F)});
    });
  }

  /// Ends a layer.
  void blend_sums(const PixelBox box) {
    blend(box, [&](int x, int y) HWY_ATTR {
      const int pixel = pixel_of(tile_, x, y);
      std::uint32_t* sums = &scratch_.sums[2 * pixel];
      WidePixels wide;
      hn::LoadInterleaved2(words, sums, wide.red_blue, wide.green_alpha);
      std::fill_n(sums, 2 * lanes, 0);
      std::fill_n(&scratch_.taken[pixel], lanes, 0);
      return narrowed<sample_bits>(wide);
    });
  }

  const TileJob& job_;
  const PixelBox tile_;
  Scratch& scratch_;
};

void draw_tile(const TileJob& job) {
  thread_local const std::unique_ptr<Scratch> scratch = std::make_unique<Scratch>();
  TilePainter(job, *scratch).paint();
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::mesh::draw_tile(const TileJob& job) { WOBBLE_KERNEL(draw_tile)(job); }
#endif

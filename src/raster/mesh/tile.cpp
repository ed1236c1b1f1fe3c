#include "raster/mesh/tile.hpp"

#include <memory>

#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/mesh/tile.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/floor-inl.hpp"
#include "raster/mesh/shade-inl.hpp"
#include "raster/mesh/visibility-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {
namespace {

class TilePainter : TileSampler {
 public:
  TilePainter(const TileJob& job, SampleScratch& scratch) : TileSampler(job, scratch) {}

  void paint() {
    std::span<const Facet* const> rest = job_.facets;
    if (job_.lighting == nullptr) {
      add_flat(rest);
      blend_sums(box_of(rest));
      return;
    }
    clear_depths(box_of(rest));
    const std::span<const Facet* const> opaque = take_layer(rest, 0);
    add_solid(opaque, scratch_.depths);
    if (job_.lighting->ground) blend_floor();
    blend_sums(box_of(opaque));

    while (!rest.empty()) {
      const std::span<const Facet* const> layer = take_layer(rest, rest.front()->layer);
      const PixelBox box = box_of(layer);
      copy_depths(box, scratch_.layer_depths);
      add_solid(layer, scratch_.layer_depths);
      blend_sums(box);
    }
  }

 private:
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
    contest_samples(facets, depths, [&](const Facet& facet, const PixelBox& box, const std::uint8_t* claims) HWY_ATTR {
      settle(facet, box, claims);
    });
  }

  /// Adds the colour of what is left of a facet's claims to the sums.
  void settle(const Facet& facet, const PixelBox& box, const std::uint8_t* claims) {
    if (is_even(facet, job_.lighting)) {
      settle_evenly(even_colour(facet, job_.lighting), box, claims);
      return;
    }
    const std::span<const std::uint32_t> fragments = fragments_of(box, claims);
    if (fragments.empty()) return;
    if (job_.lighting != nullptr) {
      shade_solid(facet, tile_, *job_.lighting, fragments, scratch_.colours.data());
    } else {
      shade_flat(facet, tile_, fragments, scratch_.colours.data());
    }
    add_to_sums(fragments);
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
};

}  // namespace

void draw_tile(const TileJob& job) {
  thread_local const std::unique_ptr<SampleScratch> scratch = std::make_unique<SampleScratch>();
  TilePainter(job, *scratch).paint();
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::mesh::draw_tile(const TileJob& job) { WOBBLE_KERNEL(draw_tile)(job); }
#endif

#include "raster/studio/studio_tile.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/studio/studio_tile.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/shade-inl.hpp"
#include "raster/mesh/visibility-inl.hpp"
#include "raster/studio/materials-inl.hpp"
#include "raster/studio/studio_floor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

namespace {

using Substance = Space::Solid::Substance;

/// Fragments that wait to be shaded together, so that small triangles fill whole vectors.
struct Batch {
  /// It is shaded once it has this many, and one more facet may have come by then.
  static constexpr std::size_t enough = 256;
  static constexpr std::size_t room = enough + tile_pixels + max_lanes;
  template <class Item>
  struct alignas(64) Each : std::array<Item, room> {};

  std::size_t count = 0;
  Shading shading;
  Each<std::uint32_t> fragments;
  Each<float> distance;
  Each<float> curvature;
  std::array<Each<float>, 3> normal;
  std::array<Each<float>, 4> colour;
  /// Of glass: the nearness of the next surface behind.
  Each<float> exit;
};

/// For each pixel, the eight numbers of a Veil.
struct alignas(64) Veils : std::array<std::array<float, tile_pixels>, 8> {};

struct StudioScratch : SampleScratch {
  Batch batch;
  /// As the far side of glass has left them.
  Depths far_depths;
  /// That of the layer in hand, and that of the layers before it. Both are zero between tiles.
  Veils layer;
  Veils layers;
};

/// How far a facet's normal turns across a pixel. Unless it is an ellipsoid, that is at a distance of 1.
float curvature_of(const Facet& facet) {
  if (facet.bulge != nullptr) return facet.bulge->pixel;
  if (facet.varyings == nullptr || !facet.varyings->has_normal) return 0;
  float sum = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Ramp& ramp = facet.varyings->normal[axis];
    const float across = ramp.per_x - facet.normal[axis] * facet.nearness.per_x;
    const float down = ramp.per_y - facet.normal[axis] * facet.nearness.per_y;
    sum += across * across + down * down;
  }
  return std::sqrt(sum);
}

class StudioPainter : TileSampler {
 public:
  StudioPainter(const TileJob& job, const StudioView& view, StudioScratch& scratch)
      : TileSampler(job, scratch), view_(view), own_(scratch), batch_(scratch.batch) {}

  std::unique_ptr<TranslucentTile> paint() {
    std::span<const Facet* const> rest = job_.facets;
    clear_depths(box_of(rest));
    const std::span<const Facet* const> opaque = take_layer(rest, 0);
    add_layer(opaque, scratch_.depths);
    if (job_.lighting->ground) blend_floor();
    blend_sums(box_of(opaque));
    if (rest.empty()) return nullptr;

    const PixelBox whole = box_of(rest);
    is_translucent_ = true;
    while (!rest.empty()) {
      // The far sides of a group's solids have the odd number before that of their near sides.
      const std::uint32_t near = (rest.front()->layer + 1) & ~1U;
      const std::span<const Facet* const> far_side = take_layer(rest, near - 1);
      const std::span<const Facet* const> near_side = take_layer(rest, near);
      const PixelBox box = box_of(far_side).joined(box_of(near_side));
      exits_ = far_side.empty() ? &scratch_.depths : &own_.far_depths;
      add_translucent(far_side, box, own_.far_depths);
      add_translucent(near_side, box, scratch_.layer_depths);
    }
    return take_layers(whole);
  }

 private:
  void add_layer(std::span<const Facet* const> facets, Depths& depths) {
    contest_samples(facets, depths, [&](const Facet& facet, const PixelBox& box, const std::uint8_t* claims) HWY_ATTR {
      gather(facet, box, claims);
    });
    shade();
  }

  /// Adds what is seen of a facet to the batch.
  void gather(const Facet& facet, const PixelBox& box, const std::uint8_t* claims) {
    const Shading shading = Shading::of(facet, view_.studio);
    if (batch_.count >= Batch::enough || !(shading == batch_.shading)) shade();
    batch_.shading = shading;
    const bool enters_glass = shading.substance == Substance::glass && !shading.is_far_side;
    const std::span<const std::uint32_t> fragments =
        enters_glass ? fragments_with_exits(box, claims) : fragments_of(box, claims);
    if (fragments.empty()) return;

    const std::optional<Sampler> sampler =
        facet.bulge != nullptr ? sampler_for(*facet.bulge) : sampler_for(facet, tile_);
    const Floats curvature = splat(curvature_of(facet));
    for (std::size_t i = 0; i < fragments.size(); i += lanes) {
      const Words some = hn::Load(words, fragments.data() + i);
      const Spots at = middles_of(some, tile_, facet.box);
      const Surface surface =
          facet.bulge != nullptr ? ellipsoid_at(facet, sampler, at) : polygon_at(facet, sampler, at);
      const std::size_t first = batch_.count + i;
      const auto keep = [&](Floats value, Batch::Each<float>& each)
                            HWY_ATTR { hn::StoreU(value, floats, &each[first]); };
      hn::StoreU(some, words, &batch_.fragments[first]);
      keep(surface.distance, batch_.distance);
      keep(facet.bulge != nullptr ? curvature : curvature * surface.distance, batch_.curvature);
      keep(surface.normal.x, batch_.normal[0]);
      keep(surface.normal.y, batch_.normal[1]);
      keep(surface.normal.z, batch_.normal[2]);
      keep(surface.colour.r, batch_.colour[0]);
      keep(surface.colour.g, batch_.colour[1]);
      keep(surface.colour.b, batch_.colour[2]);
      keep(surface.colour.a, batch_.colour[3]);
      if (enters_glass && facet.bulge != nullptr) {
        // An ellipsoid has no facet for its far side, which is the other root.
        const Floats far = value_at(facet.nearness, at) - hn::Sqrt(at_least(quadratic_at(*facet.bulge, at), 0));
        keep(hn::Max(at_least(far, 0), hn::LoadU(floats, &batch_.exit[first])), batch_.exit);
      }
    }
    batch_.count += fragments.size();
  }

  /// Also notes what is behind each fragment, at the first and the last of its own samples.
  std::span<const std::uint32_t> fragments_with_exits(const PixelBox& box, const std::uint8_t* claims) {
    std::size_t count = 0;
    grant(box, claims, [&](int pixel, std::uint64_t masks) {
      for (; masks != 0; ++pixel, masks >>= 8) {
        const auto mask = static_cast<std::uint32_t>(masks & 255);
        if (mask == 0) continue;
        const float* behind = &(*exits_)[static_cast<std::size_t>(pixel) * samples];
        batch_.exit[batch_.count + count] = (behind[std::countr_zero(mask)] + behind[std::bit_width(mask) - 1]) / 2;
        scratch_.fragments[count++] = Fragment::of(pixel, mask);
      }
    });
    return {scratch_.fragments.data(), count};
  }

  /// Slivers and far corners give numbers that run wild, and here they end.
  HWY_INLINE Points points_at(std::size_t i) const {
    const auto at = [&](const Batch::Each<float>& each, float low, float high)
                        HWY_ATTR { return clamped(hn::Load(floats, &each[i]), low, high); };
    const Spots pixels = middles_of(hn::Load(words, &batch_.fragments[i]), tile_, {});
    const Floats distance = at(batch_.distance, 0.1F, 1e9F);
    const Vectors sight = value_at(job_.lighting->ray, pixels);
    const Vectors ray = unit(sight);
    const Vectors normal{at(batch_.normal[0], -1, 1), at(batch_.normal[1], -1, 1), at(batch_.normal[2], -1, 1)};
    const Floats alpha = at(batch_.colour[3], 1e-3F, 255);
    const Floats to_straight = splat(1.0F) / alpha;
    const auto channel = [&](int which)
                             HWY_ATTR { return saturated(hn::Load(floats, &batch_.colour[which][i]) * to_straight); };
    const Floats facing = saturated(hn::Neg(dot(normal, ray)));
    return {pixels,
            splat(1.0F) / distance,
            splat(view_.eye) + sight * distance,
            normal,
            ray,
            facing,
            at(batch_.curvature, 0, 1) * (splat(2.0F) - facing),
            {channel(0), channel(1), channel(2)},
            alpha * splat(1.0F / 255)};
  }

  /// Shades the batch, and empties it.
  void shade() {
    const StudioShader shader(view_, batch_.shading);
    for (std::size_t i = 0; i < batch_.count; i += lanes) {
      const Points at = points_at(i);
      const Words fragments = hn::Load(words, &batch_.fragments[i]);
      Floats presence = splat(1.0F);
      if (view_.fading > 0) {
        const Floats faded = presence + at.place.y * splat(view_.fading);
        presence = hn::IfThenElseZero(at.place.y > splat(-0.5F), saturated(presence / (faded * faded)));
      }
      if (batch_.shading.substance == Substance::glass) {
        const Floats exit = splat(1.0F) / at_least(hn::Load(floats, &batch_.exit[i]), 1e-9F);
        add_to_layer(shader.glass(at, exit - splat(1.0F) / at.nearness), presence, i);
        continue;
      }
      const Vectors colour = batch_.shading.substance == Substance::ink ? at.colour : shader.opaque(at);
      if (is_translucent_) {
        add_to_layer({colour, thrice(splat(1.0F)), {splat(0.0F), splat(0.0F)}}, presence * at.alpha, i);
      } else {
        const Colours levels =
            Colours::of(colour * splat(255.0F) + thrice(dither_at(at.pixels)), splat(255.0F)) * presence;
        store_weighed(levels, fragments, scratch_.colours.data());
        add_to_sums(std::span(batch_.fragments).subspan(i, std::min<std::size_t>(lanes, batch_.count - i)));
      }
    }
    batch_.count = 0;
  }

  /// For the vector of the batch that starts at `first`.
  HWY_INLINE void add_to_layer(const Veil& veil, Floats presence, std::size_t first) {
    const Floats weight =
        to_floats(hn::And(hn::Load(words, &batch_.fragments[first]), splat(15U))) * splat(1.0F / samples) * presence;
    const std::array values{veil.light.x,    veil.light.y,    veil.light.z, veil.absorbed.x,
                            veil.absorbed.y, veil.absorbed.z, veil.shift.x, veil.shift.y};
    alignas(32) std::array<std::array<float, max_lanes>, values.size()> weighed;
    for (std::size_t k = 0; k < values.size(); ++k) hn::Store(values[k] * weight, floats, weighed[k].data());
    for (std::size_t i = 0, count = std::min<std::size_t>(lanes, batch_.count - first); i < count; ++i) {
      const std::uint32_t pixel = batch_.fragments[first + i] >> Fragment::pixel_shift;
#pragma GCC unroll 8
      for (std::size_t k = 0; k < values.size(); ++k) own_.layer[k][pixel] += weighed[k][i];
    }
  }

  /// Calls `visit(pixel)` for each vector of the box.
  template <class Visit>
  HWY_INLINE void for_each_vector(const PixelBox& box, const Visit& visit) const {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; x += lanes) visit(pixel_of(tile_, x, y));
    }
  }

  static HWY_INLINE Floats take(Veils& veils, std::size_t number, int pixel) {
    const Floats value = hn::Load(floats, &veils[number][pixel]);
    hn::Store(splat(0.0F), floats, &veils[number][pixel]);
    return value;
  }

  /// Draws a layer in front of the others.
  void add_translucent(std::span<const Facet* const> facets, const PixelBox& box, Depths& depths) {
    if (facets.empty()) return;
    copy_depths(box, depths);
    add_layer(facets, depths);
    for_each_vector(box, [&](int pixel) HWY_ATTR {
      const auto add = [&](std::size_t number, Floats value, Floats kept) HWY_ATTR {
        float* total = &own_.layers[number][pixel];
        hn::Store(value + hn::Load(floats, total) * kept, floats, total);
      };
      for (std::size_t channel = 0; channel < 3; ++channel) {
        const Floats absorbed = take(own_.layer, 3 + channel, pixel);
        add(channel, take(own_.layer, channel, pixel), splat(1.0F) - absorbed);
        add(3 + channel, absorbed, splat(1.0F) - absorbed);
      }
      for (const std::size_t number : {6, 7}) add(number, take(own_.layer, number, pixel), splat(1.0F));
      std::memset(&scratch_.taken[pixel], 0, lanes);
    });
  }

  std::unique_ptr<TranslucentTile> take_layers(const PixelBox& box) {
    auto result = std::make_unique<TranslucentTile>(tile_, box);
    for_each_vector(box, [&](int pixel) HWY_ATTR {
      const auto at = [&](std::size_t number) HWY_ATTR { return take(own_.layers, number, pixel); };
      const Floats white = splat(255.0F);
      store(Colours::of(Vectors{at(0), at(1), at(2)} * white, white), &result->light[pixel]);
      store(Colours::of(thrice(white) - Vectors{at(3), at(4), at(5)} * white, white), &result->passed[pixel]);
      hn::Store(at(6), floats, &result->shift[0][pixel]);
      hn::Store(at(7), floats, &result->shift[1][pixel]);
    });
    return result;
  }

  void blend_floor() {
    StudioFloorPainter floor(*job_.lighting, view_);
    const PixelBox& box = job_.wanted;
    for (int y = box.top; y < box.bottom; ++y)
      floor.paint(box.left, box.right, y, &scratch_.taken[pixel_of(tile_, box.left, y)], job_.band.row(y));
  }

  const StudioView& view_;
  StudioScratch& own_;
  Batch& batch_;
  bool is_translucent_ = false;
  /// What lies behind the layer in hand.
  const Depths* exits_ = nullptr;
};

}  // namespace

std::unique_ptr<TranslucentTile> draw_studio_tile(const TileJob& job, const StudioView& view) {
  thread_local const std::unique_ptr<StudioScratch> scratch = std::make_unique<StudioScratch>();
  return StudioPainter(job, view, *scratch).paint();
}

void look_through(TranslucentTile& tile, const Framebuffer& opaque, const Triple& nothing) {
  const Floats per_level = splat(1.0F / 255);
  for (int y = tile.box.top; y < tile.box.bottom; ++y) {
    for (int x = tile.box.left; x < tile.box.right; x += lanes) {
      const int pixel = pixel_of(tile.tile, x, y);
      const Spots there{flat::counting_from(x) + splat(0.5F) + hn::Load(floats, &tile.shift[0][pixel]),
                        splat(static_cast<float>(y) + 0.5F) + hn::Load(floats, &tile.shift[1][pixel])};
      const Colours behind = sampled(opaque, there);
      const Vectors passed = colours_at(&tile.passed[pixel]).rgb() * per_level;
      // Alpha can pass only what all three channels do. The rest is given as light of its own.
      const Floats clear = splat(255.0F) - behind.a;
      const Vectors colour = colours_at(&tile.light[pixel]).rgb() + passed * behind.rgb() +
                             (passed - thrice(least(passed))) * splat(nothing) * clear;
      store(Colours::of(colour, splat(255.0F) - least(passed) * clear), &tile.light[pixel]);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::mesh {

std::unique_ptr<TranslucentTile> draw_studio_tile(const TileJob& job, const StudioView& view) {
  return WOBBLE_KERNEL(draw_studio_tile)(job, view);
}

void look_through(TranslucentTile& tile, const Framebuffer& opaque, const Triple& nothing) {
  WOBBLE_KERNEL(look_through)(tile, opaque, nothing);
}

}  // namespace wobble::mesh
#endif

// The colour of a facet in the pixels where it is seen.
#if defined(WOBBLE_MESH_SHADE) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_SHADE
#undef WOBBLE_MESH_SHADE
#else
#define WOBBLE_MESH_SHADE
#endif

#include <new>
#include <optional>

#include "raster/mesh/light-inl.hpp"
#include "raster/mesh/pattern-inl.hpp"
#include "raster/mesh/texture-inl.hpp"
#include "raster/mesh/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// The top left corners of the fragments' pixels, measured from that of `origin`.
HWY_INLINE Spots corners_of(Words fragments, const PixelBox& tile, const PixelBox& origin) {
  const Words pixel = hn::ShiftRight<Fragment::pixel_shift>(fragments);
  return {to_floats(hn::And(pixel, splat(tile_width - 1U))) + splat(static_cast<float>(tile.left - origin.left)),
          to_floats(hn::ShiftRight<tile_width_bits>(pixel)) + splat(static_cast<float>(tile.top - origin.top))};
}

/// The middle of each fragment's samples. A pixel's centre may be off the surface, where values run wild.
HWY_INLINE Spots middles_of(Words fragments, const PixelBox& tile, const PixelBox& origin) {
  const Spots corner = corners_of(fragments, tile, origin);
  return {corner.x + to_floats(hn::And(fragments, splat(0xf0U))) * splat(0x1p-8F),
          corner.y + to_floats(hn::And(fragments, splat(0xf00U))) * splat(0x1p-12F)};
}

inline std::optional<Sampler> sampler_for(const Bulge& bulge) {
  if (!bulge.markings->picture) return {};
  return Sampler(*bulge.markings->picture, {bulge.pixel / 2, 0}, {0, bulge.pixel / 2});
}

HWY_INLINE Spots texture_point_at(const Varyings& varyings, const Spots& at, Floats distance) {
  return {value_at(varyings.texture_point[0], at) * distance, value_at(varyings.texture_point[1], at) * distance};
}

/// A polygon's own colour, before any light.
HWY_INLINE Colours colour_at(const Facet& facet, const std::optional<Sampler>& sampler, const Spots& at,
                             Floats distance) {
  Colours colour = splat(facet.colour);
  if (facet.varyings == nullptr) return colour;
  if (facet.varyings->has_colour) {
    const auto& [r, g, b, a] = facet.varyings->colour;
    colour = Colours{value_at(r, at), value_at(g, at), value_at(b, at), value_at(a, at)} * distance;
  }
  return sampler ? multiplied(colour, sampler->at(texture_point_at(*facet.varyings, at, distance))) : colour;
}

HWY_INLINE Surface polygon_at(const Facet& facet, const std::optional<Sampler>& sampler, const Spots& at) {
  const Floats distance = splat(1.0F) / value_at(facet.nearness, at);
  const bool smooth = facet.varyings != nullptr && facet.varyings->has_normal;
  return {colour_at(facet, sampler, at, distance),
          smooth ? unit(value_at(facet.varyings->normal, at)) : splat(facet.normal), distance};
}

HWY_INLINE Surface ellipsoid_at(const Facet& facet, const std::optional<Sampler>& sampler, const Spots& at) {
  const Bulge& bulge = *facet.bulge;
  const Floats distance = splat(1.0F) / (value_at(facet.nearness, at) + hn::Sqrt(at_least(quadratic_at(bulge, at), 0)));
  const Vectors found = splat(bulge.eye) + value_at(bulge.ray, at) * distance;
  const Vectors point{clamped(found.x, -1, 1), clamped(found.y, -1, 1), clamped(found.z, -1, 1)};

  Colours colour = splat(facet.colour);
  if (bulge.markings->pattern != Markings::Pattern::none) colour = patterned(colour, bulge, point);
  if (sampler) {
    const Floats half = splat(0.5F);
    colour = painted(colour, unpacked(sampler->at({half + half * point.x, half - half * point.y})));
  }
  return {colour, unit(mapped(bulge.to_normal, point)), distance};
}

/// Whether all of a facet gets the same light and has the same colour.
inline bool is_even(const Facet& facet, const Lighting* lighting) {
  if (facet.varyings != nullptr || facet.bulge != nullptr) return false;
  if (lighting == nullptr) return true;
  const Triple& sun = lighting->sunwards;
  const bool sunlit = facet.normal[0] * sun[0] + facet.normal[1] * sun[1] + facet.normal[2] * sun[2] > 0;
  return facet.gloss == 0 && !lighting->ground && (lighting->shadows.empty() || !sunlit);
}

HWY_INLINE Words even_colour(const Facet& facet, const Lighting* lighting) {
  const Colours colour = splat(facet.colour);
  return packed(lighting == nullptr ? colour : matte(*lighting, colour, splat(facet.normal), splat(1.0F)));
}

/// Writes each fragment's colour times its number of samples, with 16 bits to a channel.
HWY_INLINE void store_weighed(const Colours& colours, Words fragments, std::uint32_t* out) {
  const WidePixels wide = weighed(packed(colours), hn::And(fragments, splat(15U)));
  hn::StoreInterleaved2(wide.red_blue, wide.green_alpha, words, out);
}

// For the functions below, `fragments` and `out` must have room for a whole last vector.

inline void shade_flat(const Facet& facet, const PixelBox tile, std::span<const std::uint32_t> fragments,
                       std::uint32_t* out) {
  const std::optional<Sampler> sampler = sampler_for(facet, tile);
  for (std::size_t i = 0; i < fragments.size(); i += lanes) {
    const Words some = hn::Load(words, fragments.data() + i);
    const Spots corner = corners_of(some, tile, facet.box);
    store_weighed(colour_at(facet, sampler, {corner.x + splat(0.5F), corner.y + splat(0.5F)}, splat(1.0F)), some,
                  out + 2 * i);
  }
}

/// Each step runs over several vectors before the next, so that their long chains of divisions and roots overlap.
inline void shade_solid(const Facet& facet, const PixelBox tile, const Lighting& lighting,
                        std::span<const std::uint32_t> fragments, std::uint32_t* out) {
  struct Run {
    Surface surface;
    Spots pixels;
    Floats sunlight;
  };
  std::array<Run, 8> runs;
  const std::optional<Sampler> sampler = facet.bulge != nullptr ? sampler_for(*facet.bulge) : sampler_for(facet, tile);
  for (std::size_t first = 0; first < fragments.size(); first += runs.size() * lanes) {
    const std::size_t count = std::min(runs.size(), (fragments.size() - first + lanes - 1) / lanes);
    const auto fragments_of = [&](std::size_t run)
                                  HWY_ATTR { return hn::Load(words, fragments.data() + first + run * lanes); };
    for (std::size_t i = 0; i < count; ++i) {
      const Spots at = middles_of(fragments_of(i), tile, facet.box);
      // Made in place: a copy would go through memory in halves.
      new (&runs[i].surface)
          Surface(facet.bulge != nullptr ? ellipsoid_at(facet, sampler, at) : polygon_at(facet, sampler, at));
      runs[i].pixels = {at.x + splat(static_cast<float>(facet.box.left)),
                        at.y + splat(static_cast<float>(facet.box.top))};
    }
    for (Run& run : std::span(runs).first(count))
      run.sunlight = sunlight<Receiver::solid>(lighting, run.pixels, run.surface.distance, run.surface.normal);
    for (std::size_t i = 0; i < count; ++i) {
      store_weighed(lit(lighting, runs[i].surface, runs[i].pixels, runs[i].sunlight, facet.gloss), fragments_of(i),
                    out + 2 * (first + i * lanes));
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Bilinear reading of the studio's maps, at any places.
#if defined(WOBBLE_STUDIO_LOOKUP) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_STUDIO_LOOKUP
#undef WOBBLE_STUDIO_LOOKUP
#else
#define WOBBLE_STUDIO_LOOKUP
#endif

#include "raster/framebuffer.hpp"
#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// The four texels round each of some places, which are measured in texels from a map's corner.
struct Footprint {
  HWY_INLINE Footprint(Size size, int stride, const Spots& at) : below(size.height > 1 ? stride : 0) {
    const auto split = [](Floats place, int side, Floats& past) HWY_ATTR {
      const Floats within = clamped(place - splat(0.5F), 0, static_cast<float>(side - 1));
      const Floats before = hn::Min(hn::Floor(within), splat(static_cast<float>(std::max(side - 2, 0))));
      past = within - before;
      return flat::rounded(before);
    };
    hn::Store(split(at.y, size.height, past_y) * splat(stride) + split(at.x, size.width, past_x), ints, starts.data());
  }

  /// Of any map whose texels take 32 bits.
  HWY_INLINE flat::TexelPairs upper(const void* texels) const {
    return flat::load_neighbours(static_cast<const Pixel*>(texels), starts.data());
  }
  HWY_INLINE flat::TexelPairs lower(const void* texels) const {
    return flat::load_neighbours(static_cast<const Pixel*>(texels) + below, starts.data());
  }

  alignas(32) std::array<std::int32_t, max_lanes> starts;
  Floats past_x;
  Floats past_y;
  int below;
};

/// In levels, and not rounded to them.
HWY_INLINE Colours sampled(const Framebuffer& map, const Spots& at) {
  const Footprint footprint(map.size(), map.stride(), at);
  const flat::Shorts across = flat::weight_of(footprint.past_x);
  const auto along = [&](const flat::TexelPairs& texels) HWY_ATTR {
    return flat::Channels::of(texels.left).fine().towards(flat::Channels::of(texels.right).fine(), across);
  };
  const flat::Channels fine =
      along(footprint.upper(map.row(0))).towards(along(footprint.lower(map.row(0))), flat::weight_of(footprint.past_y));
  const auto low = [](flat::Shorts pair)
                       HWY_ATTR { return to_floats(hn::And(hn::BitCast(words, pair), splat(0xffffU))); };
  const auto high = [](flat::Shorts pair) HWY_ATTR { return to_floats(hn::ShiftRight<16>(hn::BitCast(words, pair))); };
  return Colours{low(fine.red_blue), low(fine.green_alpha), high(fine.red_blue), high(fine.green_alpha)} *
         splat(1.0F / 128);
}

/// Whether any of the places is on the map.
HWY_INLINE bool meets(const Framebuffer& map, const Spots& at) {
  const Floats zero = splat(0.0F);
  return !hn::AllFalse(floats, hn::And(hn::And(at.x > zero, at.x < splat(static_cast<float>(map.size().width))),
                                       hn::And(at.y > zero, at.y < splat(static_cast<float>(map.size().height)))));
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

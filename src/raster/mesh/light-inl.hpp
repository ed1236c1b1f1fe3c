// Sun, sky and shadows.
#if defined(WOBBLE_MESH_LIGHT) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_LIGHT
#undef WOBBLE_MESH_LIGHT
#else
#define WOBBLE_MESH_LIGHT
#endif

#include "raster/mesh/lanes-inl.hpp"
#include "raster/mesh/lighting.hpp"
#include "raster/mesh/shadow_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// A solid is in the shadow map itself, so only for the floor is it worth asking whether anything is near.
enum class Receiver { solid, floor };

/// The share of the sun that reaches the surfaces seen at `pixels`, each `distance` ahead.
///
/// Each texel is compared with the surface's tangent plane, not with the point alone, so a wide filter does not make
/// a slope shade itself.
template <Receiver receiver>
HWY_INLINE Floats sunlight(const Lighting& lighting, const Spots& pixels, Floats distance, const Vectors& normal) {
  const ShadowMap& map = lighting.shadows;
  if (map.empty()) return splat(1.0F);
  const Vectors facing = mapped(lighting.shadow_turn, normal);
  const Vectors point = splat(lighting.shadow_eye) + value_at(lighting.shadow_ray, pixels) * distance;

  // The filter's top left corner, moved off the surface by a texel.
  const Floats half_filter = splat(ShadowMap::taps / 2.0F - 0.5F);
  const Floats x = point.x + facing.x - half_filter;
  const Floats y = point.y + facing.y - half_filter;
  const Floats inside_x = clamped(x, 0, static_cast<float>(map.size.width - ShadowMap::taps));
  const Floats inside_y = clamped(y, 0, static_cast<float>(map.size.height - ShadowMap::taps));
  const Ints column = to_ints(inside_x);
  const Ints row = to_ints(inside_y);
  auto in_doubt = hn::And(hn::And(x == inside_x, y == inside_y), facing.z > splat(0.0F));
  if (hn::AllFalse(floats, in_doubt)) return splat(1.0F);
  if constexpr (receiver == Receiver::floor) {
    const Ints block = hn::ShiftRight<ShadowMap::block_bits>(row) * splat(map.size.width >> ShadowMap::block_bits) +
                       hn::ShiftRight<ShadowMap::block_bits>(column);
    in_doubt = hn::And(in_doubt, hn::RebindMask(floats, hn::GatherIndex(ints, map.occupied.data(), block) > splat(0)));
    if (hn::AllFalse(floats, in_doubt)) return splat(1.0F);
  }

  const auto texel = static_cast<float>(map.texel_height);
  const Floats to_slope = splat(-texel) / facing.z;
  const Ints per_x = to_ints(clamped(facing.x * to_slope, -5 * texel, 5 * texel));
  const Ints per_y = to_ints(clamped(facing.y * to_slope, -5 * texel, 5 * texel));
  const Floats past_x = inside_x - hn::ConvertTo(floats, column);
  const Floats past_y = inside_y - hn::ConvertTo(floats, row);
  // The margin covers the slopes' rounding over half a filter, on both axes.
  constexpr float margin = ShadowMap::taps + 2;
  const Floats centre = clamped(point.z + facing.z * splat(texel) + splat(margin), -ShadowMap::max_height - 1000,
                                ShadowMap::max_height + 1000);
  const Floats to_first = splat(ShadowMap::taps / 2.0F - 1);
  const Floats height =
      centre - hn::ConvertTo(floats, per_x) * (past_x + to_first) - hn::ConvertTo(floats, per_y) * (past_y + to_first);

  const Floats phases = splat(static_cast<float>(ShadowMap::phases));
  const ShadowFilters filters(row * splat(map.size.width) + column, to_ints(past_x * phases), to_ints(past_y * phases),
                              to_ints(height), per_x, per_y);
  const Floats shade = hn::ConvertTo(floats, filters.weights_above(map)) *
                       splat(lighting.shadow_strength / (ShadowMap::filter_sum * ShadowMap::filter_sum));
  return splat(1.0F) - hn::IfThenElseZero(in_doubt, shade);
}

/// Points of a surface, ready to be lit.
struct Surface {
  Colours colour;
  Vectors normal;
  /// How far ahead they are.
  Floats distance;
};

/// A matte surface under the sky and a share of the sun. Light is added up in sRGB, which keeps colours clean; the
/// falloff is bent to make up for it.
HWY_INLINE Colours matte(const Lighting& lighting, const Colours& colour, const Vectors& normal, Floats sunlight) {
  const Floats slant = at_least(dot(normal, splat(lighting.sunwards)), 0);
  const Floats sun = slant * (splat(1.6F) - splat(0.6F) * slant) * sunlight;
  const Floats sky = splat(0.82F) + dot(normal, splat(lighting.skywards));
  const Vectors light = splat(lighting.sun) * sun + splat(lighting.ambient) * sky;
  return {colour.r * light.x, colour.g * light.y, colour.b * light.z, colour.a};
}

/// Adds the sun's highlight and, at glancing angles, the sky's reflection.
HWY_INLINE Colours glossy(const Lighting& lighting, const Colours& colour, const Vectors& normal, const Vectors& ray,
                          Floats sunlight, float gloss) {
  const Floats one = splat(1.0F);
  const Floats sun_slant = dot(normal, splat(lighting.sunwards));
  const Floats eye_slant = hn::Neg(dot(normal, ray));
  const Floats towards_sun = splat(2.0F) * sun_slant * eye_slant + dot(ray, splat(lighting.sunwards));
  // (1 - k x / 8)^8 is close to exp(-k x), and ends.
  Floats highlight = saturated(one - (one - towards_sun) * splat(0.6F + 5 * gloss * gloss));
  for (int i = 0; i < 3; ++i) highlight = highlight * highlight;
  highlight = highlight * sunlight * saturated(sun_slant * splat(6.0F)) * splat(2.2F * gloss);
  const Floats glance = saturated(one - eye_slant);
  const Floats rim = glance * glance * glance * splat(0.55F * gloss);

  // A reflection hides what is behind it, and fades out with a surface that is nearly gone.
  const Floats presence = hn::Min(colour.a * splat(3.0F / 255), one);
  const Vectors shine = (splat(lighting.sun) * highlight + splat(lighting.ambient) * rim) * presence;
  const auto screened = [](Floats channel, Floats light) HWY_ATTR { return mixed(channel, splat(255.0F), light); };
  return {screened(colour.r, shine.x), screened(colour.g, shine.y), screened(colour.b, shine.z),
          screened(colour.a, hn::Max(saturated(shine.x), saturated(shine.z)))};
}

/// The share of the light left to a wall near its foot, where the floor hides some of the sky. It stands things on it.
HWY_INLINE Floats openness(const Lighting& lighting, const Surface& surface, const Spots& pixels) {
  const Floats one = splat(1.0F);
  const Floats height = splat(lighting.ground->eye_height) + value_at(lighting.ray[1], pixels) * surface.distance;
  const Floats closeness = saturated(one - height * splat(1.0F / 50));
  return one - splat(0.28F) * closeness * closeness * saturated(one - surface.normal.y);
}

HWY_INLINE Colours lit(const Lighting& lighting, const Surface& surface, const Spots& pixels, Floats sunlight,
                       float gloss) {
  Colours colour = matte(lighting, surface.colour, surface.normal, sunlight);
  if (lighting.ground) colour = dimmed(colour, openness(lighting, surface, pixels));
  if (gloss == 0) return colour;
  return glossy(lighting, colour, surface.normal, unit(value_at(lighting.ray, pixels)), sunlight, gloss);
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

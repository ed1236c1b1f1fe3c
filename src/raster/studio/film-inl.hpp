// Between linear light and the picture's colours, both with white at 1.
#if defined(WOBBLE_STUDIO_FILM) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_STUDIO_FILM
#undef WOBBLE_STUDIO_FILM
#else
#define WOBBLE_STUDIO_FILM
#endif

#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// This pair follows sRGB's curve to about a level, except near black, for one root and no powers.
HWY_INLINE Vectors decoded(const Vectors& colour) {
  const Vectors root = colour * (thrice(splat(0.86F)) + colour * splat(0.14F));
  return root * root;
}
HWY_INLINE Vectors encoded(const Vectors& light) {
  const Vectors root{hn::Sqrt(at_least(light.x, 0)), hn::Sqrt(at_least(light.y, 0)), hn::Sqrt(at_least(light.z, 0))};
  return root * (thrice(splat(1.15F)) - root * splat(0.15F));
}

/// Leaves light as it is up to a knee, so that a brand's colours stay true. Above that it rolls off without changing
/// hue, and pales towards white as film does.
HWY_INLINE Vectors tone_mapped(const Vectors& light) {
  constexpr float knee = 0.76F;
  constexpr float room = 1 - knee;
  const Floats one = splat(1.0F);
  const Floats peak = at_least(greatest(light), knee);
  const Floats shown = one - splat(room * room) / (peak + splat(room - knee));
  const Floats paling = one + (peak - shown) * splat(0.22F);
  return encoded((light + thrice(peak * (paling - one))) * (shown / (peak * paling)));
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

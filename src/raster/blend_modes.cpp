// The separable modes of the W3C's Compositing and Blending, in their premultiplied form.
#include "raster/blend_modes.hpp"

#include "base/simd_kernel.hpp"

#define HWY_TARGET_INCLUDE "raster/blend_modes.cpp"
#include <hwy/foreach_target.h>

#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {

namespace blend_modes {

using namespace mesh::HWY_NAMESPACE;

/// `mode(source, backdrop, source's alpha, backdrop's alpha)` gives one channel in levels. It serves for alpha too.
template <class Mode>
void blend_with(float opacity, const PixelBox box, const Band& layer, const Band& band, const Mode mode) {
  for (int y = box.top; y < box.bottom; ++y) {
    const Pixel* const from = layer.row(y);
    Pixel* const row = band.row(y);
    for (int x = Band::round_down(box.left), end = Band::round_up(box.right); x < end; x += lanes) {
      if (hn::AllTrue(ints, flat::load(from + x) == splat(0))) continue;
      const Colours s = colours_at(from + x) * splat(opacity);
      const Colours b = colours_at(row + x);
      store({mode(s.r, b.r, s.a, b.a), mode(s.g, b.g, s.a, b.a), mode(s.b, b.b, s.a, b.a), mode(s.a, b.a, s.a, b.a)},
            row + x);
    }
  }
}

void blend(const BlendLayer& how, const PixelBox& box, const Band& layer, const Band& band) {
  const auto with = [&](const auto& mode) HWY_ATTR { blend_with(how.opacity, box, layer, band, mode); };
  if (how.blend == BlendMode::add) {
    with([](Floats s, Floats b, Floats, Floats) HWY_ATTR { return s + b; });
  } else if (how.blend == BlendMode::screen) {
    with([](Floats s, Floats b, Floats, Floats) HWY_ATTR { return s + b - s * b * splat(1.0F / 255); });
  } else {
    with([](Floats s, Floats b, Floats s_alpha, Floats b_alpha)
             HWY_ATTR { return s + b + (s * b - s * b_alpha - b * s_alpha) * splat(1.0F / 255); });
  }
}

}  // namespace blend_modes

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {

void blend_layer(const BlendLayer& how, const PixelBox& box, const Band& layer, const Band& band) {
  WOBBLE_KERNEL(blend_modes::blend)(how, box, layer, band);
}

}  // namespace wobble
#endif

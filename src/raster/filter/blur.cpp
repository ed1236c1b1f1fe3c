#include "raster/filter/blur.hpp"

#include "base/parallel.hpp"
#include "base/simd_kernel.hpp"
#include "raster/rasterizer.hpp"

#define HWY_TARGET_INCLUDE "raster/filter/blur.cpp"
#include <hwy/foreach_target.h>

#include "raster/filter/resample-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {

namespace blurs {

using namespace mesh::HWY_NAMESPACE;

/// Copies what the band has of `box` to the planes of the last channels.
void split(const Band& band, const PixelBox& box, std::span<Plane> planes) {
  const PixelBox part = box.within(band.box);
  for (int y = part.top; y < part.bottom; ++y) {
    for (int x = box.left; x < box.right; x += lanes) {
      const Colours colours = colours_at(band.row(y) + x);
      const std::array channels{colours.r, colours.g, colours.b, colours.a};
      for (std::size_t i = 0; i < planes.size(); ++i)
        hn::Store(channels[channels.size() - planes.size() + i], floats, planes[i].row(y - box.top) + (x - box.left));
    }
  }
}

/// Light as film takes it: about 1 - exp(-x) of the way to `most`. Bright parts of a glow thus pale towards white.
void expose(Plane& plane, float most) {
  const Floats one = splat(1.0F);
  for (int y = 0; y < plane.height(); ++y) {
    for (float *at = plane.row(y), *end = at + plane.width(); at < end; at += lanes) {
      const Floats light = hn::Load(floats, at) * splat(1.0F / 255);
      hn::Store((one - one / (one + light + light * light * splat(0.5F))) * splat(most), floats, at);
    }
  }
}

/// Screened over a dark backdrop, so that glows mix as lights do. Over white that would show nothing, so the paler the
/// backdrop, the more it is covered instead.
HWY_INLINE Colours lit_by(const Colours& glow, const Colours& backdrop) {
  const Floats per_level = splat(1.0F / 255);
  const Vectors covered = mixed(glow.rgb(), thrice(glow.a), least(backdrop.rgb()) * per_level) * per_level;
  return Colours::of(glow.rgb() + backdrop.rgb() - backdrop.rgb() * covered,
                     glow.a + backdrop.a - backdrop.a * glow.a * per_level);
}

template <std::size_t Count, class Composite>
void paint_with(std::span<const Plane> planes, const Magnification& places, const PixelBox box, const Band& band,
                const Composite composite) {
  Magnifier<Count> source(planes, places);
  for (int y = box.top; y < box.bottom; ++y) {
    source.start_row(y);
    Pixel* const row = band.row(y);
    for (int x = Band::round_down(box.left), end = Band::round_up(box.right); x < end; x += lanes) {
      const std::array<Floats, Count> values = source.at(x);
      // No channel is above the alpha, so this much rounds to no change.
      if (hn::AllTrue(floats, values.back() < splat(0.25F))) continue;
      store(composite(values, colours_at(row + x)), row + x);
    }
  }
}

void paint(const PlacedBlur& blur, std::span<const Plane> planes, const Magnification& places, const PixelBox& box,
           const Band& band) {
  using Four = std::array<Floats, 4>;
  if (blur.colour) {
    const Vectors colour = splat(mesh::triple_of({blur.colour->r, blur.colour->g, blur.colour->b}));
    paint_with<1>(planes, places, box, band, [&](const std::array<Floats, 1>& alpha, const Colours& behind) HWY_ATTR {
      return lit_by(Colours::of(colour * alpha[0], alpha[0]), behind);
    });
  } else if (blur.is_glow) {
    paint_with<4>(planes, places, box, band, [](const Four& c, const Colours& behind) HWY_ATTR {
      return lit_by({c[0], c[1], c[2], c[3]}, behind);
    });
  } else {
    paint_with<4>(planes, places, box, band, [](const Four& c, const Colours& behind) HWY_ATTR {
      return Colours{c[0], c[1], c[2], c[3]} + behind * (splat(1.0F) - c[3] * splat(1.0F / 255));
    });
  }
}

}  // namespace blurs

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble {

PreparedBlur::PreparedBlur(const PlacedBlur& blur, const PixelBox& box) : blur_(&blur) {
  // Whole blocks also keep the pyramid's grid in place while the contents move.
  const PixelBox own{Band::round_down(blur.box.left), Band::round_down(blur.box.top), blur.box.right, blur.box.bottom};
  const Size size{own.width(), own.height()};
  planes_.assign(blur.colour ? 1 : 4, Plane(size));
  rasterize(blur.contents, own, [&](const Band& band) { WOBBLE_KERNEL(blurs::split)(band, own, planes_); });
  parallel_for(planes_.size(), [&](std::size_t i) {
    planes_[i] = blurred(planes_[i], blur.filter);
    if (blur.is_glow) WOBBLE_KERNEL(blurs::expose)(planes_[i], 255 * blur.opacity);
  });
  const Vec2 corner = Size{blur.margin - own.left, blur.margin - own.top}.extent();
  places_ = Magnification(size, blur.coarseness, corner, box);
}

void PreparedBlur::paint(const PixelBox& box, const Band& band) const {
  WOBBLE_KERNEL(blurs::paint)(*blur_, planes_, places_, box, band);
}

std::vector<PreparedBlur> prepare_blurs(const DisplayList& list) {
  std::vector<PreparedBlur> prepared(list.blurs().size());
  parallel_for(prepared.size(), [&](std::size_t i) {
    const auto& [blur, box] = list.blurs()[i];
    prepared[i] = PreparedBlur(*blur, box);
  });
  return prepared;
}

}  // namespace wobble
#endif

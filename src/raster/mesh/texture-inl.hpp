// Reads textures through a trilinear filter.
#if defined(WOBBLE_MESH_TEXTURE) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_TEXTURE
#undef WOBBLE_MESH_TEXTURE
#else
#define WOBBLE_MESH_TEXTURE
#endif

#include <cmath>

#include "draw/texture.hpp"
#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Samples a texture for pixels of about one size.
class Sampler {
 public:
  /// `per_x` and `per_y` are how far the place on the texture moves from one pixel to the next.
  Sampler(const Texture& texture, Vec2 per_x, Vec2 per_y) : sharp_(texture.levels().data()) {
    const auto texels = [&](Vec2 step) {
      return length(Vec2{step.x * texture.size().width, step.y * texture.size().height});
    };
    // A little shrinking needs no smaller copy, and would only be blurred by one.
    double shrinking = 0.8 * std::max(texels(per_x), texels(per_y));
    const Texture::Level* last = &texture.levels().back();
    for (; shrinking >= 2 && sharp_ != last; ++sharp_) shrinking /= 2;
    if (sharp_ != last) blur_ = static_cast<std::uint32_t>(saturate(shrinking - 1) * 256);
  }

  HWY_INLINE Words at(const Spots& place) const {
    const Words sharp = bilinear(*sharp_, place);
    if (blur_ == 0) return sharp;
    return narrowed<8>(weighed(sharp, splat(256 - blur_)) + weighed(bilinear(sharp_[1], place), splat(blur_)));
  }

 private:
  static HWY_INLINE Words bilinear(const Texture::Level& level, const Spots& place) {
    const auto [width, height] = level.size;
    // In 256ths of a texel, from the centre of the first.
    const auto fixed = [](Floats share, int side) HWY_ATTR {
      const auto end = static_cast<float>(side * 256);
      return to_ints(clamped(share * splat(end) - splat(127.5F), 0, end - 256));
    };
    const Ints x = fixed(place.x, width);
    const Ints y = fixed(place.y, height);
    const Ints past_x = hn::And(x, splat(255));
    const Ints past_y = hn::And(y, splat(255));
    const Ints first = hn::ShiftRight<8>(y) * splat(width) + hn::ShiftRight<8>(x);
    // On the last column or row nothing is past, so nothing beyond is read.
    const Ints right = hn::Min(past_x, splat(1));
    const Ints down = hn::IfThenElseZero(past_y > splat(0), splat(width));
    const Ints past_both = hn::ShiftRight<8>(past_x * past_y + splat(128));

    const auto* texels = reinterpret_cast<const std::uint32_t*>(level.premultiplied.data());
    const auto part = [&](Ints index, Ints weight) HWY_ATTR {
      return weighed(hn::GatherIndex(words, texels, index), hn::BitCast(words, weight));
    };
    return narrowed<8>(part(first, splat(256) - past_x - past_y + past_both) + part(first + right, past_x - past_both) +
                       part(first + down, past_y - past_both) + part(first + down + right, past_both));
  }

  const Texture::Level* sharp_;
  /// The weight of the next level, out of 256.
  std::uint32_t blur_ = 0;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

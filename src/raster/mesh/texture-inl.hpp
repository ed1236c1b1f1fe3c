// Reads textures through a trilinear filter.
#if defined(WOBBLE_MESH_TEXTURE) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_TEXTURE
#undef WOBBLE_MESH_TEXTURE
#else
#define WOBBLE_MESH_TEXTURE
#endif

#include <cmath>
#include <optional>

#include "draw/texture.hpp"
#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Samples a texture for pixels of about one size.
class Sampler {
 public:
  static constexpr int max_run = 64;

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

  /// Reads the texture at `count` places, a whole number of vectors and at most `max_run`.
  HWY_INLINE void read(const float* xs, const float* ys, int count, std::uint32_t* pixels) const {
    bilinear(*sharp_, xs, ys, count, pixels);
    if (blur_ == 0) return;
    alignas(32) std::array<std::uint32_t, max_run> blurred;
    bilinear(sharp_[1], xs, ys, count, blurred.data());
    for (int i = 0; i < count; i += lanes) {
      const WidePixels both = weighed(hn::Load(words, pixels + i), splat(256 - blur_)) +
                              weighed(hn::Load(words, &blurred[i]), splat(blur_));
      hn::Store(narrowed<8>(both), words, pixels + i);
    }
  }

  HWY_INLINE Words at(const Spots& place) const {
    alignas(32) std::array<float, max_lanes> xs;
    alignas(32) std::array<float, max_lanes> ys;
    alignas(32) std::array<std::uint32_t, max_lanes> pixels;
    hn::Store(place.x, floats, xs.data());
    hn::Store(place.y, floats, ys.data());
    read(xs.data(), ys.data(), lanes, pixels.data());
    return hn::Load(words, pixels.data());
  }

 private:
  static void bilinear(const Texture::Level& level, const float* xs, const float* ys, int count,
                       std::uint32_t* pixels) {
    const int width = level.size.width;
    const int height = level.size.height;
    alignas(32) std::array<std::int32_t, max_run> firsts;
    alignas(32) std::array<std::int32_t, max_run> pasts_x;
    alignas(32) std::array<std::int32_t, max_run> pasts_y;
    // The texel before the place, never the last of several, and how many 256ths the place is past its centre.
    const auto split = [](const float* share, int side, std::int32_t* past) HWY_ATTR {
      const auto end = static_cast<float>(side * 256);
      const Ints fixed = flat::rounded(clamped(hn::Load(floats, share) * splat(end) - splat(128.0F), 0, end - 256));
      const Ints texel = hn::Min(hn::ShiftRight<8>(fixed), splat(std::max(side - 2, 0)));
      hn::Store(fixed - hn::ShiftLeft<8>(texel), ints, past);
      return texel;
    };
    for (int i = 0; i < count; i += lanes) {
      hn::Store(split(ys + i, height, &pasts_y[i]) * splat(width) + split(xs + i, width, &pasts_x[i]), ints,
                &firsts[i]);
    }

    // The next tile usually reads on along the same rows, which are too short for the CPU to see coming.
    const std::size_t last = level.premultiplied.size() - 1;
    for (int i = 0; i < count; i += max_lanes) {
      __builtin_prefetch(&level.premultiplied[std::min<std::size_t>(firsts[i] + width + max_run, last)]);
    }

    const Pixel* above = level.premultiplied.data();
    const Pixel* below = above + (height > 1 ? width : 0);
    for (int i = 0; i < count; i += lanes) {
      const auto along = [&](const Pixel* texels, Halves left_weight, Halves right_weight) HWY_ATTR
          __attribute__((always_inline)) {
            if (width == 1) [[unlikely]] {
              const auto* only = reinterpret_cast<const std::uint32_t*>(texels);
              return weighed_by_halves(hn::GatherIndex(words, only, hn::Load(ints, &firsts[i])), left_weight);
            }
            const auto [left, right] = flat::load_neighbours(texels, &firsts[i]);
            return weighed_by_halves(hn::BitCast(words, left), left_weight) +
                   weighed_by_halves(hn::BitCast(words, right), right_weight);
          };
      const Words x = hn::BitCast(words, hn::Load(ints, &pasts_x[i]));
      const Words y = hn::BitCast(words, hn::Load(ints, &pasts_y[i]));
      const Halves past_both = in_both_halves(hn::ShiftRight<8>(x * y + splat(128U)));
      const Halves past_x_only = in_both_halves(x) - past_both;
      const Halves past_y = in_both_halves(y);
      const WidePixels sum = along(above, hn::Set(halves, 256) - past_x_only - past_y, past_x_only) +
                             along(below, past_y - past_both, past_both);
      hn::Store(narrowed<8>(sum), words, pixels + i);
    }
  }

  const Texture::Level* sharp_;
  /// The weight of the next level, out of 256.
  std::uint32_t blur_ = 0;
};

/// Suits the middle of what the tile has of the facet.
inline std::optional<Sampler> sampler_for(const Facet& facet, const PixelBox& tile) {
  if (facet.varyings == nullptr || facet.varyings->texture == nullptr) return {};
  const PixelBox box = facet.box.within(tile);
  const float x = static_cast<float>(box.left + box.right - 2 * facet.box.left) / 2;
  const float y = static_cast<float>(box.top + box.bottom - 2 * facet.box.top) / 2;
  const auto& [u, v] = facet.varyings->texture_point;
  const double distance = 1 / facet.nearness.at(x, y);
  const Vec2 place = Vec2{u.at(x, y), v.at(x, y)} * distance;
  return Sampler(*facet.varyings->texture, (Vec2{u.per_x, v.per_x} - place * facet.nearness.per_x) * distance,
                 (Vec2{u.per_y, v.per_y} - place * facet.nearness.per_y) * distance);
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Brushes apply a shader to one vector of pixels. This header is compiled once for each SIMD target, inside a kernel
// file.
//
// A brush has two methods, each given the pixels' address and place: `blend` for pixels that a shape covers in part,
// with weights from 0 to `full_weight` that include the shape's opacity, and `span` for a run of equal weight.
#if defined(WOBBLE_RASTER_BRUSHES) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_RASTER_BRUSHES
#undef WOBBLE_RASTER_BRUSHES
#else
#define WOBBLE_RASTER_BRUSHES
#endif

#include <hwy/highway.h>

#include <cmath>

#include "draw/shaders.hpp"
#include "raster/blend-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE::flat {

/// Laying one colour over premultiplied pixels is a step towards its opaque form, which rounds only once.
class SolidBrush {
 public:
  explicit SolidBrush(Ints opaque_colour) : colour_(Channels::of(opaque_colour)) {}

  HWY_INLINE void blend(Pixel* pixels, int /*x*/, int /*y*/, Shorts weight) const {
    store(Channels::of(load(pixels)).towards(colour_, weight).packed(), pixels);
  }

  HWY_INLINE void span(Pixel* row, int left, int right, int y, int weight) const {
    if (weight == full_weight) {
      const Ints colour = colour_.packed();
#pragma GCC unroll 2
      for (int x = left; x < right; x += lanes) store(colour, row + x);
    } else {
      for (int x = left; x < right; x += lanes) blend(row + x, x, y, all_weights(weight));
    }
  }

 private:
  Channels colour_;
};

/// Paints the premultiplied pixels that `Sampler::at(x, y)` gives.
template <class Sampler>
class ShadedBrush {
 public:
  ShadedBrush(const Sampler& sampler, bool opaque) : sampler_(sampler), opaque_(opaque) {}

  HWY_INLINE void blend(Pixel* pixels, int x, int y, Shorts weight) const {
    if (AllTrue(shorts, weight == Zero(shorts))) return;
    store(over(Channels::of(sampler_.at(x, y)).scaled(weight).packed(), load(pixels)), pixels);
  }

  void span(Pixel* row, int left, int right, int y, int weight) const {
    if (weight != full_weight || !opaque_) {
      for (int x = left; x < right; x += lanes) blend(row + x, x, y, all_weights(weight));
    } else if (sampler_.level()) {
      SolidBrush(sampler_.at(left, y)).span(row, left, right, y, weight);
    } else {
      for (int x = left; x < right; x += lanes) store(sampler_.at(x, y), row + x);
    }
  }

 private:
  Sampler sampler_;
  bool opaque_;
};

/// One coordinate of a paint's space, at the centres of pixels.
class Coordinate {
 public:
  Coordinate(const Affine& from_pixels, double Vec2::* axis)
      : per_x_(static_cast<float>(from_pixels.x_axis.*axis)),
        per_y_(static_cast<float>(from_pixels.y_axis.*axis)),
        at_origin_(static_cast<float>((from_pixels * Vec2{0.5, 0.5}).*axis)) {}

  HWY_INLINE Floats at(int x, int y) const {
    return counting_from(x) * all(per_x_) + all(static_cast<float>(y) * per_y_ + at_origin_);
  }

 private:
  float per_x_;
  float per_y_;
  float at_origin_;
};

class GradientSampler {
 public:
  GradientSampler(const PlacedGradient& gradient, std::span<const GradientRamp> ramps)
      : first_colour_(Channels::of(gradient.first_colour)),
        ramps_(ramps),
        u_(gradient.from_pixels, &Vec2::x),
        v_(gradient.from_pixels, &Vec2::y),
        radial_(gradient.shape == Gradient::Shape::radial),
        level_(gradient.level()),
        spread_(gradient.spread),
        eccentricity_(gradient.eccentricity) {}

  HWY_INLINE Ints at(int x, int y) const {
    Floats along = u_.at(x, y);
    if (radial_) {
      const Floats v = v_.at(x, y);
      along = Sqrt(along * along + v * v) - along * all(eccentricity_);
    }
    if (spread_ == Gradient::Spread::repeat) along = along - hn::Floor(along);
    if (spread_ == Gradient::Spread::reflect) along = Abs(along - all(2.0F) * hn::Floor(along * all(0.5F) + all(0.5F)));
    Channels colour = first_colour_;
    for (const GradientRamp& ramp : ramps_) {
      const Floats share = (along - all(ramp.start)) * all(ramp.steepness);
      colour = colour.plus(Channels::of(ramp.change).scaled(weight_of(Clamp(share, Zero(floats), all(1.0F)))));
    }
    return colour.coarse().packed();
  }

  bool level() const { return level_; }

 private:
  Channels first_colour_;
  std::span<const GradientRamp> ramps_;
  Coordinate u_;
  Coordinate v_;
  bool radial_;
  bool level_;
  Gradient::Spread spread_;
  float eccentricity_;
};

/// Samples one level of a texture bilinearly.
class LevelSampler {
 public:
  LevelSampler(const Texture::Level& level, const Affine& from_pixels)
      : level_(level),
        to_texels_(Affine::translation({-0.5, -0.5}) * Affine::scaling(level.size.width, level.size.height) *
                   from_pixels),
        u_(to_texels_, &Vec2::x),
        v_(to_texels_, &Vec2::y) {}

  /// From pixels to a space where the centres of texels are whole numbers.
  const Affine& to_texels() const { return to_texels_; }

  /// In 128ths of a level.
  HWY_INLINE Channels at(int x, int y) const {
    const Neighbours columns = neighbours(u_.at(x, y), level_.size.width);
    const Neighbours rows = neighbours(v_.at(x, y), level_.size.height);
    alignas(32) std::array<std::int32_t, lanes> starts;
    Store(rounded(rows.first) * all(level_.size.width) + rounded(columns.first), ints, starts.data());
    const Pixel* upper = level_.premultiplied.data();
    const Pixel* lower = level_.size.height > 1 ? upper + level_.size.width : upper;
    return along(upper, starts, columns.weight).towards(along(lower, starts, columns.weight), rows.weight);
  }

 private:
  /// A place between the texel `first` and the next.
  struct Neighbours {
    Floats first;
    Shorts weight;
  };

  static HWY_INLINE Neighbours neighbours(Floats place, int count) {
    const Floats within = Clamp(place, Zero(floats), all(static_cast<float>(count - 1)));
    const Floats first = Min(hn::Floor(within), all(static_cast<float>(std::max(count - 2, 0))));
    return {first, weight_of(within - first)};
  }

  /// Mixes each of the texels at `starts` with the one on its right.
  HWY_INLINE Channels along(const Pixel* texels, const std::array<std::int32_t, lanes>& starts, Shorts weight) const {
    if (level_.size.width == 1) {
      const auto* only = reinterpret_cast<const std::int32_t*>(texels);
      return Channels::of(GatherIndex(ints, only, Load(ints, starts.data()))).fine();
    }
    const auto [left, right] = load_neighbours(texels, starts.data());
    return Channels::of(left).fine().towards(Channels::of(right).fine(), weight);
  }

  const Texture::Level& level_;
  Affine to_texels_;
  Coordinate u_;
  Coordinate v_;
};

class PictureSampler {
 public:
  explicit PictureSampler(const PlacedPicture& picture)
      : level_(picture.texture->levels()[picture.level]),
        larger_(level_, picture.from_pixels),
        smaller_(picture.texture->levels()[picture.level + (picture.next_level_share > 0 ? 1 : 0)],
                 picture.from_pixels),
        smaller_weight_(static_cast<int>(picture.next_level_share * full_weight)) {
    const Affine& m = larger_.to_texels();
    const Vec2 first = m * Vec2{0.5, 0.5};
    const Vec2 shift{std::round(first.x), std::round(first.y)};
    const double drift = length(m.x_axis - Vec2{1, 0}) + length(m.y_axis - Vec2{0, 1});
    if (length(first - shift) + drift * Size::max_side < 1e-3 && length(shift) < 4 * Size::max_side) {
      const int left = -static_cast<int>(shift.x);
      const int top = -static_cast<int>(shift.y);
      one_to_one_ = {left, top, left + level_.size.width, top + level_.size.height};
    }
  }

  Ints at(int x, int y) const {
    if (!one_to_one_.empty()) return copied(x - one_to_one_.left, y - one_to_one_.top);
    Channels colour = larger_.at(x, y);
    if (smaller_weight_ > 0) colour = colour.towards(smaller_.at(x, y), all_weights(smaller_weight_));
    return colour.coarse().packed();
  }

  static bool level() { return false; }

 private:
  HWY_INLINE Ints copied(int column, int row) const {
    const auto [width, height] = level_.size;
    const Pixel* texels = &level_.premultiplied[std::clamp(row, 0, height - 1) * width];
    if (column >= 0 && column + lanes <= width) return load(texels + column);
    const Ints columns = Clamp(rounded(counting_from(column)), Zero(ints), all(width - 1));
    return GatherIndex(ints, reinterpret_cast<const std::int32_t*>(texels), columns);
  }

  const Texture::Level& level_;
  LevelSampler larger_;
  LevelSampler smaller_;
  int smaller_weight_;
  PixelBox one_to_one_;  // where the texels lie, if each falls on one pixel
};

struct LayerSampler {
  Band layer;

  HWY_INLINE Ints at(int x, int y) const { return load(layer.row(y) + x); }
  static bool level() { return false; }
};

}  // namespace wobble::HWY_NAMESPACE::flat
HWY_AFTER_NAMESPACE();

#endif

// Paints as the rasterizer wants them: small, in pixels, and with nothing left to check.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "draw/paint.hpp"

namespace wobble {

/// An opaque colour. Its alpha becomes the opacity of the shape.
struct SolidShader {
  Pixel colour;
};

/// These two are kept in an ShaderStore.
struct GradientShader {
  std::uint32_t index = 0;
};
struct PictureShader {
  std::uint32_t index = 0;
};

/// The pixels of the innermost open layer, which painting with this shader closes.
struct LayerShader {};

using Shader = std::variant<SolidShader, GradientShader, PictureShader, LayerShader>;

/// Premultiplied red, green, blue and alpha in 128ths of a level.
using FineColour = std::array<std::int16_t, 4>;

/// The stretch of a gradient between two stops. The colour anywhere is the first stop's plus a share of every ramp.
struct GradientRamp {
  float start = 0;
  float steepness = 0;  // 1 / length
  FineColour change{};

  friend bool operator==(const GradientRamp&, const GradientRamp&) = default;
};

struct PlacedGradient {
  Gradient::Shape shape = Gradient::Shape::linear;
  Affine from_pixels;
  FineColour first_colour{};
  std::uint32_t first_ramp = 0;
  std::uint32_t ramp_count = 0;
  bool opaque = false;
  Gradient::Spread spread = Gradient::Spread::pad;
  float eccentricity = 0;

  /// True if every row has one colour.
  bool level() const { return shape == Gradient::Shape::linear && from_pixels.x_axis.x == 0; }
  friend bool operator==(const PlacedGradient&, const PlacedGradient&) = default;
};

struct PlacedPicture {
  std::shared_ptr<const Texture> texture;
  /// To the picture as a unit square.
  Affine from_pixels;
  /// The texture's level to sample, and how much of the next smaller one to mix in.
  std::size_t level = 0;
  double next_level_share = 0;
};

class ShaderStore {
 public:
  struct Added {
    Shader shader;
    /// 0 for a paint that shows nothing.
    float opacity = 0;
  };

  void clear();
  Added add(const Paint& paint, const Affine& to_pixels);

  const PlacedGradient& operator[](GradientShader shader) const { return gradients_[shader.index]; }
  const PlacedPicture& operator[](PictureShader shader) const { return pictures_[shader.index]; }
  std::span<const GradientRamp> ramps(const PlacedGradient& gradient) const {
    return std::span(ramps_).subspan(gradient.first_ramp, gradient.ramp_count);
  }

  bool opaque(const Shader& shader) const;

 private:
  Added add_gradient(const Gradient& gradient, const Affine& to_pixels);
  Added add_picture(const Picture& picture, const Affine& to_pixels);

  std::vector<PlacedGradient> gradients_;
  std::vector<GradientRamp> ramps_;
  std::vector<PlacedPicture> pictures_;
};

}  // namespace wobble

// What any object may have drawn with it. Nothing simulated depends on these.
#pragma once

#include <optional>

#include "anim/animated.hpp"
#include "base/boxed.hpp"
#include "base/colour.hpp"
#include "draw/commands.hpp"
#include "schema/fields.hpp"

namespace wobble {

struct TrailSpec {
  /// In simulated seconds.
  double length = 0.5;
  std::optional<Animated<double>> width;
  std::optional<Animated<Colour>> fill;
  std::optional<Animated<Colour>> end_fill;
  Animated<double> opacity{0.6};
  double taper = 1;
  double fade = 1;
};

struct ShadowSpec {
  Animated<Colour> fill{Colour::hex(0x000000, 0.4)};
  Animated<Vec2> offset{Vec2{6, 9}};
  Animated<double> blur{12};
};

struct GlowSpec {
  Animated<double> radius{24};
  Animated<double> strength{1};
  std::optional<Animated<Colour>> fill;
};

namespace types {
Type<Boxed<TrailSpec>> trail();
Type<Boxed<ShadowSpec>> shadow();
Type<Boxed<GlowSpec>> glow();
Type<BlendMode> blend();
}  // namespace types

}  // namespace wobble

#pragma once

#include "base/vec.hpp"

namespace wobble {

/// Shapes the way from one value to the next.
struct Easing {
  enum class Curve { linear, step, in, out, in_out, back, bounce, elastic, bezier };

  Curve curve = Curve::linear;
  /// The handles of a `bezier`, as in CSS's cubic-bezier(); their x must be within 0..1.
  Vec2 first_handle;
  Vec2 second_handle;

  /// The share of the way gone at this share of the time: 0 up to 0, and 1 from 1 on. In between it may overshoot.
  double operator()(double time) const;
};

}  // namespace wobble

#pragma once

#include "draw/flatten.hpp"

namespace wobble {

struct Stroke {
  enum class Join { round, mitre, bevel };
  enum class Cap { round, butt, square };

  /// A mitre that would reach more than this many half widths from its corner is bevelled, as in SVG.
  static constexpr double mitre_limit = 4;

  /// Centred on the outline.
  double width = 1;
  Join join = Join::round;
  Cap cap = Cap::round;
};

/// Replaces `outline` with closed lines that, filled by the nonzero rule, are the stroke along `lines`, to within
/// `tolerance`.
void outline_stroke(const Polylines& lines, const Stroke& stroke, double tolerance, Polylines& outline);

}  // namespace wobble

#pragma once

#include "draw/flatten.hpp"

namespace wobble {

struct Stroke {
  enum class Join { round, mitre, bevel };
  enum class Cap { round, butt, square };

  /// Centred on the outline.
  double width = 1;
  Join join = Join::round;
  Cap cap = Cap::round;
  /// A mitre that would reach more than this many half widths from its corner is bevelled, as in SVG.
  double mitre_limit = 4;

  /// None of it is further than this from its line.
  double reach() const {
    return width / 2 * std::max(join == Join::mitre ? mitre_limit : 1, cap == Cap::square ? 1.5 : 1);
  }
};

/// Replaces `outline` with closed lines that, filled by the nonzero rule, are the stroke along a part of `lines`, to
/// within `tolerance`.
void outline_stroke(const Polylines& lines, Polylines::Part part, const Stroke& stroke, double tolerance,
                    Polylines& outline);

}  // namespace wobble

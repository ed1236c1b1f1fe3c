// A stroke is a rectangle for each segment, a wedge for each join and a cap for each end. Its outline goes down one
// side and back up the other, winding round all of those the same way, so the nonzero rule paints their union once.
#include "draw/stroke.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

/// The cosine of a turn so sharp that the sides of its segments meet nowhere useful.
constexpr double hairpin = -0.99;

struct Segment {
  Vec2 from;
  Vec2 to;
  Vec2 direction;
  double length = 0;

  static Segment between(Vec2 from, Vec2 to) {
    const double size = wobble::length(to - from);
    return {from, to, size > 1e-150 ? (to - from) * (1 / size) : Vec2{1, 0}, size};
  }
  Segment reversed() const { return {to, from, -direction, length}; }
};

/// The greatest anticlockwise turn, as a unit vector, whose chord keeps within `tolerance` of a circle. Even a speck
/// gets a dozen, to keep its area.
Vec2 widest_step(double radius, double tolerance) {
  const double cosine = std::clamp(1 - tolerance / radius, 0.97, 1 - 1e-7);
  const Vec2 half{cosine, -std::sqrt(1 - square(cosine))};
  return rotated(half, half);
}

class Stroker {
 public:
  Stroker(const Stroke& stroke, double tolerance, Polylines& outline)
      : stroke_(stroke),
        radius_(stroke.width / 2),
        straight_enough_(std::max(2 * square(radius_ / (radius_ + tolerance)) - 1, hairpin)),
        round_step_(widest_step(radius_, tolerance)),
        outline_(outline) {}

  /// Leaves `segments` reversed.
  void add(std::span<Segment> segments, bool closed) {
    add_side(segments, closed);
    std::ranges::reverse(segments);
    for (Segment& segment : segments) segment = segment.reversed();
    add_side(segments, closed);
    outline_.finish(true);
  }

 private:
  void add_side(std::span<const Segment> segments, bool closed) {
    const Segment* in = closed ? &segments.back() : &segments.front();
    for (const Segment& out : segments.subspan(closed ? 0 : 1)) {
      add_join(*in, out);
      in = &out;
    }
    if (closed) {
      outline_.finish(true);
    } else {
      add_cap(in->to, in->direction);
    }
  }

  void add_join(const Segment& in, const Segment& out) {
    const Vec2 corner = out.from;
    const double sine = cross(in.direction, out.direction);
    const double cosine = dot(in.direction, out.direction);
    const Vec2 before = perpendicular(in.direction);
    const Vec2 after = perpendicular(out.direction);
    const bool inner = sine > 0;
    // On the inside the two sides may stop where they meet only if that is in the near half of both segments.
    const bool pointed =
        inner ? cosine > hairpin && stroke_.width * sine <= std::min(in.length, out.length) * (1 + cosine)
              : cosine >= straight_enough_ || mitred(cosine);
    if (pointed) {
      outline_.add(corner + (before + after) * (radius_ / (1 + cosine)));
    } else if (!inner && stroke_.join == Stroke::Join::round) {
      add_round(corner, before, after);
    } else {
      outline_.add(corner + before * radius_);
      if (inner) outline_.add(corner);
      outline_.add(corner + after * radius_);
    }
  }

  bool mitred(double cosine) const {
    return stroke_.join == Stroke::Join::mitre && (1 + cosine) * square(stroke_.mitre_limit) >= 2;
  }

  void add_cap(Vec2 end, Vec2 forward) {
    const Vec2 side = perpendicular(forward);
    if (stroke_.cap == Stroke::Cap::round) {
      add_round(end, side, -side);
      return;
    }
    if (stroke_.cap == Stroke::Cap::square) end += forward * radius_;
    outline_.add(end + side * radius_);
    outline_.add(end - side * radius_);
  }

  /// Goes anticlockwise, between unit vectors at most half a turn apart.
  void add_round(Vec2 centre, Vec2 from, Vec2 to) {
    outline_.add(centre + from * radius_);
    for (Vec2 spoke = rotated(from, round_step_); cross(spoke, to) < 0; spoke = rotated(spoke, round_step_)) {
      outline_.add(centre + spoke * radius_);
    }
    outline_.add(centre + to * radius_);
  }

  const Stroke& stroke_;
  double radius_;
  double straight_enough_;  // the cosine of a turn so slight that every kind of join looks like a mitre
  Vec2 round_step_;
  Polylines& outline_;
};

}  // namespace

void outline_stroke(const Polylines& lines, Polylines::Part part, const Stroke& stroke, double tolerance,
                    Polylines& outline) {
  thread_local std::vector<Segment> segments;
  outline.clear();
  Stroker stroker(stroke, tolerance, outline);
  for (std::size_t i = part.first; i < part.end; ++i) {
    const std::span<const Vec2> points = lines[i];
    // A lone point is a segment without length, and gets its caps.
    const bool closed = lines.closed(i) && points.size() > 1;
    segments.resize(closed || points.size() == 1 ? points.size() : points.size() - 1);
    for (std::size_t j = 0; j < segments.size(); ++j) {
      segments[j] = Segment::between(points[j], points[j + 1 < points.size() ? j + 1 : 0]);
    }
    stroker.add(segments, closed);
  }
}

}  // namespace wobble

#include "draw/flatten.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

constexpr double tolerance_in_pixels = 0.01;

/// No vector grows by more than this factor.
double greatest_stretch(const Affine& m) {
  return std::sqrt(std::max(dot(m.x_axis, m.x_axis), dot(m.y_axis, m.y_axis)) + std::abs(dot(m.x_axis, m.y_axis)));
}

}  // namespace

void Polylines::finish(bool closed) {
  const std::size_t first = runs_.empty() ? 0 : runs_.back().end;
  if (points_.size() == first) return;
  points_.erase(std::unique(points_.begin() + first, points_.end()), points_.end());
  if (closed && points_.size() > first + 1 && points_.back() == points_[first]) points_.pop_back();
  runs_.push_back({first, points_.size(), closed});
}

Polylines::Part Polylines::append(const Polylines& other) {
  const std::size_t offset = points_.size();
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  for (const Run& run : other.runs_) runs_.push_back({offset + run.first, offset + run.end, run.closed});
  return {runs_.size() - other.runs_.size(), runs_.size()};
}

Flattener::Flattener(const Affine& to_pixels, Size picture, double reach)
    : tolerance_(tolerance_in_pixels / greatest_stretch(to_pixels)) {
  const Affine from_pixels = to_pixels.inverse();
  for (const double x : {0, picture.width}) {
    for (const double y : {0, picture.height}) view_.include(to_vec3(from_pixels * Vec2{x, y}));
  }
  view_ = view_.grown(reach);
  // A vast reach or a lopsided transform brings vast curves into view.
  tolerance_ = std::max(tolerance_, length(view_.size()) * 1e-7);
}

void Flattener::flatten(const Path& path, Polylines& lines) const {
  lines.clear();
  const Vec2* point = path.points().data();
  for (const Path::Verb verb : path.verbs()) {
    switch (verb) {
      case Path::Verb::move:
        lines.finish(false);
        [[fallthrough]];
      case Path::Verb::line:
        lines.add(*point++);
        break;
      case Path::Verb::cubic:
        add_cubic(point[-1], point[0], point[1], point[2], lines);
        point += 3;
        break;
      case Path::Verb::close:
        lines.finish(true);
        break;
    }
  }
  lines.finish(false);
}

void Flattener::flatten(const Affine& from_unit_circle, Polylines& lines) const {
  lines.clear();
  for (const Vec2 from : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    add_arc(from_unit_circle, from, perpendicular(from), lines);
  }
  lines.finish(true);
}

void Flattener::add_arc(const Affine& from_unit_circle, Vec2 from, Vec2 to, Polylines& lines) const {
  // From the chord's middle to the arc's: exact for a short arc, and at least 0.6 of the way for a quarter turn.
  const Vec2 bulge = from_unit_circle.map_vector(from + to) * (dot(to - from, to - from) / 16);
  const Vec2 start = from_unit_circle * from;
  const Vec2 end = from_unit_circle * to;
  if (dot(bulge, bulge) <= square(tolerance_) || out_of_view({start, end, start + 2 * bulge, end + 2 * bulge})) {
    lines.add(end);
    return;
  }
  const Vec2 middle = normalized(from + to);
  add_arc(from_unit_circle, from, middle, lines);
  add_arc(from_unit_circle, middle, to, lines);
}

void Flattener::add_cubic(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Polylines& lines) const {
  constexpr double most_even_steps = 32;
  // Wang's formula: this many even steps keep within the tolerance.
  const double bend = std::max(length(a - 2 * b + c), length(b - 2 * c + d));
  const double steps = std::ceil(std::sqrt(0.75 * bend / tolerance_));
  if (steps <= most_even_steps) {
    for (int step = 1; step < steps; ++step) {
      const double t = step / steps;
      const double s = 1 - t;
      lines.add(a + (b - a) * (3 * s * s * t) + (c - a) * (3 * s * t * t) + (d - a) * (t * t * t));
    }
    lines.add(d);
  } else if (out_of_view({a, b, c, d})) {
    lines.add(d);
  } else {
    const Vec2 before = (a + 2 * b + c) / 4;
    const Vec2 after = (b + 2 * c + d) / 4;
    const Vec2 middle = (before + after) / 2;
    add_cubic(a, (a + b) / 2, before, middle, lines);
    add_cubic(middle, after, (c + d) / 2, d, lines);
  }
}

bool Flattener::out_of_view(std::initializer_list<Vec2> hull) const {
  Aabb bounds;
  for (const Vec2 point : hull) bounds.include(to_vec3(point));
  return !bounds.meets(view_);
}

}  // namespace wobble

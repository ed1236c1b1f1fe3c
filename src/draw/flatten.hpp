// Curves as straight lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/aabb.hpp"
#include "base/affine.hpp"
#include "base/size.hpp"
#include "draw/path.hpp"

namespace wobble {

/// The least upright rectangle round some points.
struct Extent {
  Vec2 min{Aabb::endless, Aabb::endless};
  Vec2 max = -min;

  void include(Vec2 point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }
};

/// How far the unit disc under `m` reaches from its centre, across and down.
inline Vec2 reach_of(const Affine& m) {
  return {length(Vec2{m.x_axis.x, m.y_axis.x}), length(Vec2{m.x_axis.y, m.y_axis.y})};
}

/// Several runs of points in one array.
class Polylines {
 public:
  /// The runs from `first` up to `end`.
  struct Part {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  void clear() {
    points_.clear();
    runs_.clear();
  }

  /// Adds to the run under way.
  void add(Vec2 point) { points_.emplace_back() = point; }
  /// Ends the run under way, if there is one. No point is then the same as the next, nor in a closed run the last
  /// the same as the first.
  void finish(bool closed);
  /// Adds the finished runs of `other`.
  Part append(const Polylines& other);

  std::size_t count() const { return runs_.size(); }
  Part whole() const { return {0, runs_.size()}; }
  std::span<const Vec2> points() const { return points_; }
  bool closed(std::size_t run) const { return runs_[run].closed; }
  std::span<const Vec2> operator[](std::size_t run) const {
    return std::span(points_).subspan(runs_[run].first, runs_[run].end - runs_[run].first);
  }

 private:
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    bool closed = false;
  };

  std::vector<Vec2> points_;
  std::vector<Run> runs_;
};

/// Follows curves to a hundredth of a pixel where they can be seen, and cuts corners where they cannot, so that the
/// work depends on the picture's size and not on the shape's.
class Flattener {
 public:
  /// `to_pixels` must have an inverse. `reach` is how far from a curve its paint may lie, in the curve's units.
  Flattener(const Affine& to_pixels, Size picture, double reach = 0);
  /// Follows them everywhere.
  explicit Flattener(double tolerance) : view_(Aabb::everywhere()), tolerance_(tolerance) {}

  /// How far a line may stray from its curve, in the curve's units.
  double tolerance() const { return tolerance_; }

  /// These replace `lines`.
  void flatten(const Path& path, Polylines& lines) const;
  void flatten(const Affine& from_unit_circle, Polylines& lines) const;

 private:
  /// Continues `lines` along the unit circle under a transform, between unit vectors at most a quarter turn apart.
  void add_arc(const Affine& from_unit_circle, Vec2 from, Vec2 to, Polylines& lines) const;
  void add_cubic(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Polylines& lines) const;
  bool out_of_view(std::initializer_list<Vec2> hull) const;

  Aabb view_;
  double tolerance_;
};

}  // namespace wobble

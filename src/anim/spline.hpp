#pragma once

#include <span>
#include <vector>

#include "base/vec.hpp"

namespace wobble {

/// A smooth curve through points, addressed by distance so that it can be travelled at an even speed.
///
/// It is a centripetal Catmull-Rom spline, which makes no loops or cusps however unevenly the points are spaced.
class Spline {
 public:
  /// There must be at least one point.
  Spline(std::span<const Vec3> points, bool closed);

  bool closed() const { return closed_; }
  double length() const { return distances_.back(); }

  /// The point this far along, which is clamped to the curve's ends.
  Vec3 at_distance(double distance) const;

 private:
  /// A cubic from u = 0 to 1.
  struct Piece {
    Vec3 a, b, c, d;

    Vec3 at(double u) const { return a + (b + (c + d * u) * u) * u; }
    double speed(double u) const { return wobble::length(b + (2 * c + 3 * d * u) * u); }
    double length(double from, double to) const;
  };
  static constexpr int steps_per_piece = 16;

  static Piece piece_between(Vec3 before, Vec3 from, Vec3 to, Vec3 after);

  bool closed_;
  std::vector<Piece> pieces_;
  /// From the start to each step of each piece.
  std::vector<double> distances_{0};
};

}  // namespace wobble

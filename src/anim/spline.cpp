#include "anim/spline.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {

Spline::Spline(std::span<const Vec3> points, bool closed) : closed_(closed) {
  // A repeated point has no direction, and people often end a closed path on its first point.
  const auto same = [](Vec3 a, Vec3 b) { return wobble::length(a - b) < 1e-9; };
  std::vector<Vec3> knots(points.begin(), points.end());
  knots.erase(std::unique(knots.begin(), knots.end(), same), knots.end());
  while (closed && knots.size() > 1 && same(knots.front(), knots.back())) knots.pop_back();

  const auto count = std::ssize(knots);
  const auto knot = [&](std::ptrdiff_t i) {
    if (closed) return knots[(i + count) % count];
    if (i < 0) return 2 * knots[0] - knots[1];
    return i < count ? knots[i] : 2 * knots[count - 1] - knots[count - 2];
  };
  if (count == 1) pieces_.push_back({.a = knots[0]});
  for (std::ptrdiff_t i = 0; count > 1 && i < (closed ? count : count - 1); ++i) {
    pieces_.push_back(piece_between(knot(i - 1), knot(i), knot(i + 1), knot(i + 2)));
  }

  for (const Piece& piece : pieces_) {
    for (int step = 0; step < steps_per_piece; ++step) {
      const double from = static_cast<double>(step) / steps_per_piece;
      distances_.push_back(distances_.back() + piece.length(from, from + 1.0 / steps_per_piece));
    }
  }
}

Spline::Piece Spline::piece_between(Vec3 before, Vec3 from, Vec3 to, Vec3 after) {
  const auto tangent = [](Vec3 a, Vec3 b, Vec3 c) {
    const double in = std::sqrt(wobble::length(b - a));
    const double out = std::sqrt(wobble::length(c - b));
    return (b - a) / in - (c - a) / (in + out) + (c - b) / out;
  };
  const double span = std::sqrt(wobble::length(to - from));
  const Vec3 leaving = tangent(before, from, to) * span;
  const Vec3 arriving = tangent(from, to, after) * span;
  return {from, leaving, 3 * (to - from) - 2 * leaving - arriving, 2 * (from - to) + leaving + arriving};
}

/// By three-point Gauss-Legendre quadrature.
double Spline::Piece::length(double from, double to) const {
  const double middle = (from + to) / 2;
  const double aside = (to - from) / 2 * std::sqrt(0.6);
  return (5 * speed(middle - aside) + 8 * speed(middle) + 5 * speed(middle + aside)) * (to - from) / 18;
}

Vec3 Spline::at_distance(double distance) const {
  if (distance <= 0) return pieces_.front().at(0);
  if (distance >= length()) return pieces_.back().at(1);

  const auto step = std::ranges::upper_bound(distances_, distance) - distances_.begin() - 1;
  const Piece& piece = pieces_[step / steps_per_piece];
  const double from = static_cast<double>(step % steps_per_piece) / steps_per_piece;
  const double to = from + 1.0 / steps_per_piece;
  const double wanted = distance - distances_[step];
  double u = mix(from, to, wanted / (distances_[step + 1] - distances_[step]));
  for (int newton = 0; newton < 3; ++newton) {
    u = std::clamp(u + (wanted - piece.length(from, u)) / std::max(piece.speed(u), 1e-9), from, to);
  }
  return piece.at(u);
}

}  // namespace wobble

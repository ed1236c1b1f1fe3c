#include "kinds/chain/profile.hpp"

#include <algorithm>
#include <utility>

#include "base/math.hpp"

namespace wobble::chain {

Profile::Profile(std::vector<Knot> knots)
    : knots_(std::move(knots)), widest_(std::ranges::max(knots_, {}, &Knot::width).width) {}

Profile Profile::even(std::span<const double> widths, double length) {
  if (widths.size() == 1) return Profile({{0, widths[0]}, {length, widths[0]}});
  std::vector<Knot> knots;
  knots.reserve(widths.size());
  for (const double width : widths) {
    knots.push_back({length * static_cast<double>(knots.size()) / static_cast<double>(widths.size() - 1), width});
  }
  return Profile(std::move(knots));
}

/// The harmonic mean of the slopes to either side, and level at a peak or a dip.
double Profile::slope(std::size_t knot) const {
  const auto rise = [&](std::size_t i) {
    return (knots_[i + 1].width - knots_[i].width) / (knots_[i + 1].along - knots_[i].along);
  };
  const double before = rise(knot > 0 ? knot - 1 : 0);
  const double after = rise(std::min(knot, knots_.size() - 2));
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double Profile::at(double along) const {
  if (along <= 0) {
    const double change = slope(0) * along;
    return change == 0 ? knots_[0].width : knots_[0].width * (1 + change / (knots_[0].width + 3 * std::abs(change)));
  }
  if (along >= knots_.back().along) return knots_.back().width;
  const std::size_t i = std::ranges::upper_bound(knots_, along, {}, &Knot::along) - knots_.begin() - 1;
  const double span = knots_[i + 1].along - knots_[i].along;
  const double t = (along - knots_[i].along) / span;
  return mix(knots_[i].width, knots_[i + 1].width, smoothstep(t)) +
         span * t * (1 - t) * (slope(i) * (1 - t) - slope(i + 1) * t);
}

}  // namespace wobble::chain

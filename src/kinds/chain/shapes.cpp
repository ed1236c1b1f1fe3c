#include "kinds/chain/shapes.hpp"

#include <array>
#include <cmath>

#include "base/math.hpp"

namespace wobble::chain {

void add_rounded(Path& path, std::span<const Vec2> corners) {
  path.move_to((corners.back() + corners.front()) / 2);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    path.quad_to(corners[i], (corners[i] + corners[(i + 1) % corners.size()]) / 2);
  }
  path.close();
}

void add_limb(Path& path, Vec2 from, double from_radius, Vec2 to, double to_radius) {
  path.append(Path::circle(from, from_radius)).append(Path::circle(to, to_radius));
  const double span = length(to - from);
  if (span <= std::abs(from_radius - to_radius)) return;
  const double lean = (from_radius - to_radius) / span;
  const Vec2 touch{lean, std::sqrt(1 - square(lean))};
  const Vec2 right = rotated((to - from) / span, touch);
  const Vec2 left = unrotated((to - from) / span, touch);
  path.append(Path::polygon(std::array{from + left * from_radius, to + left * to_radius, to + right * to_radius,
                                       from + right * from_radius}));
}

}  // namespace wobble::chain

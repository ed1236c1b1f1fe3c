#include "kinds/liquid/sources.hpp"

#include <algorithm>

#include "base/time.hpp"

namespace wobble {

std::vector<Vec2> lattice_inside(std::span<const Contour> contours, double spacing, Random random) {
  const Aabb box = bounds_of(contours);
  if (box.empty()) return {};
  // A whole number of rows fit, and the points are as far apart in each as makes up for that.
  const double count = std::round(box.size().y / spacing);
  const double pitch = box.size().y / std::max(count, 1.0);

  // By row: where each edge crosses it, and which way.
  std::vector<std::vector<std::pair<double, int>>> rows(static_cast<std::size_t>(count));
  const auto y_of = [&](std::size_t row) { return box.min.y + (static_cast<double>(row) + 0.5) * pitch; };
  const auto row_from = [&](double y) {
    return static_cast<std::size_t>(std::clamp(std::ceil((y - box.min.y) / pitch - 0.5), 0.0, count));
  };
  if (rows.empty()) return {};
  for_each_edge(contours, [&](Vec2 from, Vec2 to) {
    for (std::size_t row = row_from(std::min(from.y, to.y)); row < row_from(std::max(from.y, to.y)); ++row)
      rows[row].emplace_back(mix(from.x, to.x, (y_of(row) - from.y) / (to.y - from.y)), to.y > from.y ? 1 : -1);
  });

  std::vector<Vec2> points;
  double owed = 0.5;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::ranges::sort(rows[row]);
    int winding = 0;
    double start = 0;
    for (const auto& [x, way] : rows[row]) {
      if (winding == 0) start = x;
      winding += way;
      if (winding != 0) continue;
      owed += (x - start) * pitch / square(spacing);
      const int in_span = static_cast<int>(owed);
      owed -= in_span;
      for (int i = 0; i < in_span; ++i) {
        const Vec2 jitter{random.between(-0.01, 0.01), random.between(-0.01, 0.01)};
        points.push_back(Vec2{mix(start, x, (i + 0.5) / in_span), y_of(row)} + jitter * spacing);
      }
    }
  }
  return points;
}

std::vector<Drop> Nozzle::emit(const Whereabouts& nozzle, Vec2 velocity, double width, double spacing) {
  constexpr double most_rows = 64;
  const Vec2 along = normalized(velocity);
  std::vector<Drop> drops;
  for (travelled_ += std::min(length(velocity) * tick_seconds / spacing, most_rows); travelled_ >= 1;) {
    --travelled_;
    owed_ += width / spacing;
    const int count = static_cast<int>(owed_);
    owed_ -= count;
    for (int i = 0; i < count; ++i) {
      // Rows that stay in line would part into rungs as the stream speeds up.
      const Vec2 offset{(travelled_ + random_.between(-0.3, 0.3) + i % 2 * 0.5) * spacing,
                        ((i + 0.5) / count - 0.5) * width};
      drops.push_back({nozzle.position.xy() + rotated(offset, along), velocity + nozzle.velocity.xy()});
    }
  }
  return drops;
}

}  // namespace wobble

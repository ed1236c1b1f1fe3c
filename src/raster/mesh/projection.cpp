#include "raster/mesh/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wobble::mesh {
namespace {

constexpr int plane_count = 5;

/// How far a point is inside the near plane and the four sides of the picture.
std::array<double, plane_count> margins(Vec3 point, const Projection& projection) {
  const double divisor = projection.divisor(point);
  return {divisor - projection.near, point.x, projection.size.width * divisor - point.x, point.y,
          projection.size.height * divisor - point.y};
}

/// A bit for each plane that the point is outside of. Not a number is outside of some.
unsigned planes_crossed(Vec3 point, const Projection& projection) {
  const auto [near, left, right, top, bottom] = margins(point, projection);
  const auto bit = [](double margin, int place) { return (margin >= 0 ? 0U : 1U) << place; };
  return bit(near, 0) | bit(left, 1) | bit(right, 2) | bit(top, 3) | bit(bottom, 4);
}

struct Polygon {
  std::array<Vec3, ClippedPolygon::max_corners> points;
  int count = 0;

  /// Rounding can make a sliver cross a plane more than twice.
  void add(Vec3 point) {
    if (count < ClippedPolygon::max_corners) points[count++] = point;
  }
};

Polygon clipped(const Polygon& polygon, int plane, const Projection& projection) {
  Polygon kept;
  // Always from the inside outwards, so that the polygons on both sides of an edge get the same bits.
  const auto add_crossing = [&](Vec3 inside, double inside_margin, Vec3 outside, double outside_margin) {
    kept.add(inside + (outside - inside) * (inside_margin / (inside_margin - outside_margin)));
  };
  for (int i = 0; i < polygon.count; ++i) {
    const Vec3 from = polygon.points[i];
    const Vec3 to = polygon.points[(i + 1) % polygon.count];
    const double from_margin = margins(from, projection)[plane];
    const double to_margin = margins(to, projection)[plane];
    if (from_margin >= 0) {
      kept.add(from);
      if (to_margin < 0) add_crossing(from, from_margin, to, to_margin);
    } else if (to_margin >= 0) {
      add_crossing(to, to_margin, from, from_margin);
    }
  }
  return kept;
}

/// Whether the unit ball under `projected` is wholly outside one of the planes.
bool out_of_view(const Affine3& projected, const Projection& projection) {
  const auto at_origin = margins({}, projection);
  const auto at_centre = margins(projected.origin, projection);
  const std::array at_axes{margins(projected.x_axis, projection), margins(projected.y_axis, projection),
                           margins(projected.z_axis, projection)};
  for (int plane = 0; plane < plane_count; ++plane) {
    if (at_centre[plane] >= 0) continue;
    const auto along = [&](int axis) { return at_axes[axis][plane] - at_origin[plane]; };
    if (!(at_centre[plane] + length(Vec3{along(0), along(1), along(2)}) >= 0)) return true;
  }
  return false;
}

/// Rounds down into 0..limit. Not a number gives 0.
int floor_within(double value, int limit) {
  return static_cast<int>(value > 0 ? std::min(value, static_cast<double>(limit)) : 0);
}

}  // namespace

Projection Projection::of(const Scenery& scenery, const Affine& to_pixels, Size picture) {
  const Affine3 to_projected{
      to_vec3(to_pixels.x_axis), to_vec3(to_pixels.y_axis), {to_pixels.origin.x, to_pixels.origin.y, 1}};
  // Floating-point nearness is as precise far away as close by, so the near plane can be very near.
  return {to_projected * scenery.viewpoint.to_picture(scenery.size), picture, 0.1};
}

Ramp ramp_of(Vec3 coefficients, const PixelBox& box) {
  return {static_cast<float>(coefficients.x), static_cast<float>(coefficients.y),
          static_cast<float>(coefficients.x * box.left + coefficients.y * box.top + coefficients.z)};
}

std::array<Ramp, 3> ramps_of(const Affine3& map) {
  return {ramp_of(map.row(0), {}), ramp_of(map.row(1), {}), ramp_of(map.row(2), {})};
}

ClippedPolygon::ClippedPolygon(std::span<const Vec3> projected, const Projection& projection) {
  unsigned by_any = 0;
  unsigned by_all = ~0U;
  for (const Vec3 point : projected) {
    const unsigned crossed = planes_crossed(point, projection);
    by_any |= crossed;
    by_all &= crossed;
  }
  if (by_any == 0) {
    snap(projected, projection);
  } else if (by_all == 0 && std::ranges::all_of(projected, [](Vec3 point) { return is_finite(point); })) {
    Polygon polygon;
    for (const Vec3 point : projected) polygon.add(point);
    for (int plane = 0; plane < plane_count; ++plane) polygon = clipped(polygon, plane, projection);
    if (polygon.count >= 3) snap(std::span(polygon.points).first(polygon.count), projection);
  }
}

void ClippedPolygon::snap(std::span<const Vec3> projected, const Projection& projection) {
  constexpr int bits = Corner::fraction_bits;
  PixelBox fixed{std::numeric_limits<int>::max(), std::numeric_limits<int>::max(), 0, 0};
  int count = 0;
  for (const Vec3 point : projected) {
    const double scale = (1 << bits) / projection.divisor(point);
    const Corner corner{floor_within(point.x * scale + 0.5, projection.size.width << bits),
                        floor_within(point.y * scale + 0.5, projection.size.height << bits)};
    corners_[count++] = corner;
    fixed = {std::min(fixed.left, corner.x), std::min(fixed.top, corner.y), std::max(fixed.right, corner.x),
             std::max(fixed.bottom, corner.y)};
  }
  if (fixed.empty()) return;
  constexpr int upwards = (1 << bits) - 1;
  count_ = count;
  box_ = {fixed.left >> bits, fixed.top >> bits, (fixed.right + upwards) >> bits, (fixed.bottom + upwards) >> bits};
}

void ClippedPolygon::add_to(FacetBatch& batch, const Facet& facet) const {
  // A fan about the first corner.
  for (int first = 1; first + 1 < count_; first += Facet::max_corners - 2) {
    Facet& piece = batch.facets.emplace_back(facet);
    piece.box = box_;
    piece.corner_count = std::min(count_ - first + 1, Facet::max_corners);
    piece.corners[0] = corners_[0];
    for (int i = 1; i < piece.corner_count; ++i) piece.corners[i] = corners_[first + i - 1];
  }
}

PixelBox box_of_ellipsoid(const Affine3& projected, const Projection& projection) {
  if (out_of_view(projected, projection)) return {};
  const Vec3 centre = projected.origin;
  const double divisor = projection.divisor(centre);
  const Vec3 divisor_row = projection.perspective() ? projected.row(2) : Vec3{};
  const double clearance = square(divisor) - dot(divisor_row, divisor_row);
  if (clearance <= 0) return PixelBox::whole(projection.size);  // it reaches round beside the eye

  // The lines x = t and y = t that touch the outline are the roots of a quadratic in t.
  const auto extent = [&](int axis, int limit) {
    const Vec3 row = projected.row(axis);
    const double middle = (centre[axis] * divisor - dot(row, divisor_row)) / clearance;
    const double half = std::sqrt(std::max(square(middle) - (square(centre[axis]) - dot(row, row)) / clearance, 0.0));
    return std::array{floor_within(middle - half, limit), floor_within(middle + half + 1, limit)};
  };
  const auto [left, right] = extent(0, projection.size.width);
  const auto [top, bottom] = extent(1, projection.size.height);
  return {left, top, right, bottom};
}

}  // namespace wobble::mesh

#include "draw/mesh/extrusion.hpp"

#include <numeric>
#include <optional>

namespace wobble {
namespace {

/// The triangles of a cap are found on a finer grid, so they share the corners of the walls exactly.
Vec2 on_grid(Vec2 point) { return Vec2{std::round(point.x * 1024), std::round(point.y * 1024)} / 1024; }

/// Where each corner of a contour goes when all its sides move in by `distance`. A side that shrinks to nothing on the
/// way drops out, as in a straight skeleton, and its corners go to one place. There is none if too few are left.
std::optional<Contour> inset_corners(const Contour& contour, double distance) {
  const std::size_t count = contour.size();
  const auto along = [&](std::size_t side) { return normalized(contour[(side + 1) % count] - contour[side]); };
  const auto meeting = [&](std::size_t before, std::size_t after) {
    const Vec2 first = perpendicular(along(before));
    const Vec2 second = perpendicular(along(after));
    const Vec2 start = contour[after] + second * distance;
    if ((before + 1) % count == after) {
      // The mitre of a sharp notch would cut far into the face.
      const double least = cross(first, second) < 0 ? 0.5 : 1e-3;
      return contour[after] + (first + second) * (distance / std::max(1 + dot(first, second), least));
    }
    const double slope = dot(along(after), first);
    const double offset = distance - dot(start - contour[before], first);
    return std::abs(slope) < 1e-3 ? start : start + along(after) * (offset / slope);
  };

  std::vector<std::size_t> sides(count);
  std::iota(sides.begin(), sides.end(), 0);
  while (sides.size() >= 3) {
    const std::size_t left = sides.size();
    Contour starts(left);
    for (std::size_t i = 0; i < left; ++i) starts[i] = meeting(sides[(i + left - 1) % left], sides[i]);
    // The share of the way at which each side vanishes, negated. Neighbours must drop out in that order.
    std::vector<std::pair<double, std::size_t>> urgency(left);
    for (std::size_t i = 0; i < left; ++i) {
      const double span = dot(starts[(i + 1) % left] - starts[i], along(sides[i]));
      urgency[i] = {-span / (length(contour[(sides[i] + 1) % count] - contour[sides[i]]) + 1e-9), i};
    }
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < left; ++i) {
      if (urgency[i].first <= 0 || urgency[i] < std::max(urgency[(i + left - 1) % left], urgency[(i + 1) % left]))
        kept.push_back(sides[i]);
    }
    if (kept.size() == left) {
      Contour corners(count);
      for (std::size_t corner = 0; corner < count; ++corner)
        corners[corner] = on_grid(starts[(std::ranges::lower_bound(sides, corner) - sides.begin()) % left]);
      return corners;
    }
    sides = std::move(kept);
  }
  return {};
}

/// The same for an island. There is none if the sides would cross, or leave the island.
std::optional<std::vector<Contour>> inset_island(const Region& island, double distance) {
  std::vector<Contour> contours;
  for (const Contour& contour : island.contours()) {
    std::optional<Contour> corners = inset_corners(contour, distance);
    if (!corners) return {};
    contours.push_back(std::move(*corners));
  }
  const Region face = Region::wound_clockwise(contours).within(island);
  const bool is_sound = face.contours().size() == contours.size() &&
                        std::abs(perimeter_of(face.contours()) - perimeter_of(contours)) < distance / 4;
  return is_sound ? std::optional(std::move(contours)) : std::nullopt;
}

class Extruder {
 public:
  Extruder(double depth, double bevel, SolidMesh& mesh) : half_depth_(depth / 2), bevel_(bevel), mesh_(mesh) {}

  void add_caps(std::span<const Contour> inner) {
    const FlatMesh cap = Region::wound_clockwise(inner).triangles();
    for (const double side : {1.0, -1.0}) {
      const auto first = static_cast<std::uint32_t>(mesh_.points.size());
      for (const Vec2 point : cap.points) add_point({point.x, point.y, side * half_depth_}, {0, 0, side});
      for (const auto& [a, b, c] : cap.triangles)
        mesh_.triangles.push_back({first + a, first + (side > 0 ? b : c), first + (side > 0 ? c : b)});
    }
  }

  void add_wall(const Contour& outer, const Contour& inner) {
    const std::size_t count = outer.size();
    const auto outwards = [&](std::size_t side) {
      return -perpendicular(outer[(side + 1) % count] - outer[side % count]);
    };
    // For each corner, the profiles that the side before it ends in and the side after it starts from.
    std::vector<std::array<std::uint32_t, 2>> profiles;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 before = outwards(i + count - 1);
      const Vec2 after = outwards(i);
      const auto profile = [&](Vec2 normal) { return add_profile(outer[i], inner[i], normalized(normal)); };
      if (dot(normalized(before), normalized(after)) > SolidMesh::crease_cosine) {
        // The longer side counts for more, so that a straight one stays flat beside a curve.
        const std::uint32_t shared = profile(before + after);
        profiles.push_back({shared, shared});
      } else {
        profiles.push_back({profile(before), profile(after)});
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t from = profiles[i][1];
      const std::uint32_t to = profiles[(i + 1) % count][0];
      for (std::uint32_t k = 0; k < 2 * steps() + 1; ++k) mesh_.add_quad(from + k, from + k + 1, to + k + 1, to + k);
    }
  }

 private:
  /// Facets of a rounded edge.
  std::uint32_t steps() const { return bevel_ > 0 ? 3 : 0; }

  void add_point(Vec3 point, Vec3 normal) {
    mesh_.points.push_back(point);
    mesh_.normals.push_back(normal);
  }

  /// The points from the front to the back at one corner. Returns the first.
  std::uint32_t add_profile(Vec2 outer, Vec2 inner, Vec2 outwards) {
    const auto first = static_cast<std::uint32_t>(mesh_.points.size());
    for (std::uint32_t k = 0; k < 2 * steps() + 2; ++k) {
      const double side = k <= steps() ? 1 : -1;
      const std::uint32_t from_wall = k <= steps() ? steps() - k : k - steps() - 1;
      const Vec2 turn = direction(Angle{30.0 * from_wall});
      const Vec2 place = mix(inner, outer, turn.x);
      add_point({place.x, place.y, side * (half_depth_ - bevel_ * (1 - turn.y))},
                {outwards.x * turn.x, outwards.y * turn.x, side * turn.y});
    }
    return first;
  }

  double half_depth_;
  double bevel_;
  SolidMesh& mesh_;
};

}  // namespace

SolidMesh extrusion_of(const Region& region, double depth, double bevel) {
  // Much finer corners would only make slivers of the bevel.
  std::vector<Contour> contours = simplified(region.contours(), 0.02);
  for (Contour& contour : contours) std::ranges::transform(contour, contour.begin(), on_grid);
  SolidMesh mesh;
  for (const Region& island : Region::wound_clockwise(contours).islands()) {
    double radius = std::min(bevel, depth / 2);
    std::optional<std::vector<Contour>> inner;
    for (int attempt = 0; radius > 0 && attempt < 8; ++attempt, radius *= 0.7) {
      inner = inset_island(island, radius);
      if (inner) break;
    }
    Extruder extruder(depth, inner ? radius : 0, mesh);
    const std::vector<Contour>& face = inner ? *inner : island.contours();
    extruder.add_caps(face);
    for (std::size_t i = 0; i < face.size(); ++i) extruder.add_wall(island.contours()[i], face[i]);
  }
  return mesh;
}

}  // namespace wobble

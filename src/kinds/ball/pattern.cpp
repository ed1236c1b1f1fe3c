#include "kinds/ball/pattern.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/rotation.hpp"

namespace wobble {
namespace {

constexpr double beyond_rim = 1.5;

/// Where a point of the unit sphere shows on the disc. The pole is tilted off centre, so that no turn short of a whole
/// one looks the same, and the far side folds outwards past the rim, where it is clipped.
Vec2 seen(Vec3 on_sphere) {
  static const Rotation tilt = Rotation::about(normalized(Vec3{1, 0.45, 0}), {27});
  const Vec3 point = tilt * normalized(on_sphere);
  return point.z >= 0 ? point.xy() : normalized(point.xy()) * (1 - point.z);
}

bool on_near_side(Vec3 on_sphere) { return length(seen(on_sphere)) <= 1; }

/// The outline of a polygon on the sphere, whose edges are great circles.
Path spherical_polygon(std::span<const Vec3> corners, int steps_per_edge) {
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (int step = 0; step < steps_per_edge; ++step) {
      const double share = static_cast<double>(step) / steps_per_edge;
      points.push_back(seen(mix(corners[i], corners[(i + 1) % corners.size()], share)));
    }
  }
  return Path::polygon(points);
}

/// A footbag of fourteen panels, which is a truncated octahedron: six squares and eight hexagons.
struct Footbag {
  Path squares;
  Path alternate_hexagons;
  Path seams;
  Path stitches;

  Footbag() {
    for (const double x : {1.0, -1.0}) {
      for (const double y : {1.0, -1.0}) {
        for (const double z : {1.0, -1.0}) add_hexagon(x, y, z);
      }
      add_panel({{2 * x, 1, 0}, {2 * x, 0, 1}, {2 * x, -1, 0}, {2 * x, 0, -1}}, &squares);
      add_panel({{1, 2 * x, 0}, {0, 2 * x, 1}, {-1, 2 * x, 0}, {0, 2 * x, -1}}, &squares);
      add_panel({{1, 0, 2 * x}, {0, 1, 2 * x}, {-1, 0, 2 * x}, {0, -1, 2 * x}}, &squares);
    }
  }

  void add_hexagon(double x, double y, double z) {
    add_panel({{2 * x, y, 0}, {x, 2 * y, 0}, {0, 2 * y, z}, {0, y, 2 * z}, {x, 0, 2 * z}, {2 * x, 0, z}},
              x * y * z > 0 ? &alternate_hexagons : nullptr);
  }

  void add_panel(const std::vector<Vec3>& corners, Path* colour_group) {
    if (std::ranges::none_of(corners, on_near_side)) return;
    const Path outline = spherical_polygon(corners, 10);
    if (colour_group != nullptr) colour_group->append(outline);
    seams.append(outline);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[(i + 1) % corners.size()];
      const Vec3 across = normalized(cross(from, to)) * 0.09;
      for (const double share : {0.2, 0.5, 0.8}) {
        const Vec3 middle = mix(from, to, share);
        if (on_near_side(middle)) stitches.move_to(seen(middle - across)).line_to(seen(middle + across));
      }
    }
  }
};

void draw_panels(Canvas canvas, Colour base, const std::array<Colour, 3>& inks) {
  static const Footbag bag;
  canvas.fill(bag.alternate_hexagons, inks[0]);
  canvas.fill(bag.squares, inks[1]);
  canvas.stroke(bag.seams, {.width = 0.045}, base.darker(0.65));
  canvas.stroke(bag.stitches, {.width = 0.03}, base.darker(0.65));
}

void draw_beach(Canvas canvas, const std::array<Colour, 3>& inks) {
  const auto at = [](double longitude, double z) { return to_vec3(direction({longitude})) + Vec3{0, 0, z}; };
  for (int gore = 0; gore < 3; ++gore) {
    const double from = 120.0 * gore;
    const std::array corners{Vec3{0, 0, 1}, at(from, -0.7), at(from + 60, -0.7)};
    canvas.fill(spherical_polygon(corners, 24), inks[gore]);
  }
  std::array<Vec3, 24> cap;
  for (std::size_t i = 0; i < cap.size(); ++i) cap[i] = at(15.0 * static_cast<double>(i), 5);
  canvas.fill(spherical_polygon(cap, 1), inks[0]);
}

Path star() {
  std::array<Vec2, 10> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = direction({36.0 * static_cast<double>(i) - 90}) * (i % 2 == 0 ? 0.8 : 0.34);
  }
  return Path::polygon(corners);
}

}  // namespace

std::array<Colour, 3> three_inks(Colour base, std::span<const Colour> given) {
  const bool pale = base.luma() > 0.75;
  std::array<Colour, 3> inks{pale ? Colour::hex(0xe8504a) : Colour::hex(0xfff4e0),
                             pale ? Colour::hex(0x2f7fd0) : base.darker(0.45),
                             pale ? Colour::hex(0xf6c333) : base.lighter(0.45)};
  for (std::size_t i = 0; i < inks.size() && !given.empty(); ++i) inks[i] = given[i % given.size()];
  return inks;
}

void draw_pattern(Canvas canvas, Pattern pattern, Colour base, std::span<const Colour> inks) {
  const std::array<Colour, 3> ink = three_inks(base, inks);
  switch (pattern) {
    case Pattern::none:
      break;
    case Pattern::panels:
      draw_panels(canvas, base, ink);
      break;
    case Pattern::beach:
      draw_beach(canvas, ink);
      break;
    case Pattern::stripe:
      canvas.fill(Path::rectangle({}, {2 * beyond_rim, 0.7}), ink[0]);
      break;
    case Pattern::quarters: {
      const Vec2 quarter{beyond_rim, beyond_rim};
      canvas.fill(Path::rectangle(quarter / 2, quarter).append(Path::rectangle(quarter / -2, quarter)), ink[0]);
      break;
    }
    case Pattern::dot:
      canvas.fill(Ellipse::circle({0.5, 0}, 0.26), ink[0]);
      break;
    case Pattern::star:
      canvas.fill(star(), ink[0]);
      break;
  }
}

}  // namespace wobble

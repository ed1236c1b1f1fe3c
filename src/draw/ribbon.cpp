#include "draw/ribbon.hpp"

#include <utility>

#include "base/function_ref.hpp"

namespace wobble {
namespace {

/// Joins the next rung to the last one, unless it is the first of its strip.
void add_rung(const RibbonPoint& point, Vec3 side, bool first, Mesh<Vec3>& mesh) {
  const auto next = static_cast<std::uint32_t>(mesh.points.size());
  // With a point in the middle, the colour does not zigzag along the diagonals of a strip that narrows.
  for (const double across : {-0.5, 0.0, 0.5}) {
    mesh.points.push_back(point.place + side * (point.width * across));
    mesh.point_colours.push_back(point.colour);
  }
  if (first) return;
  mesh.add_quad(next - 3, next, next + 1, next - 2);
  mesh.add_quad(next - 1, next + 2, next + 1, next - 2);
}

/// Ends a strip with half a disc.
void add_cap(const RibbonPoint& point, Vec3 side, Vec3 ahead, Mesh<Vec3>& mesh) {
  constexpr std::uint32_t steps = 12;
  const auto last = static_cast<std::uint32_t>(mesh.points.size() - 1);
  for (std::uint32_t step = 1; step <= steps; ++step) {
    const Vec2 out = direction(Angle{180} * step / steps) * (point.width / 2);
    mesh.points.push_back(point.place + side * out.x + ahead * out.y);
    mesh.point_colours.push_back(point.colour);
    mesh.triangles.push_back({last - 1, last + step - 1, last + step});
  }
}

/// `facing` gives the unit vector from a place towards the eye.
Mesh<Vec3> ribbon(std::span<const RibbonPoint> points, FunctionRef<Vec3(Vec3)> facing) {
  constexpr double gentle = 0.96;  // the cosine of the sharpest turn that needs no rounding
  const auto side_before = [&](std::size_t i) {
    return normalized(cross(points[i].place - points[i - 1].place, facing(points[i].place)));
  };
  Mesh<Vec3> mesh;
  if (points.size() < 2) return mesh;
  add_rung(points[0], side_before(1), true, mesh);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const bool last = i + 1 == points.size();
    const Vec3 before = side_before(i);
    const Vec3 after = last ? before : side_before(i + 1);
    if (!last && dot(before, after) > gentle) {
      add_rung(points[i], normalized(before + after), false, mesh);
      continue;
    }
    add_rung(points[i], before, false, mesh);
    add_cap(points[i], before, cross(facing(points[i].place), before), mesh);
    if (!last) add_rung(points[i], after, true, mesh);
  }
  return mesh;
}

}  // namespace

FlatMesh flat_ribbon(std::span<const RibbonPoint> points) {
  Mesh<Vec3> built = ribbon(points, [](Vec3) { return Vec3{0, 0, 1}; });
  FlatMesh mesh{
      .triangles = std::move(built.triangles), .point_colours = std::move(built.point_colours), .folds = true};
  mesh.points.reserve(built.points.size());
  for (const Vec3 point : built.points) mesh.points.push_back(point.xy());
  return mesh;
}

SolidMesh solid_ribbon(std::span<const RibbonPoint> points, const Scenery& scenery) {
  const Vec3 eye = scenery.viewpoint.position;
  SolidMesh mesh{ribbon(points, [&](Vec3 place) { return normalized(eye - place); })};
  // Later points move a little towards the eye, so that they win where the ribbon doubles back on itself.
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    mesh.points[i] = mix(mesh.points[i], eye, 0.002 * static_cast<double>(i) / static_cast<double>(mesh.points.size()));
  }
  for (auto& [a, b, c] : mesh.triangles) {
    const Vec3 corner = mesh.points[a];
    if (dot(cross(mesh.points[b] - corner, mesh.points[c] - corner), eye - corner) < 0) std::swap(b, c);
  }
  mesh.normals.assign(mesh.points.size(), normalized(scenery.light.sun_direction));
  return mesh;
}

}  // namespace wobble

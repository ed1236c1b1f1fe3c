#include "draw/space/space.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

namespace wobble {
namespace {

/// Rings of points from pole to pole. The two at the equator are one at each end, and the cylinder joins them.
SolidMesh mesh_of(const Capsule& capsule, int sides) {
  const Vec3 axis = normalized(capsule.to - capsule.from);
  const Vec3 across = normalized(cross(axis, {0, 1, 0}));
  const Vec3 up = cross(axis, across);
  std::vector<Vec3> spokes;
  spokes.reserve(sides);
  for (int side = 0; side < sides; ++side) {
    const Vec2 turn = direction(Angle::from_turns(1) * side / sides);
    spokes.push_back(across * turn.x + up * turn.y);
  }

  SolidMesh mesh;
  const int steps = sides / 4;
  for (int ring = 0; ring < 2 * (steps + 1); ++ring) {
    const bool far_end = ring > steps;
    const Vec2 latitude = direction(Angle{90} * (ring - steps - (far_end ? 1 : 0)) / steps);
    for (int side = 0; side < sides; ++side) {
      const Vec3 normal = spokes[side] * latitude.x + axis * latitude.y;
      mesh.normals.push_back(normal);
      mesh.points.push_back((far_end ? capsule.to : capsule.from) + normal * capsule.radius);
      const int here = ring * sides + side;
      const int next = ring * sides + (side + 1) % sides;
      if (ring > 0) mesh.add_quad(here - sides, next - sides, next, here);
    }
  }
  return mesh;
}

}  // namespace

Prism Prism::box(Vec3 centre, Vec3 size, const Rotation& turn) {
  static constexpr std::array<Vec2, 4> square{{{-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}}};
  return {square, Affine3::translation(centre) * Affine3::rotation(turn) * Affine3::scaling(size) *
                      Affine3::translation({0, -0.5, 0})};
}

Prism Prism::hexagonal(Vec3 foot, double radius, double height, const Rotation& turn) {
  constexpr double flat = std::numbers::sqrt3 / 2;
  static constexpr std::array<Vec2, 6> hexagon{
      {{0, 1}, {flat, 0.5}, {flat, -0.5}, {0, -1}, {-flat, -0.5}, {-flat, 0.5}}};
  return {hexagon, {turn * Vec3{radius, 0, 0}, turn * Vec3{0, height, 0}, turn * Vec3{0, 0, radius}, foot}};
}

Aabb Space::Solid::bounds(const Affine3& transform) const {
  Aabb box;
  if (const auto* ellipsoid = std::get_if<Ellipsoid>(&shape)) {
    const Affine3 placed = transform * ellipsoid->from_unit_ball;
    const Vec3 reach{length(placed.row(0)), length(placed.row(1)), length(placed.row(2))};
    box.include(placed.origin - reach).include(placed.origin + reach);
  } else if (const auto* prism = std::get_if<Prism>(&shape)) {
    const Affine3 placed = transform * prism->placement;
    for (const Vec2 corner : prism->outline) {
      const Vec3 foot = placed * Vec3{corner.x, 0, corner.y};
      box.include(foot).include(foot + placed.y_axis);
    }
  } else {
    for (const Vec3 point : std::get<std::shared_ptr<const SolidMesh>>(shape)->points) box.include(transform * point);
  }
  return box;
}

void Space::add(const Ellipsoid& ellipsoid, const Material& material) {
  solids_.push_back({ellipsoid, material, solids_.size()});
}

void Space::add(const Prism& prism, const Material& material) { solids_.push_back({prism, material, solids_.size()}); }

void Space::add(const Capsule& capsule, const Material& material) {
  SolidMesh mesh = mesh_of(
      capsule, 4 * std::max(steps_for_arc(capsule.from, capsule.radius), steps_for_arc(capsule.to, capsule.radius)));
  mesh.colour = material.colour;
  add(std::move(mesh), material.gloss);
}

void Space::add(SolidMesh mesh, double gloss) {
  solids_.push_back({std::make_shared<const SolidMesh>(std::move(mesh)), {.gloss = gloss}, solids_.size()});
}

/// Enough for an outline that strays about a twentieth of a unit of the picture.
int Space::steps_for_arc(Vec3 centre, double radius) const {
  const double distance = (scenery_.viewpoint.to_view() * centre).z - radius;
  const double seen_radius = radius * scenery_.viewpoint.focal_length(scenery_.size.y) / distance;
  constexpr int most = 16;
  return std::max(1, static_cast<int>((distance > 0 ? saturate(2.5 * std::sqrt(seen_radius) / most) : 1) * most));
}

void Space::group(double opacity, FunctionRef<void()> contents) {
  if (opacity <= 0) return;
  const std::size_t first = solids_.size();
  contents();
  if (opacity >= 1) return;
  for (Solid& solid : std::span(solids_).subspan(first)) {
    solid.material.colour.a *= opacity;
    solid.group = first;
  }
}

}  // namespace wobble

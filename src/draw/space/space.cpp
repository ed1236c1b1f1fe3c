#include "draw/space/space.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "draw/space/line_art.hpp"

namespace wobble {
namespace {

/// Rings of points from pole to pole. The two at the equator are one at each end, and the cylinder joins them.
SolidMesh capsule_mesh(const Capsule& capsule, int sides) {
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

bool Space::Solid::is_opaque() const {
  if (!material.colour.opaque()) return false;
  const auto* shared = std::get_if<std::shared_ptr<const SolidMesh>>(&shape);
  if (shared == nullptr) return true;
  const SolidMesh& mesh = **shared;
  return mesh.colour.opaque() && std::ranges::all_of(mesh.point_colours, &Colour::opaque) &&
         std::ranges::all_of(mesh.triangle_colours, &Colour::opaque) && (!mesh.texture || mesh.texture->opaque());
}

void Space::add(Solid solid) {
  solid.group = solids_.size();
  const auto* mesh = std::get_if<std::shared_ptr<const SolidMesh>>(&solid.shape);
  if (scenery_.is_studio() && solid.material.gloss > 0 && !(mesh != nullptr && (*mesh)->two_sided) &&
      !solid.is_opaque()) {
    const Vec3 sides = solid.bounds().size();
    solid.substance = Solid::Substance::glass;
    solid.thickness = static_cast<float>(std::max(3 / (1 / sides.x + 1 / sides.y + 1 / sides.z), 1.0));
  }
  solids_.push_back(std::move(solid));
}

void Space::add(const Ellipsoid& ellipsoid, const Material& material) { add(Solid{ellipsoid, material}); }

void Space::add(const Prism& prism, const Material& material) { add(Solid{prism, material}); }

SolidMesh Space::mesh_of(const Capsule& capsule) const {
  return capsule_mesh(
      capsule, 4 * std::max(steps_for_arc(capsule.from, capsule.radius), steps_for_arc(capsule.to, capsule.radius)));
}

void Space::add(const Capsule& capsule, const Material& material) {
  SolidMesh mesh = mesh_of(capsule);
  mesh.colour = material.colour;
  add(std::move(mesh), material.gloss);
}

void Space::add(SolidMesh mesh, double gloss) {
  add(Solid{std::make_shared<const SolidMesh>(std::move(mesh)), {.gloss = gloss}});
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
    solid.opacity *= static_cast<float>(opacity);
    solid.group = first;
  }
}

void Space::finished(const Finish& finish, FunctionRef<void()> contents) {
  const std::size_t first = solids_.size();
  contents();
  if (!scenery_.is_studio()) return;
  const std::span<Solid> added = std::span(solids_).subspan(first);
  for (Solid& solid : added) solid.material.metal = saturate(finish.metal);
  if (!(finish.stroke.a > 0 && finish.stroke_width > 0)) return;
  SolidMesh lines = line_art_of(added, scenery_.viewpoint.position, finish.stroke_width);
  lines.colour = finish.stroke;
  add(std::move(lines), 0);
  solids_.back().substance = Solid::Substance::ink;
}

}  // namespace wobble

#include <algorithm>

#include "draw/space/space.hpp"
#include "kinds/gel/draw_gel.hpp"
#include "kinds/gel/gel_colours.hpp"
#include "kinds/gel/joins.hpp"

namespace wobble {
namespace {

/// A bar of four sides.
Prism bar_between(Vec3 from, Vec3 to, double radius) {
  static constexpr std::array<Vec2, 4> diamond{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  const Vec3 along = normalized(to - from);
  const Vec3 across = normalized(cross(along, {0.36, 0.48, 0.8}));
  return {diamond, {across * radius, to - from, cross(across, along) * radius, from}};
}

void draw_lattice(const GelSpec& spec, const GelState& state, const Material& material, Space& space) {
  const bool with_springs = spec.show == GelSpec::Show::springs;
  if (with_springs) {
    const Material wire{material.colour.lighter(0.35), 0};
    for_each_spring(state, [&](Vec3 from, Vec3 to) { space.add(bar_between(from, to, spec.spacing / 45), wire); });
  }
  for (PointIndex point = 0; point < state.points.size(); ++point) {
    if (!is_on_show(state, point)) continue;
    space.add(Ellipsoid::sphere(state.points[point], spec.spacing * (with_springs ? 0.13 : 0.2)), material);
  }
}

/// A model's large faces have been cut into small triangles, whose own normals would show the faces as blotches.
/// Creases stay, because their sides share no points.
void blur_normals(SolidMesh& mesh) {
  for (int pass = 0; pass < 12; ++pass) {
    std::vector<Vec3> sums(mesh.normals.size());
    for (const auto& [a, b, c] : mesh.triangles) {
      const Vec3 sum = mesh.normals[a] + mesh.normals[b] + mesh.normals[c];
      for (const std::uint32_t corner : {a, b, c}) sums[corner] += sum;
    }
    std::ranges::transform(sums, mesh.normals.begin(), [](Vec3 sum) { return normalized(sum); });
  }
}

/// Between points that rest on the floor, the render mesh's curves dip under it, and the floor would show through in
/// patches.
void lift_off_floor(SolidMesh& mesh, double deepest_dip) {
  constexpr double clearance = 0.05;
  for (Vec3& point : mesh.points) {
    if (point.y > -deepest_dip) point.y = std::max(point.y, clearance);
  }
}

/// What the sun alone does not give a wet solid: its colour deepens where the eye looks along its render mesh, it glows
/// where light leaves it, and it mirrors a pair of windows, whose shapes swim as it wobbles.
std::vector<Colour> jelly_colours(const SolidMesh& mesh, const Scenery& scenery, double gloss) {
  const Colour own = mesh.colour;
  const Colour deep = deepened(own);
  const Colour glow = glowing(own);
  const Vec3 sunwards = scenery.light.sunwards();
  const Affine3 to_view = scenery.viewpoint.to_view();
  const Vec3 right = to_view.row(0);
  const Vec3 ahead = cross({0, 1, 0}, right);
  const std::array windows{normalized(ahead * 0.72 + right * -0.2 + Vec3{0, 0.66, 0}),
                           normalized(ahead * -0.3 + right * 0.9 + Vec3{0, 0.2, 0})};

  std::vector<Colour> colours;
  colours.reserve(mesh.points.size());
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    const Vec3 normal = mesh.normals[i];
    const Vec3 ray = normalized(mesh.points[i] - scenery.viewpoint.position);
    const double glance = square(1 - std::abs(dot(normal, ray)));
    Colour colour = mix(own, glow, gloss * saturate(0.3 - 0.6 * dot(normal, sunwards)));
    colour = mix(colour, deep, 0.7 * gloss * glance);
    colour.a = mix(own.a, saturate(own.a * 1.4), glance);
    const Vec3 mirrored = ray - normal * (2 * dot(normal, ray));
    for (const Vec3 window : windows) {
      const double shine = dot(normal, ray) < 0 ? smoothstep((dot(mirrored, window) - 0.9) / 0.085) : 0;
      colour = mix(colour, colours::white.faded(saturate(3 * own.a)), 0.45 * gloss * shine);
    }
    colours.push_back(colour);
  }
  return colours;
}

}  // namespace

void draw_solid_gel(const GelSpec& spec, const GelPart& part, const GelState& state, double time, Space& space) {
  const double gloss = saturate(spec.gloss.at(time));
  if (spec.show == GelSpec::Show::springs || spec.show == GelSpec::Show::points) {
    draw_lattice(spec, state, {spec.fill.colour(time), gloss}, space);
    return;
  }
  DeformedMesh deformed = deformed_mesh_of(spec, part, state);
  SolidMesh mesh;
  material_of(spec, part, deformed, time, decal_pixels_in_3d).apply_to(mesh);
  mesh.points = std::move(deformed.points);
  mesh.triangles = std::move(deformed.triangles);
  mesh.smooth();
  if (spec.shape && spec.shape->mesh) blur_normals(mesh);
  if (space.scenery().floor) lift_off_floor(mesh, spec.spacing / 4);

  const int rank = state.topology->grid.rank();
  const bool is_open = spec.shape && spec.shape->mesh && !spec.shape->mesh->is_watertight;
  mesh.two_sided = rank == 2 || is_open;
  // The studio knows how light goes through jelly; the rest imitates that.
  if (space.scenery().is_studio()) return space.add(std::move(mesh), gloss);
  mesh.two_sided = mesh.two_sided || !mesh.colour.opaque() || (mesh.texture && !mesh.texture->opaque());
  // Its near and far sides together are as opaque as its colour.
  if (rank != 2) mesh.colour.a = 1 - std::sqrt(1 - mesh.colour.a);
  if (rank == 3 && gloss > 0 && !mesh.texture) mesh.point_colours = jelly_colours(mesh, space.scenery(), gloss);
  space.add(std::move(mesh), gloss);
}

}  // namespace wobble

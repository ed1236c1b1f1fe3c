#include "kinds/common/solids.hpp"

#include <array>

#include "assets/decal.hpp"
#include "kinds/shape/mesh_material.hpp"
#include "sim/collision/solids.hpp"

namespace wobble {
namespace {

/// Which ways are right and up on each face.
constexpr std::array<std::array<Vec3, 2>, 6> box_faces{{{{{1, 0, 0}, {0, 1, 0}}},
                                                        {{{-1, 0, 0}, {0, 1, 0}}},
                                                        {{{0, 0, -1}, {0, 1, 0}}},
                                                        {{{0, 0, 1}, {0, 1, 0}}},
                                                        {{{1, 0, 0}, {0, 0, -1}}},
                                                        {{{1, 0, 0}, {0, 0, 1}}}}};

constexpr std::array<Vec2, 4> face_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// Each face shows the fill's picture upright, as a rectangle of its size would in 2D.
Affine picture_on_face(const Fill& fill, Vec3 size, Vec3 right, Vec3 up, double time) {
  return std::get<Picture>(fill.paint(time, {}, {dot(absolute(right), size), dot(absolute(up), size)}))
      .placement.inverse();
}

SolidMesh papered_box(const Fill& fill, const Affine3& placement, Vec3 size, double time) {
  const Affine3 to_half_sides = Affine3::scaling(size / 2);
  SolidMesh mesh;
  mesh.texture = fill.texture();
  for (const auto& [right, up] : box_faces) {
    const Vec2 half{length(to_half_sides * right), length(to_half_sides * up)};
    const Affine to_picture = picture_on_face(fill, size, right, up, time);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const auto [x, y] : face_corners) {
      mesh.points.push_back(placement * (to_half_sides * (right * x + up * y + cross(right, up))));
      mesh.texture_points.push_back(to_picture * Vec2{half.x * x, half.y * -y});
    }
    mesh.add_quad(first, first + 1, first + 2, first + 3);
  }
  return mesh;
}

SolidMesh sharp_box(const BodyState& state, Vec3 size) {
  const Affine3 placement =
      Affine3::translation(state.position) * Affine3::rotation(state.orientation) * Affine3::scaling(size / 2);
  SolidMesh mesh;
  for (const auto& [right, up] : box_faces) {
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const auto [x, y] : face_corners) mesh.points.push_back(placement * (right * x + up * y + cross(right, up)));
    mesh.add_quad(first, first + 1, first + 2, first + 3);
  }
  return mesh;
}

/// Adds a mesh of the simulation's, placed as a body is.
void append(SolidMesh& mesh, const physics::TriangleMesh& part, const BodyState& state) {
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (const Vec3 vertex : part.vertices) mesh.points.push_back(state.position + state.orientation * vertex);
  for (const Vec3 normal : part.normals) mesh.normals.push_back(state.orientation * normal);
  for (const auto& [a, b, c] : part.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

/// A picture is laid on each triangle from the side that it faces most.
void add_picture(SolidMesh& mesh, const Fill& fill, const BodyState& state, Vec3 size, double time) {
  const SolidMesh plain = std::exchange(mesh, {});
  mesh.texture = fill.texture();
  const Rotation to_own = state.orientation.inverse();
  for (const Triangle& triangle : plain.triangles) {
    const Vec3 outwards =
        to_own * (plain.normals[triangle[0]] + plain.normals[triangle[1]] + plain.normals[triangle[2]]);
    const auto [right, up] =
        std::ranges::max(box_faces, {}, [&](const auto& face) { return dot(cross(face[0], face[1]), outwards); });
    const Affine to_picture = picture_on_face(fill, size, right, up, time);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const std::uint32_t corner : triangle) {
      const Vec3 own = to_own * (plain.points[corner] - state.position);
      mesh.points.push_back(plain.points[corner]);
      mesh.normals.push_back(plain.normals[corner]);
      mesh.texture_points.push_back(to_picture * Vec2{dot(own, right), -dot(own, up)});
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
}

/// Only the studio shows a gradient, or a picture on anything but a box.
bool shows_pattern(const Fill& fill, const Space& space) {
  return space.scenery().is_studio() && (fill.is_gradient() || fill.texture());
}

/// Adds a body's mesh in its fill, which turns with it.
void add_filled(SolidMesh mesh, const ObjectSpec& spec, const BodyState& state, double time, Space& space) {
  mesh.colour = spec.fill.colour(time);
  if (shows_pattern(spec.fill, space)) {
    const Affine3 to_own = Affine3::rotation(state.orientation.inverse()) * Affine3::translation(-state.position);
    std::vector<Vec3> own;
    Aabb frame;
    for (const Vec3 point : mesh.points) frame.include(own.emplace_back(to_own * point));
    MeshMaterial::seen_from_front(spec.fill, time, frame.grown(1e-3), own).apply_to(mesh);
  }
  space.add(std::move(mesh), spec.gloss.at(time));
}

void draw_rounded_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape,
                      double time) {
  const physics::Cuboid cuboid = physics::Cuboid::of(shape);
  physics::TriangleMesh facets;
  tessellate(cuboid, space.steps_for_arc(state.position, cuboid.radius), facets);
  SolidMesh mesh;
  append(mesh, facets, state);
  if (!spec.fill.texture()) return add_filled(std::move(mesh), spec, state, time, space);
  add_picture(mesh, spec.fill, state, shape.size, time);
  space.add(std::move(mesh), spec.gloss.at(time));
}

}  // namespace

std::shared_ptr<const Texture> gradient_on(const Ellipsoid& ball, const Fill& fill, double time, const Space& space) {
  if (!space.scenery().is_studio() || !fill.is_gradient()) return nullptr;
  const int side = 8 * space.steps_for_arc(ball.from_unit_ball.origin, length(ball.from_unit_ball.x_axis));
  return std::make_shared<const Texture>(
      picture_within(Aabb::between({-1, -1}, {1, 1}), {side, side},
                     [&](Canvas canvas) { canvas.fill_all(fill.paint(time, {}, {2, 2})); }));
}

void draw_solid_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape, double time) {
  if (shape.corner_radius > 0) return draw_rounded_box(space, spec, state, shape, time);
  if (spec.fill.texture()) {
    const Affine3 placement = Affine3::translation(state.position) * Affine3::rotation(state.orientation);
    space.add(papered_box(spec.fill, placement, shape.size, time), spec.gloss.at(time));
    return;
  }
  if (shows_pattern(spec.fill, space)) return add_filled(sharp_box(state, shape.size), spec, state, time, space);
  // A box with a side of 0 is still a sheet.
  const auto side = [&](int axis) { return std::max(shape.size[axis], 1e-3); };
  space.add(Prism::box(state.position, {side(0), side(1), side(2)}, state.orientation),
            {spec.fill.colour(time), spec.gloss.at(time)});
}

void draw_solid_rod(Space& space, const ObjectSpec& spec, const BodyState& state, const RodShape& shape, double time) {
  const Capsule capsule{state.position + state.orientation * shape.from, state.position + state.orientation * shape.to,
                        shape.radius};
  add_filled(space.mesh_of(capsule), spec, state, time, space);
}

void draw_solid_polygon(Space& space, const ObjectSpec& spec, const BodyState& state, const PolygonShape& shape,
                        double time) {
  const physics::Compound compound = physics::solid_compound(shape);
  BodyState centred = state;
  centred.position += state.orientation * compound.centre;
  SolidMesh mesh;
  physics::TriangleMesh facets;
  for (const physics::Collider& collider : compound.colliders) {
    tessellate(std::get<physics::Prism>(collider), facets);
    append(mesh, facets, centred);
  }
  add_filled(std::move(mesh), spec, state, time, space);
}

}  // namespace wobble

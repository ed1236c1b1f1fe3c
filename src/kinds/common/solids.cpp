#include "kinds/common/solids.hpp"

#include <array>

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
    for (const auto [x, y] : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      mesh.points.push_back(placement * (to_half_sides * (right * x + up * y + cross(right, up))));
      mesh.texture_points.push_back(to_picture * Vec2{half.x * x, half.y * -y});
    }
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

void draw_rounded_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape,
                      double time) {
  const physics::Cuboid cuboid = physics::Cuboid::of(shape);
  physics::TriangleMesh facets;
  tessellate(cuboid, space.steps_for_arc(state.position, cuboid.radius), facets);
  SolidMesh mesh;
  append(mesh, facets, state);
  if (spec.fill.texture()) {
    add_picture(mesh, spec.fill, state, shape.size, time);
  } else {
    mesh.colour = spec.fill.colour(time);
  }
  space.add(std::move(mesh), spec.gloss.at(time));
}

}  // namespace

void draw_solid_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape, double time) {
  if (shape.corner_radius > 0) return draw_rounded_box(space, spec, state, shape, time);
  if (spec.fill.texture()) {
    const Affine3 placement = Affine3::translation(state.position) * Affine3::rotation(state.orientation);
    space.add(papered_box(spec.fill, placement, shape.size, time), spec.gloss.at(time));
    return;
  }
  // A box with a side of 0 is still a sheet.
  const auto side = [&](int axis) { return std::max(shape.size[axis], 1e-3); };
  space.add(Prism::box(state.position, {side(0), side(1), side(2)}, state.orientation),
            {spec.fill.colour(time), spec.gloss.at(time)});
}

void draw_solid_rod(Space& space, const ObjectSpec& spec, const BodyState& state, const RodShape& shape, double time) {
  space.add(Capsule{state.position + state.orientation * shape.from, state.position + state.orientation * shape.to,
                    shape.radius},
            {spec.fill.colour(time), spec.gloss.at(time)});
}

void draw_solid_polygon(Space& space, const ObjectSpec& spec, const BodyState& state, const PolygonShape& shape,
                        double time) {
  const physics::Compound compound = physics::solid_compound(shape);
  BodyState centred = state;
  centred.position += state.orientation * compound.centre;
  SolidMesh mesh;
  mesh.colour = spec.fill.colour(time);
  physics::TriangleMesh facets;
  for (const physics::Collider& collider : compound.colliders) {
    tessellate(std::get<physics::Prism>(collider), facets);
    append(mesh, facets, centred);
  }
  space.add(std::move(mesh), spec.gloss.at(time));
}

}  // namespace wobble

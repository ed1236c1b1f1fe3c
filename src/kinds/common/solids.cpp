#include "kinds/common/solids.hpp"

#include <array>

namespace wobble {
namespace {

/// Each face shows the fill's picture upright, as a rectangle of its size would in 2D.
SolidMesh papered_box(const Fill& fill, const Affine3& placement, Vec3 size, double time) {
  // Which ways are right and up on each face.
  constexpr std::array<std::array<Vec3, 2>, 6> faces{{{{{1, 0, 0}, {0, 1, 0}}},
                                                      {{{-1, 0, 0}, {0, 1, 0}}},
                                                      {{{0, 0, -1}, {0, 1, 0}}},
                                                      {{{0, 0, 1}, {0, 1, 0}}},
                                                      {{{1, 0, 0}, {0, 0, -1}}},
                                                      {{{1, 0, 0}, {0, 0, 1}}}}};
  const Affine3 to_half_sides = Affine3::scaling(size / 2);
  SolidMesh mesh;
  mesh.texture = fill.texture();
  for (const auto& [right, up] : faces) {
    const Vec2 half{length(to_half_sides * right), length(to_half_sides * up)};
    const Affine to_picture = std::get<Picture>(fill.paint(time, {}, half * 2)).placement.inverse();
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const auto [x, y] : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      mesh.points.push_back(placement * (to_half_sides * (right * x + up * y + cross(right, up))));
      mesh.texture_points.push_back(to_picture * Vec2{half.x * x, half.y * -y});
    }
    mesh.add_quad(first, first + 1, first + 2, first + 3);
  }
  return mesh;
}

}  // namespace

void draw_solid_box(Space& space, const ObjectSpec& spec, const BodyState& state, const BoxShape& shape, double time) {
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

}  // namespace wobble

#include "kinds/solid/draw_piece.hpp"

#include "kinds/shape/mesh_material.hpp"

namespace wobble {
namespace {

/// The fill as it is seen from +z, with y down.
Paint face_paint(const SolidSpec& spec, double time) {
  const Vec3 half = spec.frame.size() / 2;
  const Vec3 centre{spec.frame.centre().x, -spec.frame.centre().y};
  Paint paint = spec.fill.paint(time, centre.xy(), spec.frame.size().xy());
  const auto* gradient = std::get_if<Gradient>(&paint);
  if (gradient == nullptr || gradient->shape == Gradient::Shape::linear) return paint;
  // Rings cannot be interpolated across a large triangle.
  const Aabb box{centre - half, centre + half};
  const Image rings = picture_within(box, {128, 128}, [&](Canvas canvas) { canvas.fill_all(paint); });
  return Picture{std::make_shared<const Texture>(rings), from_unit_square(box)};
}

}  // namespace

void draw_piece(const SolidSpec& spec, const SolidPiece& piece, double time, Canvas canvas) {
  if (!spec.has_own_colours) return spec.paint(canvas, time, piece.outline, spec.frame.centre().xy(), spec.frame.size().xy());
  piece.decal->draw(canvas);
  spec.paint_stroke(canvas, time, piece.outline);
}

void draw_piece(const SolidSpec& spec, const SolidPiece& piece, const BodyState& state, double time, Space& space) {
  const double scale = spec.scale_at(time);
  const double gloss = spec.gloss.at(time);
  if (spec.shape->sphere)
    return space.add(Ellipsoid::sphere(state.position, *spec.shape->sphere * scale), {spec.fill.colour(time), gloss});

  SolidMesh mesh = piece.mesh;
  const MeshMaterial material = spec.has_own_colours
                                    ? MeshMaterial::painted(piece.decal->picture(decal_pixels_in_3d), mesh.points)
                                    : MeshMaterial::painted(face_paint(spec, time), mesh.points, Affine::scaling(1, -1));
  material.apply_to(mesh);
  const Affine3 turn = Affine3::rotation(state.orientation);
  for (Vec3& point : mesh.points) point = state.position + turn * (point * scale);
  for (Vec3& normal : mesh.normals) normal = turn * normal;
  space.add(std::move(mesh), gloss);
}

}  // namespace wobble

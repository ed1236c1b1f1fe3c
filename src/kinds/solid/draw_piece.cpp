#include "kinds/solid/draw_piece.hpp"

#include "kinds/common/solids.hpp"
#include "kinds/shape/mesh_material.hpp"

namespace wobble {
namespace {

const Path& outline_of(const SolidPiece& piece) {
  if (!piece.late_outline) return piece.outline;
  return piece.late_outline->get(
      [&] { return path_of(painted_by(piece.decal->artwork(), piece.decal->placement(), 0.02).contours); });
}

}  // namespace

void draw_piece(const SolidSpec& spec, const SolidPiece& piece, double time, Canvas canvas) {
  if (!spec.has_own_colours)
    return spec.paint(canvas, time, outline_of(piece), spec.frame.centre().xy(), spec.frame.size().xy());
  piece.decal->draw(canvas);
  if (spec.stroke) spec.paint_stroke(canvas, time, outline_of(piece));
}

void draw_piece(const SolidSpec& spec, const SolidPiece& piece, const BodyState& state, double time, Space& space) {
  const double scale = spec.scale_at(time);
  const double gloss = spec.gloss.at(time);
  if (spec.shape->sphere) {
    Ellipsoid ball{Affine3::translation(state.position) * Affine3::rotation(state.orientation) *
                   Affine3::scaling(*spec.shape->sphere * scale)};
    ball.markings.picture = gradient_on(ball, spec.fill, time, space);
    return space.add(ball, {spec.fill.colour(time), gloss});
  }

  SolidMesh mesh = piece.mesh;
  const MeshMaterial material = spec.has_own_colours
                                    ? MeshMaterial::painted(piece.decal->picture(decal_pixels_in_3d), mesh.points)
                                    : MeshMaterial::seen_from_front(spec.fill, time, spec.frame, mesh.points);
  material.apply_to(mesh);
  const Affine3 turn = Affine3::rotation(state.orientation);
  for (Vec3& point : mesh.points) point = state.position + turn * (point * scale);
  for (Vec3& normal : mesh.normals) normal = turn * normal;
  space.add(std::move(mesh), gloss);
}

}  // namespace wobble

#include "kinds/gel/draw_gel.hpp"
#include "kinds/gel/gel_colours.hpp"
#include "kinds/gel/joins.hpp"
#include "kinds/gel/scorch.hpp"
#include "kinds/gel/sheen.hpp"
#include "kinds/gel/soil.hpp"

namespace wobble {
namespace {

void draw_lattice(const GelSpec& spec, const GelState& state, const Colour& colour, Canvas canvas) {
  const bool with_springs = spec.show == GelSpec::Show::springs;
  if (with_springs) {
    Path springs;
    for_each_spring(state, [&](Vec3 from, Vec3 to) { springs.move_to(from.xy()).line_to(to.xy()); });
    canvas.stroke(springs, {.width = spec.spacing / 14, .cap = Stroke::Cap::butt}, colour.faded(0.7));
  }
  for (PointIndex point = 0; point < state.points.size(); ++point) {
    if (!is_on_show(state, point)) continue;
    canvas.fill(Ellipse::circle(state.points[point].xy(), spec.spacing * (with_springs ? 0.13 : 0.2)), colour);
  }
}

/// Artwork that is neither bent nor damaged is drawn with its own paths, and so exactly as its designer drew it.
std::optional<Affine> placement_of_paths(const GelPart& part, const GelState& state, const DeformedMesh& deformed,
                                         Canvas canvas) {
  const Filling& written = part.topology->filling;
  const Filling& now = state.topology->filling;
  if (now.fill != written.fill || now.matter != written.matter) return {};
  return deformed.affine_fit(0.1 / canvas.pixels_per_unit());
}

}  // namespace

void draw_flat_gel(const GelSpec& spec, const GelPart& part, const GelState& state, double time, Canvas canvas) {
  const Colour colour = spec.fill.colour(time);
  const DeformedMesh deformed = deformed_mesh_of(spec, part, state);
  const Path outline = deformed.outline();
  if (spec.show == GelSpec::Show::springs || spec.show == GelSpec::Show::points) {
    const auto draw = [&](Canvas inside) { draw_lattice(spec, state, colour, inside); };
    if (!spec.shape) {
      draw(canvas);
      return;
    }
    // A shape's outer points lie beyond its outline, where they would seem to sink into things.
    canvas.clip(outline, draw);
    canvas.stroke(outline, {.width = spec.spacing / 10}, colour);
    return;
  }
  const bool shows_surface = spec.show == GelSpec::Show::surface;
  const MeshMaterial material = material_of(spec, part, deformed, time, canvas.pixels_per_unit());
  const std::optional<Affine> unbent =
      spec.has_own_colours && shows_surface ? placement_of_paths(part, state, deformed, canvas) : std::nullopt;
  if (part.soil && shows_surface) {
    part.soil->draw(deformed, canvas);
  } else if (unbent) {
    part.decal->draw(canvas.transformed(*unbent));
  } else if (material.texture) {
    FlatMesh mesh = deformed.flat_mesh();
    material.apply_to(mesh);
    canvas.draw(std::move(mesh));
  } else {
    canvas.fill(outline, material.colour);
  }
  if (shows_surface) {
    draw_sheen(deformed, *part.topology, material, saturate(spec.gloss.at(time)), canvas);
    draw_scorch(deformed, colour.a, canvas);
  }
  if (spec.stroke) canvas.stroke(outline, {.width = spec.stroke_width_at(time)}, spec.stroke->at(time));
}

}  // namespace wobble

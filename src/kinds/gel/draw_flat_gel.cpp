#include <algorithm>

#include "kinds/gel/draw_gel.hpp"
#include "kinds/gel/gel_colours.hpp"
#include "kinds/gel/joins.hpp"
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

constexpr double scorch_depth = 13;

/// The material that is near a carved edge in the gel itself, and not only where it has landed.
Path scorched_material(const Topology& topology, const DeformedMesh& deformed) {
  const Grid& grid = topology.grid;
  const RenderMesh& mesh = topology.render_mesh();
  const int reach = static_cast<int>(std::min(scorch_depth / grid.spacing, 30.0)) + 2;
  std::vector<std::uint8_t> scorched(grid.size());
  for (const auto& [vertices, kinds] : mesh.loops) {
    for (std::size_t at = 0; at < vertices.size(); ++at) {
      if (kinds[at] != RenderMesh::Edge::carved) continue;
      const auto [i, j, k] = grid.coordinates(mesh.vertices[vertices[at]].cell);
      const int left = std::max(i - reach, 0);
      for (int row = std::max(j - reach, 0); row <= std::min(j + reach, grid.counts[1] - 1); ++row)
        std::fill_n(&scorched[grid.index(left, row)], std::min(i + reach + 1, grid.counts[0]) - left, 1);
    }
  }

  Path path;
  const std::size_t parts = deformed.triangles.size() / mesh.triangles.size();
  for (std::size_t i = 0; i < deformed.triangles.size(); ++i) {
    if (scorched[mesh.vertices[mesh.triangles[i / parts][0]].cell] == 0) continue;
    const auto [a, b, c] = deformed.triangles[i];
    path.move_to(deformed.points[a].xy()).line_to(deformed.points[b].xy()).line_to(deformed.points[c].xy()).close();
  }
  return path;
}

/// Soot that fades inwards from where the gel was blown away.
void draw_scorching(const Topology& topology, const DeformedMesh& deformed, double opacity, Canvas canvas) {
  const Path carved = deformed.edges(RenderMesh::Edge::carved);
  if (carved.points().empty()) return;
  canvas.clip(topology.grid.rank() == 2 ? scorched_material(topology, deformed) : deformed.outline(),
              [&](Canvas inside) {
                // Enough layers that none shows as a band.
                const int layers = static_cast<int>(std::clamp(10 * inside.pixels_per_unit(), 4.0, 24.0));
                for (int layer = layers; layer > 0; --layer) {
                  const double depth = static_cast<double>(layer) / layers;
                  inside.stroke(carved, {.width = 2 * scorch_depth * depth},
                                Colour::hex(0x170d0a, opacity * (2.2 - 1.9 * depth) / layers));
                }
              });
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
    draw_scorching(*state.topology, deformed, colour.a, canvas);
  }
  if (spec.stroke) canvas.stroke(outline, {.width = spec.stroke_width_at(time)}, spec.stroke->at(time));
}

}  // namespace wobble

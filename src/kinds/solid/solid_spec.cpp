#include "kinds/solid/solid_spec.hpp"

#include <fmt/core.h>

#include "assets/mesh_interior.hpp"
#include "draw/mesh/extrusion.hpp"
#include "kinds/kind.hpp"
#include "kinds/shape/split.hpp"
#include "sim/decomposed_shape.hpp"
#include "sim/extent.hpp"

namespace wobble {
namespace {

/// In 2D an SVG is drawn with its own paths, and its outline shows only with a fill or a stroke.
bool shows_only_paths(const SolidSpec& spec, const Written& written) {
  return spec.shape->svg && written.context().flat() && !written.has("fill") && !spec.stroke;
}

/// How far what is drawn and what is touched may stray from the curves.
struct Tolerances {
  double drawn;
  double touched;
};

Tolerances tolerances_of(const SolidSpec& spec, const Written& written) {
  const Context& context = written.context();
  const double pixel = 1 / std::max(spec.largest_own_scale() * context.nesting.largest_scale, 0.1);
  // In 3D each corner costs more, and shading hides it.
  if (!context.flat()) return {0.04 * pixel, 0.25 * pixel};
  // What is touched is made from what is drawn, so neither may depend on a colour.
  return {(spec.shape->svg ? 0.04 : 0.01) * pixel, 0.05 * pixel};
}

SolidPiece flat_piece(const Piece& cut, const SolidSpec& spec, const Written& written) {
  const Figure::Flat& flat = *cut.figure.flat();
  const std::vector<Contour>& contours = cut.region.contours();
  const int dimensions = written.context().dimensions;
  double corners = 0;
  for (const Contour& contour : contours) corners += static_cast<double>(contour.size());
  written.reader().claim_parts(1 + corners * (dimensions == 2 ? 0.25 : 8), written.place("shape"));

  SolidPiece piece{.decal = spec.has_own_colours ? flat.decal : nullptr};
  if (dimensions == 2) {
    piece.outline = path_of(contours);
  } else {
    const double half_stroke = cut.region.area() / perimeter_of(contours);
    piece.mesh = extrusion_of(cut.region, flat.depth, spec.bevel.value_or(std::min(flat.depth / 10, half_stroke / 4)));
  }
  if (spec.motion == Motion::none) return piece;
  std::vector<std::vector<Contour>> islands;
  for (const Region& island : cut.region.islands()) islands.push_back(island.contours());
  piece.shape = decomposed_outline(islands, tolerances_of(spec, written).touched, dimensions, flat.depth);
  return piece;
}

SolidPiece mesh_piece(const SurfaceMesh& mesh, const SolidSpec& spec, const Written& written) {
  written.reader().claim_parts(static_cast<double>(mesh.points.size()), written.place("shape"));
  SolidPiece piece;
  piece.mesh.points = mesh.points;
  piece.mesh.triangles = mesh.triangles;
  piece.mesh.two_sided = !mesh.is_watertight;
  piece.mesh.smooth_between_creases();
  if (spec.motion == Motion::none) return piece;
  const SurfaceMesh& closed = mesh.is_watertight ? mesh : interior_of(mesh, length(bounds_of(mesh).size()) / 64);
  piece.shape = decomposed_mesh(closed.points, closed.triangles);
  return piece;
}

SolidPiece solid_piece(const Piece& cut, const SolidSpec& spec, const Written& written) {
  if (spec.shape->sphere) return {BallShape{*spec.shape->sphere}};
  if (spec.shape->circle && written.context().flat()) {
    const double radius = *spec.shape->circle;
    return {.shape = BallShape{radius},
            .outline = Path().move_to({radius, 0}).arc(Affine::scaling(radius), {}, {360}).close()};
  }
  return cut.figure.flat() != nullptr ? flat_piece(cut, spec, written)
                                      : mesh_piece(std::get<SurfaceMesh>(cut.figure.form), spec, written);
}

void weigh(std::span<SolidPiece> pieces, int dimensions) {
  double whole = 0;
  for (SolidPiece& piece : pieces) {
    const auto [volume, centroid] = bulk_of(piece.shape, dimensions);
    piece.centroid = centroid;
    whole += piece.share = std::max(volume, 1e-9);
  }
  for (SolidPiece& piece : pieces) piece.share /= whole;
}

void build_pieces(SolidSpec& spec, const Written& written) {
  const Context& context = written.context();
  ShapeSpec& shape = *spec.shape;
  if (!context.flat() && !shape.mesh && !shape.sphere) shape.depth = shape.depth.value_or(40);
  const Split split = spec.is_part ? Split::one : shape.pieces.value_or(Split::one);
  if (split != shape.pieces.value_or(split))
    written.warn("shape", "'pieces' has no effect in a dynamic group, which is one body; remove it");
  const FigureOptions options{
      .tolerance = tolerances_of(spec, written).drawn,
      .needs_silhouette = spec.motion != Motion::none || split != Split::one || !shows_only_paths(spec, written)};
  const Figure whole = spec.take_figure(options, written.has("fill"), written);
  if (const double across = length(whole.frame.size());
      shape.mesh && !shape.size && across < 10 && !written.has("scale"))
    written.warn("shape", fmt::format("the mesh is only {:.3g} px across; give it a 'size'", across));

  std::vector<SolidPiece> pieces;
  for (const Piece& cut : pieces_of(whole, split, context, options.tolerance))
    pieces.emplace_back(solid_piece(cut, spec, written)).filter = cut.filter;
  if (!options.needs_silhouette) pieces.front().late_outline = std::make_shared<const Memo<Path>>();
  weigh(pieces, context.dimensions);
  spec.check_stagger(pieces.size(), written);
  spec.pieces = std::make_shared<const std::vector<SolidPiece>>(std::move(pieces));
}

}  // namespace

Fields<SolidSpec> solid_fields() {
  return kind_fields<SolidSpec>("solid", "A rigid body of any shape, with its holes: text, an SVG, a ring or a mesh.",
                                shaped_fields())
      .require("shape", &SolidSpec::shape, types::shape(),
               "An SVG or a mask keeps its colours unless there is a `fill`.")
      .add("bevel", &SolidSpec::bevel, types::pixels(),
           "In 3D, rounds the edges of a flat shape for the eye. By default a tenth of its `depth`, or less if it is "
           "thin.")
      .finish([](SolidSpec& spec, const Written& written) {
        written.reader().diagnostics.attempt(written.place("shape"), [&] { build_pieces(spec, written); });
      })
      .only_in_2d_or_studio({"stroke", "stroke_width"})
      .only_in_3d({"gloss", "bevel"})
      .no_effect(
          {"bevel"}, [](const SolidSpec& spec) { return spec.shape->mesh || spec.shape->sphere; },
          "on a mesh or a sphere");
}

}  // namespace wobble

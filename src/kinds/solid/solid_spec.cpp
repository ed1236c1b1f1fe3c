#include "kinds/solid/solid_spec.hpp"

#include "assets/mesh_interior.hpp"
#include "draw/mesh/extrusion.hpp"
#include "kinds/kind.hpp"
#include "kinds/shape/split.hpp"
#include "sim/decomposed_shape.hpp"
#include "sim/extent.hpp"

namespace wobble {
namespace {

/// How far what is drawn and what is touched may stray from the curves, in pixels at its largest scale. In 3D each
/// corner costs more, and shading hides it.
struct Tolerances {
  double drawn;
  double touched;

  static Tolerances of(const SolidSpec& spec, const Context& context) {
    const double largest = std::max(spec.largest_own_scale() * context.nesting.largest_scale, 0.1);
    return context.flat() ? Tolerances{0.01 / largest, 0.05 / largest} : Tolerances{0.04 / largest, 0.25 / largest};
  }
};

SolidPiece flat_piece(const Figure::Flat& flat, const SolidSpec& spec, const Context& context) {
  const Region region(flat.contours);
  SolidPiece piece{.decal = spec.has_own_colours ? flat.decal : nullptr};
  if (context.flat()) {
    piece.outline = path_of(flat.contours);
  } else {
    const double half_stroke = region.area() / perimeter_of(flat.contours);
    piece.mesh = extrusion_of(region, flat.depth, spec.bevel.value_or(std::min(flat.depth / 10, half_stroke / 4)));
  }
  if (spec.motion == Motion::none) return piece;
  std::vector<std::vector<Contour>> islands;
  for (const Region& island : region.islands()) islands.push_back(island.contours());
  piece.shape = decomposed_outline(islands, Tolerances::of(spec, context).touched, context.dimensions, flat.depth);
  return piece;
}

SolidPiece mesh_piece(const SurfaceMesh& mesh, const SolidSpec& spec) {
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

SolidPiece solid_piece(const Figure& figure, const SolidSpec& spec, const Context& context) {
  if (spec.shape->sphere) return {BallShape{*spec.shape->sphere}};
  if (spec.shape->circle && context.flat()) {
    const double radius = *spec.shape->circle;
    return {.shape = BallShape{radius},
            .outline = Path().move_to({radius, 0}).arc(Affine::scaling(radius), {}, {360}).close()};
  }
  return figure.flat() != nullptr ? flat_piece(*figure.flat(), spec, context)
                                  : mesh_piece(std::get<SurfaceMesh>(figure.form), spec);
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
  const double tolerance = Tolerances::of(spec, context).drawn;
  const Figure whole = spec.take_figure({.tolerance = tolerance}, written.has("fill"), written);
  const Split split = spec.is_part ? Split::one : shape.pieces.value_or(Split::one);
  if (split != shape.pieces.value_or(split))
    written.warn("shape", "'pieces' has no effect in a dynamic group, which is one body; remove it");

  std::vector<SolidPiece> pieces;
  for (const auto& [figure, layer] : pieces_of(whole, split, context, tolerance)) {
    SolidPiece& piece = pieces.emplace_back(solid_piece(figure, spec, context));
    piece.layer = layer;
    const std::size_t corners = piece.outline.points().size() + piece.mesh.points.size();
    written.reader().claim_parts(1 + static_cast<double>(corners) / 4, written.place("shape"));
  }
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

#include "raster/mesh/faceting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <tuple>
#include <variant>

#include "base/parallel.hpp"
#include "base/prefetch.hpp"

namespace wobble::mesh {
namespace {

using Solid = Space::Solid;
using SharedMesh = std::shared_ptr<const SolidMesh>;

Colour multiplied(const Colour& a, const Colour& b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

/// Spreads values given at a triangle's corners over the picture. It works from the whole triangle, so clipping need
/// not know about them (Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates").
class Spreader {
 public:
  Spreader(std::array<Vec3, 3> corners, const Projection& projection, const PixelBox& box) {
    for (Vec3& corner : corners) {
      const double divisor = projection.divisor(corner);
      corner = {corner.x - box.left * divisor, corner.y - box.top * divisor, divisor};
    }
    const auto& [a, b, c] = corners;
    const double k = 1 / dot(a, cross(b, c));
    shares_ = {cross(b, c) * k, cross(c, a) * k, cross(a, b) * k};
  }

  Ramp operator()(double a, double b, double c) const { return ramp_of(shares_.map_vector({a, b, c}), {}); }

 private:
  Affine3 shares_;
};

/// Adds the colours and texture points of one of the mesh's triangles to the batch.
template <class Point>
Varyings& paint_points(const Mesh<Point>& mesh, const Triangle& triangle, const Colour& tint, const Spreader& spread,
                       FacetBatch& batch) {
  Varyings& varyings = batch.varyings.emplace_back();
  const auto [a, b, c] = triangle;
  if (!mesh.point_colours.empty()) {
    const auto at = [&](std::uint32_t point) { return channels_of(multiplied(mesh.point_colours[point], tint)); };
    const std::array corners{at(a), at(b), at(c)};
    varyings.has_colour = true;
    for (int i = 0; i < 4; ++i) varyings.colour[i] = spread(corners[0][i], corners[1][i], corners[2][i]);
  }
  if (mesh.texture) {
    const std::vector<Vec2>& at = mesh.texture_points;
    varyings.texture = mesh.texture.get();
    varyings.texture_point = {spread(at[a].x, at[b].x, at[c].x), spread(at[a].y, at[b].y, at[c].y)};
  }
  return varyings;
}

template <class Point>
const Colour& colour_of(const Mesh<Point>& mesh, std::size_t triangle) {
  if (!mesh.point_colours.empty()) return mesh.point_colours[mesh.triangles[triangle][0]];
  return mesh.triangle_colours.empty() ? mesh.colour : mesh.triangle_colours[triangle];
}

/// Adds the facets of one solid at a time to a batch.
class Cutter {
 public:
  Cutter(const Projection& projection, FacetBatch& batch)
      : projection_(projection), batch_(batch), mirrored_(projection.matrix.determinant() < 0) {}

  /// The far side of glass or of a two-sided mesh goes in the layer before `layer`, unless that is 0.
  void add(const Solid& solid, std::uint32_t layer) {
    // Ink faces the camera, so neither the sun nor a mirror has a view of it.
    if (solid.substance == Solid::Substance::ink && (mirrored_ || !projection_.perspective())) return;
    tint_ = solid.material.colour;
    facet_ = {.layer = layer,
              .colour = channels_of(tint_),
              .gloss = static_cast<float>(saturate(solid.material.gloss)),
              .solid = &solid};
    std::visit([&](const auto& shape) { add(shape); }, solid.shape);
  }

 private:
  /// A face's plane among projected points.
  struct Plane {
    /// The nearness is its dot product with (x, y, 1).
    Vec3 nearness;
    /// Positive if the corners are seen to wind anticlockwise, negative if clockwise, and otherwise unseen.
    double winding;
  };

  Plane plane_of(Vec3 a, Vec3 b, Vec3 c) const {
    const Vec3 normal = cross(b - a, c - a);
    const double offset = dot(normal, a);
    const double sign = mirrored_ ? -1 : 1;
    if (projection_.perspective()) return {normal * (1 / offset), -offset * sign};
    return {Vec3{-normal.x, -normal.y, offset} * (1 / normal.z), normal.z * sign};
  }

  void add_face(const ClippedPolygon& outline, const Plane& plane, Vec3 normal) {
    facet_.nearness = ramp_of(plane.nearness, outline.box());
    facet_.normal = triple_of(normalized(normal));
    outline.add_to(batch_, facet_);
  }

  /// Calls `add_side` with -1 for the faces whose backs are seen, if those show, and then with 1 for the others.
  void add_sides(bool two_sided, FunctionRef<void(double)> add_side) {
    const std::uint32_t layer = facet_.layer;
    if (two_sided || (facet_.solid->substance == Solid::Substance::glass && projection_.perspective())) {
      facet_.layer = layer > 0 ? layer - 1 : 0;
      facet_.is_far_side = true;
      add_side(-1);
    }
    facet_.layer = layer;
    facet_.is_far_side = false;
    add_side(1);
  }

  void add(const Prism& prism) {
    add_sides(false, [&](double side) { add_side(prism, side); });
  }

  void add_side(const Prism& prism, double side) {
    const Affine3& placement = prism.placement;
    const Affine3 projected = projection_.matrix * placement;
    const std::size_t sides = prism.outline.size();
    using Ring = std::array<Vec3, Prism::max_sides>;
    const auto ring_at = [&](double height, double scale) {
      Ring ring;
      for (std::size_t i = 0; i < sides; ++i) {
        ring[i] = projected * Vec3{prism.outline[i].x * scale, height, prism.outline[i].y * scale};
      }
      return ring;
    };
    // The normal is that of two edges in the prism's own space.
    const auto add_if_seen = [&](std::span<const Vec3> corners, Vec3 first_edge, Vec3 second_edge) {
      const Plane plane = plane_of(corners[0], corners[1], corners[2]);
      if (!(plane.winding * side > 0)) return;
      const ClippedPolygon outline(corners, projection_);
      if (outline.empty()) return;
      add_face(outline, plane, cross(placement.map_vector(first_edge), placement.map_vector(second_edge)) * side);
    };
    const auto add_wall = [&](const Ring& lower, const Ring& upper, double rise, double narrowing) {
      for (std::size_t i = 0, before = sides - 1; i < sides; before = i++) {
        const Vec2 edge = prism.outline[i] - prism.outline[before];
        const Vec2 lean = prism.outline[i] * -narrowing;
        add_if_seen(std::array{lower[before], lower[i], upper[i], upper[before]}, {edge.x, 0, edge.y},
                    {lean.x, rise, lean.y});
      }
    };

    const bool bevelled = prism.bevel_width > 0;
    const Ring top = ring_at(1, 1 - prism.bevel_width);
    const Ring shoulder = bevelled ? ring_at(1 - prism.bevel_height, 1) : top;
    Ring foot = ring_at(0, 1);
    add_if_seen(std::span(top).first(sides), {0, 0, 1}, {1, 0, 0});
    if (bevelled) add_wall(shoulder, top, prism.bevel_height, prism.bevel_width);
    add_wall(foot, shoulder, 1, 0);
    std::ranges::reverse(std::span(foot).first(sides));
    add_if_seen(std::span(foot).first(sides), {1, 0, 0}, {0, 0, 1});
  }

  void add(const SharedMesh& mesh) {
    std::vector<Vec3> projected(mesh->points.size());
    std::ranges::transform(mesh->points, projected.begin(), [&](Vec3 point) { return projection_.matrix * point; });
    add_sides(mesh->two_sided, [&](double side) { add_side(*mesh, projected, side); });
  }

  void add_side(const SolidMesh& mesh, std::span<const Vec3> projected, double side) {
    // Only a parallel projection casts shadows, and those are of one colour.
    const bool varies =
        projection_.perspective() && (mesh.texture || !mesh.point_colours.empty() || !mesh.normals.empty());
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = mesh.triangles[i];
      const std::array corners{projected[a], projected[b], projected[c]};
      const Plane plane = plane_of(corners[0], corners[1], corners[2]);
      if (!(plane.winding * side > 0)) continue;
      const ClippedPolygon outline(corners, projection_);
      if (outline.empty()) continue;

      facet_.colour = channels_of(multiplied(colour_of(mesh, i), tint_));
      if (varies) {
        const Spreader spread(corners, projection_, outline.box());
        Varyings& varyings = paint_points(mesh, mesh.triangles[i], tint_, spread, batch_);
        varyings.has_normal = !mesh.normals.empty();
        for (int axis = 0; varyings.has_normal && axis < 3; ++axis) {
          varyings.normal[axis] =
              spread(mesh.normals[a][axis] * side, mesh.normals[b][axis] * side, mesh.normals[c][axis] * side);
        }
        facet_.varyings = &varyings;
      }
      add_face(outline, plane, cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]) * side);
    }
  }

  // In the unit ball's space, the point seen at a pixel with nearness n is o + d / n in perspective and d + n o
  // without, where d is linear in the pixel. It is on the surface where |d + n o|^2 is n^2 or 1. The greater root is
  //     n = (sqrt(s - |o x d|^2) - o.d) / c,
  // with s = |d|^2 and c = |o|^2 - 1 in perspective, and s = c = |o|^2 without.
  void add(const Ellipsoid& ellipsoid) {
    const Affine3 projected = projection_.matrix * ellipsoid.from_unit_ball;
    const PixelBox box = box_of_ellipsoid(projected, projection_);
    if (box.empty()) return;
    const Affine3 to_ball = projected.inverse();
    const bool perspective = projection_.perspective();
    const Vec3 o = perspective ? to_ball.origin : to_ball.z_axis;
    const Affine3 d{
        to_ball.x_axis, to_ball.y_axis,
        to_ball.x_axis * box.left + to_ball.y_axis * box.top + (perspective ? to_ball.z_axis : to_ball.origin)};
    const double c = dot(o, o) - (perspective ? 1 : 0);
    if (!(c > 0) || !std::isfinite(c)) return;  // the eye is inside, or it is flat

    const auto term = [&](Vec3 first, Vec3 second, int times) {
      const double sum = (perspective ? dot(first, second) : 0) - dot(cross(o, first), cross(o, second));
      return sum * times / square(c);
    };
    const Affine3 to_normal = ellipsoid.from_unit_ball.inverse();
    const Affine3 unit_to_normal = Affine3::scaling(1 / length(to_normal.x_axis)) * to_normal;
    const std::array<Colour, 3>& inks = ellipsoid.markings.inks;
    facet_.box = box;
    facet_.nearness = ramp_of(d.transposed().map_vector(o) / -c, {});
    facet_.bulge = &batch_.bulges.emplace_back(Bulge{
        .xx = static_cast<float>(term(d.x_axis, d.x_axis, 1)),
        .xy = static_cast<float>(term(d.x_axis, d.y_axis, 2)),
        .yy = static_cast<float>(term(d.y_axis, d.y_axis, 1)),
        .rest = ramp_of({term(d.x_axis, d.z_axis, 2), term(d.y_axis, d.z_axis, 2),
                         term(d.z_axis, d.z_axis, 1) + (perspective ? 0 : 1 / c)},
                        {}),
        .eye = triple_of(o),
        .ray = ramps_of(d),
        .to_normal = rows_of(unit_to_normal.transposed()),
        .pixel = static_cast<float>(length(d.x_axis) * std::abs(projected.origin.z)),
        .markings = &ellipsoid.markings,
        .inks = {channels_of(inks[0]), channels_of(inks[1]), channels_of(inks[2])},
    });
    batch_.facets.push_back(facet_);
  }

  const Projection& projection_;
  FacetBatch& batch_;
  bool mirrored_;
  Colour tint_;
  Facet facet_;
};

Vec3 centre_of(const Solid& solid) {
  if (const auto* ellipsoid = std::get_if<Ellipsoid>(&solid.shape)) return ellipsoid->from_unit_ball.origin;
  if (const auto* prism = std::get_if<Prism>(&solid.shape)) return prism->placement * Vec3{0, 0.5, 0};
  return solid.bounds().centre();
}

/// A solid's place in the order of drawing.
struct Turn {
  bool translucent = false;
  float key = 0;
  std::uint32_t solid = 0;
  std::uint32_t layer = 0;
};

std::vector<Turn> order_of(std::span<const Solid> solids, const Projection& projection) {
  std::vector<Turn> turns;
  turns.reserve(solids.size());
  const auto joins = [&](const Turn& before, const Turn& turn) {
    return before.translucent && turn.translucent && solids[before.solid].group == solids[turn.solid].group;
  };
  for (std::uint32_t i = 0; i < solids.size(); ++i) {
    const double depth = (projection.matrix * centre_of(solids[i])).z * (projection.perspective() ? 1 : -1);
    Turn turn{.translucent = !solids[i].is_opaque(), .solid = i};
    if (std::isfinite(depth)) turn.key = static_cast<float>(turn.translucent ? -depth : depth);
    if (i > 0 && joins(turns.back(), turn)) turn.key = turns.back().key;
    turns.push_back(turn);
  }
  std::ranges::sort(turns, [](const Turn& a, const Turn& b) {
    return std::tie(a.translucent, a.key, a.solid) < std::tie(b.translucent, b.key, b.solid);
  });
  for (std::uint32_t i = 0; i < turns.size(); ++i) {
    if (turns[i].translucent) turns[i].layer = i > 0 && joins(turns[i - 1], turns[i]) ? turns[i - 1].layer : 2 * i + 2;
  }
  return turns;
}

/// Calls `fill(batch, begin, end)` in parallel for runs of `count` items.
template <class Fill>
std::vector<FacetBatch> in_batches(std::size_t count, std::size_t run, const Fill& fill) {
  std::vector<FacetBatch> batches((count + run - 1) / run);
  parallel_chunks(count, run, [&](std::size_t begin, std::size_t end) { fill(batches[begin / run], begin, end); });
  return batches;
}

}  // namespace

Channels channels_of(const Colour& colour) {
  const double alpha = saturate(colour.a) * 255;
  const auto scaled = [&](double channel) { return static_cast<float>(saturate(channel) * alpha); };
  return {scaled(colour.r), scaled(colour.g), scaled(colour.b), scaled(1)};
}

std::vector<FacetBatch> facets_of(const FlatMesh& mesh, const Affine& to_pixels, Size picture) {
  const Projection projection{.size = picture};
  return in_batches(mesh.triangles.size(), 512, [&](FacetBatch& batch, std::size_t begin, std::size_t end) {
    batch.facets.reserve(end - begin);
    Facet facet{.nearness = {.start = 1}};
    for (std::size_t from_last = begin; from_last < end; ++from_last) {
      const std::size_t i = mesh.triangles.size() - 1 - from_last;
      const Triangle& triangle = mesh.triangles[i];
      const auto at = [&](int corner) { return to_vec3(to_pixels * mesh.points[triangle[corner]]); };
      const std::array corners{at(0), at(1), at(2)};
      const ClippedPolygon outline(corners, projection);
      if (outline.empty() || cross(corners[1] - corners[0], corners[2] - corners[0]).z == 0) continue;
      facet.colour = channels_of(colour_of(mesh, i));
      if (mesh.texture || !mesh.point_colours.empty()) {
        facet.varyings =
            &paint_points(mesh, triangle, colours::white, Spreader(corners, projection, outline.box()), batch);
      }
      outline.add_to(batch, facet);
    }
  });
}

std::vector<FacetBatch> facets_of(std::span<const Solid> solids, const Projection& projection) {
  const std::vector<Turn> turns = order_of(solids, projection);
  return in_batches(turns.size(), 128, [&](FacetBatch& batch, std::size_t begin, std::size_t end) {
    batch.facets.reserve(4 * (end - begin));
    Cutter cutter(projection, batch);
    for (std::size_t i = begin; i < end; ++i) {
      prefetch(&solids[turns[std::min(i + 2, end - 1)].solid]);
      cutter.add(solids[turns[i].solid], turns[i].layer);
    }
  });
}

}  // namespace wobble::mesh

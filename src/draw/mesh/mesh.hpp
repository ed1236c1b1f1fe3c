#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/colour.hpp"
#include "base/vec.hpp"
#include "draw/texture.hpp"

namespace wobble {

/// Three indices into a mesh's points.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles that are drawn as one surface: where they share points, no background shows between them.
template <class Point>
struct Mesh {
  std::vector<Point> points;
  std::vector<Triangle> triangles;

  Colour colour = colours::white;
  /// One for each point or one for each triangle, in place of `colour`. Leave the other empty, or both.
  std::vector<Colour> point_colours;
  std::vector<Colour> triangle_colours;

  /// An optional picture, which the colour multiplies, and each point's place on it: (0, 0) is its top left and (1, 1)
  /// its bottom right. The edge pixels continue beyond.
  std::shared_ptr<const Texture> texture;
  std::vector<Vec2> texture_points;

  /// Set it for a flat mesh that lies over parts of itself with other colours, so that those edges are smooth too.
  bool folds = false;

  /// Adds two triangles, given the four corners in order round them.
  void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    triangles.push_back({a, b, c});
    triangles.push_back({a, c, d});
  }
};

/// Its triangles may wind either way. Where they overlap, the later one replaces the earlier, even if translucent.
/// Edges inside the mesh are anti-aliased only if it has `triangle_colours` or `folds`; otherwise colour is taken to
/// be continuous.
using FlatMesh = Mesh<Vec2>;

/// Its triangles wind anticlockwise when seen from outside.
struct SolidMesh : Mesh<Vec3> {
  /// Faces whose normals have a smaller cosine than this, that of 40°, meet in a crease.
  static constexpr double crease_cosine = 0.766;

  /// One for each point, for smooth shading; none for flat shading.
  std::vector<Vec3> normals;
  /// Shows the backs of the triangles too: for cloth, or to see the far side of something translucent.
  bool two_sided = false;

  /// Gives each point the mean normal of its triangles, weighted by their areas.
  void smooth();
  /// The same, but a point on a crease is repeated, with a normal for each side. Call it before colouring the points.
  void smooth_between_creases();
};

}  // namespace wobble

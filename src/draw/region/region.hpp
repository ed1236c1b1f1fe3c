// Parts of the plane, and the Boolean operations on them. Clipper would do these too, but its builds fuse multiplies
// and adds on some CPUs, and state hashes would follow.
#pragma once

#include "base/contour.hpp"
#include "base/function_ref.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/stroke.hpp"

namespace wobble {

/// Its contours never cross. They run clockwise on screen round what is inside, and anticlockwise round holes. Whatever
/// makes one throws InputError if that would take too long.
class Region {
 public:
  Region() = default;
  /// What any contours enclose.
  explicit Region(std::span<const Contour> contours, FillRule rule = FillRule::nonzero);
  /// Where they wind clockwise more often than anticlockwise, which drops the loops of an offset curve.
  static Region wound_clockwise(std::span<const Contour> contours);
  static Region union_of(std::span<const Region> regions);

  Region within(const Region& other) const;
  Region without(const Region& other) const;
  /// With all that is within `margin` of it.
  Region grown(double margin) const;
  /// With its sides moved out by a margin that is small beside them. It is quicker, and keeps corners sharp.
  Region thickened(double margin) const;

  bool empty() const { return contours_.empty(); }
  const std::vector<Contour>& contours() const { return contours_; }
  bool contains(Vec2 point) const { return winding_number(contours_, point) != 0; }
  double area() const { return area_of(contours_); }
  Aabb bounds() const { return bounds_of(contours_); }

  /// The parts that share at most corners, each with its holes, from left to right.
  std::vector<Region> islands() const;
  /// Between its corners, and clockwise on screen.
  FlatMesh triangles() const;

 private:
  /// `is_inside` is given the winding numbers of both.
  Region(std::span<const Contour> first, std::span<const Contour> second, FunctionRef<bool(int, int)> is_inside);

  std::vector<Contour> contours_;
  /// By contour. They are numbered from 0.
  std::vector<std::uint32_t> islands_;
};

/// A path's outlines, which stray at most about `tolerance` from its curves.
std::vector<Contour> contours_of(const Path& path, double tolerance);
/// Those of its stroke, to be filled by the nonzero rule.
std::vector<Contour> contours_of(const Path& path, const Stroke& stroke, double tolerance);

Path path_of(std::span<const Contour> contours);
std::vector<Contour> transformed(std::vector<Contour> contours, const Affine& transform);

}  // namespace wobble

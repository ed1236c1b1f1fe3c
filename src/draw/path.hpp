#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/aabb.hpp"
#include "base/affine.hpp"

namespace wobble {

/// Which winding numbers are inside. Each is the mask of the bits that decide.
enum class FillRule : std::int8_t { nonzero = -1, even_odd = 1 };

constexpr bool is_filled(int winding, FillRule rule) { return (winding & static_cast<int>(rule)) != 0; }

/// Outlines of lines and Bézier curves. Filling closes them.
class Path {
 public:
  enum class Verb : std::uint8_t { move, line, cubic, close };

  static Path polygon(std::span<const Vec2> corners);
  static Path polyline(std::span<const Vec2> points);
  static Path rectangle(Vec2 centre, Vec2 size, double corner_radius = 0);
  static Path circle(Vec2 centre, double radius);
  static Path capsule(Vec2 from, Vec2 to, double radius);

  Path& move_to(Vec2 point);
  Path& line_to(Vec2 point);
  Path& quad_to(Vec2 control, Vec2 point);
  Path& cubic_to(Vec2 first_control, Vec2 second_control, Vec2 point);
  /// Along the unit circle under a transform. The path should be at the arc's start already.
  Path& arc(const Affine& from_unit_circle, Angle from, Angle sweep);
  Path& close();
  Path& append(const Path& other);
  /// The same, but the first outline of `other` goes on from the end of this path, where it should start.
  Path& continue_with(const Path& other);

  Path transformed(const Affine& transform) const;

  /// The first point of each outline.
  std::vector<Vec2> starts() const;

  /// Every outline starts with a move.
  std::span<const Verb> verbs() const { return verbs_; }
  /// One for each move and line, three for each cubic.
  std::span<const Vec2> points() const { return points_; }

 private:
  /// Makes sure that an outline is open. After `close` the next one starts where the last did.
  void lower_pen(Vec2 first_point);

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  std::size_t start_ = 0;  // the last outline's first point
};

/// Round the curves themselves, and not their controls.
Aabb tight_bounds(const Path& path);

/// From the unit square to a box.
inline Affine from_unit_square(const Aabb& box) { return {{box.size().x, 0}, {0, box.size().y}, box.min.xy()}; }

}  // namespace wobble

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace wobble {

/// Outlines of lines and Bézier curves. Filling closes them and uses the nonzero rule.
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
  Path& close();
  Path& append(const Path& other);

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

}  // namespace wobble

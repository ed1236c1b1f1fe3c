#pragma once

#include <optional>

#include "base/aabb.hpp"
#include "draw/canvas.hpp"
#include "draw/space/affine3.hpp"

namespace wobble {

/// What `--debug LEVEL` adds. Each level includes those before it.
enum class DebugLevel { none, caption, motion, joints, zones };

/// Draws debug marks over a picture, at places in a 2D or 3D scene. Lines are as thick at any scale.
class Overlay {
 public:
  /// `to_picture` gives (x d, y d, d) for the pixel (x, y) of a point at depth d, which is 1 all over a 2D scene.
  Overlay(DisplayList& list, const Affine3& to_picture, DebugLevel level, bool flat);

  bool shows(DebugLevel level) const { return level <= level_; }
  /// The part of a 2D scene that the picture shows, or a large part of a 3D one.
  Aabb visible() const;

  void line(Vec3 from, Vec3 to, Colour colour) const;
  void arrow(Vec3 from, Vec3 to, Colour colour) const;
  void dot(Vec3 at, Colour colour) const;
  void outline(const Aabb& area, Colour colour) const;
  void fill(const Aabb& area, Colour colour) const;

  /// At the level of motion: a bounding box, and an arrow to where it would be in a tenth of a second.
  void body(const Aabb& box, Vec3 position, Vec3 velocity) const;
  /// At the level of joints: the points, and the links from each to the next.
  void joints(std::span<const Vec3> points) const;

  /// A line of text in the top left corner.
  void caption(std::string_view text) const;

 private:
  /// None for a point behind the camera.
  std::optional<Vec2> seen(Vec3 point) const;

  Canvas canvas_;
  Affine3 to_picture_;
  DebugLevel level_;
  bool flat_;
  /// The width of a line in pixels.
  double pen_;
};

}  // namespace wobble

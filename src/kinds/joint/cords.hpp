// How ropes and springs look.
#pragma once

#include "draw/canvas.hpp"
#include "draw/space/space.hpp"

namespace wobble {

struct Cord {
  std::array<Vec3, 2> ends;
  /// What it had when it was connected, which decides the number of its twists or coils.
  double first_length = 0;
  double thickness = 0;
  Colour colour;
};

/// A curve of this length between the ends, which sags along `down` but stays in `room`.
std::vector<Vec3> sagging_line(const std::array<Vec3, 2>& ends, double length, Vec3 down, const Aabb& room);
/// A helix between the ends, with a straight lead to each. In 2D its z says what is in front.
std::vector<Vec3> coil_line(const Cord& cord, double radius);

void draw_rope(const Cord& cord, std::span<const Vec3> line, bool is_twisted, Canvas canvas);
void draw_coil(const Cord& cord, std::span<const Vec3> line, Canvas canvas);
void draw_solid_cord(const Cord& cord, std::span<const Vec3> line, double gloss, Space& space);

}  // namespace wobble

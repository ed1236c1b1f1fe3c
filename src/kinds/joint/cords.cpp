#include "kinds/joint/cords.hpp"

#include <algorithm>

namespace wobble {
namespace {

constexpr int steps_per_coil = 20;

double length_of(std::span<const Vec3> line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += length(line[i] - line[i - 1]);
  return sum;
}

Path flat_path(std::span<const Vec3> line) {
  std::vector<Vec2> points(line.size());
  std::ranges::transform(line, points.begin(), &Vec3::xy);
  return Path::polyline(points);
}

void draw_eyes(const Cord& cord, Canvas canvas) {
  for (const Vec3 end : cord.ends) {
    canvas.fill(Ellipse::circle(end.xy(), 1.3 * cord.thickness), cord.colour);
    canvas.fill(Ellipse::circle(end.xy(), 0.55 * cord.thickness), cord.colour.darker(0.5));
  }
}

}  // namespace

/// A parabola, whose depth is found by bisection. Unlike a catenary, it also serves for ends that are one above the
/// other.
std::vector<Vec3> sagging_line(const std::array<Vec3, 2>& ends, double length, Vec3 down, const Aabb& room) {
  // The depth goes with the square root of the slack, so the solver's last hundredth of a pixel would make it quiver.
  const double wanted = length - 0.02;
  if (wanted <= length_of(ends)) return {ends[0], ends[1]};
  constexpr int steps = 40;
  std::vector<Vec3> line(steps + 1);
  std::array depths{0.0, length};
  for (int round = 0; round < 20; ++round) {
    const double depth = (depths[0] + depths[1]) / 2;
    for (int i = 0; i <= steps; ++i) {
      const double share = 1.0 * i / steps;
      line[i] = mix(ends[0], ends[1], share) + down * (4 * depth * share * (1 - share));
    }
    depths[length_of(line) < wanted ? 0 : 1] = depth;
  }
  const Aabb allowed = Aabb(room).include(ends[0]).include(ends[1]);
  for (Vec3& point : line) {
    for (int axis = 0; axis < 3; ++axis) point[axis] = std::clamp(point[axis], allowed.min[axis], allowed.max[axis]);
  }
  return line;
}

std::vector<Vec3> coil_line(const Cord& cord, double radius) {
  const auto [from, to] = cord.ends;
  const Vec3 axis = normalized(to - from, Vec3{0, 1, 0});
  const Vec3 across = square_to(axis);
  const Vec3 front = cross(axis, across);
  const double lead = std::min({radius + 2 * cord.thickness, cord.first_length / 6 + 2, length(to - from) / 4});
  const int coils =
      static_cast<int>(std::clamp(cord.first_length / (1.5 * radius + cord.thickness + 1e-9), 4.0, 200.0));
  std::vector<Vec3> line{from};
  for (int i = 0; i <= coils * steps_per_coil; ++i) {
    const double turns = 1.0 * i / steps_per_coil;
    // The wire winds out from the axis in its first quarter turn, and back in its last.
    const Vec2 spoke = direction(Angle::from_turns(turns));
    const double depth = smoothstep(4 * std::min(turns, coils - turns));
    line.push_back(mix(from + axis * lead, to - axis * lead, turns / coils) +
                   (across * spoke.y + front * (spoke.x * depth)) * radius);
  }
  line.push_back(to);
  return line;
}

void draw_rope(const Cord& cord, std::span<const Vec3> line, bool is_twisted, Canvas canvas) {
  canvas.stroke(flat_path(line), {.width = cord.thickness}, cord.colour);
  const double twists = std::min(std::floor(cord.first_length / (1.8 * cord.thickness)), 2000.0);
  if (is_twisted && twists > 0 && cord.thickness * canvas.pixels_per_unit() > 1.5) {
    const double pitch = std::max(length_of(line) / twists, cord.thickness);
    Path grooves;
    double ahead = pitch / 2;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec2 step = (line[i] - line[i - 1]).xy();
      const Vec2 along = normalized(step);
      const Vec2 slant = (along * 0.5 + perpendicular(along) * 0.33) * cord.thickness;
      for (; ahead < length(step); ahead += pitch)
        grooves.move_to(line[i - 1].xy() + along * ahead - slant).line_to(line[i - 1].xy() + along * ahead + slant);
      ahead -= length(step);
    }
    canvas.stroke(grooves, {.width = 0.35 * cord.thickness}, cord.colour.darker(0.35));
  }
  draw_eyes(cord, canvas);
}

/// It is seen a little from one end, so that the coils are loops, and their far halves are darker.
void draw_coil(const Cord& cord, std::span<const Vec3> line, Canvas canvas) {
  const Vec2 slant = normalized((cord.ends[1] - cord.ends[0]).xy()) * 0.22;
  std::array<Path, 2> halves;
  std::size_t last = 2;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const std::size_t half = line[i - 1].z + line[i].z < 0 ? 0 : 1;
    if (std::exchange(last, half) != half) halves[half].move_to(line[i - 1].xy() + slant * line[i - 1].z);
    halves[half].line_to(line[i].xy() + slant * line[i].z);
  }
  canvas.stroke(halves[0], {.width = cord.thickness}, cord.colour.darker(0.45));
  canvas.stroke(halves[1], {.width = cord.thickness}, cord.colour);
  draw_eyes(cord, canvas);
}

/// A tube whose rings are carried along by parallel transport, so that it does not twist.
void draw_solid_cord(const Cord& cord, std::span<const Vec3> line, double gloss, Space& space) {
  const double radius = cord.thickness / 2;
  const auto sides = static_cast<std::uint32_t>(4 * std::clamp(space.steps_for_arc(line.front(), radius), 2, 4));
  SolidMesh tube;
  tube.colour = cord.colour;
  Vec3 across;
  for (std::uint32_t i = 0; i < line.size(); ++i) {
    const Vec3 before = normalized(line[i] - line[i > 0 ? i - 1 : i], Vec3{});
    const Vec3 along = normalized(before + normalized(line[i + 1 < line.size() ? i + 1 : i] - line[i], Vec3{}));
    across = normalized(across - along * dot(across, along), square_to(along));
    for (std::uint32_t side = 0; side < sides; ++side) {
      const Vec2 turn = direction(Angle::from_turns(1.0 * side / sides));
      tube.normals.push_back(across * turn.x + cross(along, across) * turn.y);
      tube.points.push_back(line[i] + tube.normals.back() * radius);
      const std::uint32_t here = i * sides + side;
      const std::uint32_t next = i * sides + (side + 1) % sides;
      if (i > 0) tube.add_quad(here - sides, next - sides, next, here);
    }
  }
  space.add(std::move(tube), gloss);
  for (const Vec3 end : cord.ends) space.add(Ellipsoid::sphere(end, 1.2 * cord.thickness), {cord.colour, gloss});
}

}  // namespace wobble

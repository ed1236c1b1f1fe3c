#include "draw/path.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

/// Continues a path that is at `centre + spoke` by a quarter circle, clockwise. One cubic would stray by 0.03% of the
/// radius, which shows on a large circle; two stray by 0.0004%.
void quarter_turn(Path& path, Vec2 centre, Vec2 spoke) {
  constexpr double handle = 0.265216489839544;  // 4/3 tan(45 degrees / 4)
  const Vec2 last = perpendicular(spoke);
  for (const Vec2 next : {(spoke + last) * std::sqrt(0.5), last}) {
    path.cubic_to(centre + spoke + perpendicular(spoke) * handle, centre + next - perpendicular(next) * handle,
                  centre + next);
    spoke = next;
  }
}

}  // namespace

Path Path::polygon(std::span<const Vec2> corners) {
  Path path = polyline(corners);
  path.close();
  return path;
}

Path Path::polyline(std::span<const Vec2> points) {
  Path path;
  if (points.empty()) return path;
  path.points_.assign(points.begin(), points.end());
  path.verbs_.reserve(points.size() + 1);
  path.verbs_.assign(points.size(), Verb::line);
  path.verbs_.front() = Verb::move;
  return path;
}

Path Path::rectangle(Vec2 centre, Vec2 size, double corner_radius) {
  const Vec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
  const double radius = std::max(0.0, std::min({corner_radius, half.x, half.y}));
  Path path;
  path.verbs_.reserve(radius > 0 ? 13 : 5);
  path.points_.reserve(radius > 0 ? 28 : 4);
  Vec2 spoke{-radius, 0};
  for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
    const Vec2 pivot = centre + Vec2{side.x * (half.x - radius), side.y * (half.y - radius)};
    path.line_to(pivot + spoke);
    if (radius > 0) quarter_turn(path, pivot, spoke);
    spoke = perpendicular(spoke);
  }
  path.close();
  return path;
}

Path Path::circle(Vec2 centre, double radius) { return capsule(centre, centre, radius); }

Path Path::capsule(Vec2 from, Vec2 to, double radius) {
  Path path;
  Vec2 spoke = perpendicular(normalized(from - to)) * radius;
  for (const Vec2 end : {to, from}) {
    path.line_to(end + spoke);
    quarter_turn(path, end, spoke);
    quarter_turn(path, end, perpendicular(spoke));
    spoke = -spoke;
  }
  path.close();
  return path;
}

Path& Path::move_to(Vec2 point) {
  start_ = points_.size();
  verbs_.push_back(Verb::move);
  points_.push_back(point);
  return *this;
}

Path& Path::line_to(Vec2 point) {
  if (verbs_.empty()) return move_to(point);
  lower_pen(point);
  verbs_.push_back(Verb::line);
  points_.push_back(point);
  return *this;
}

Path& Path::quad_to(Vec2 control, Vec2 point) {
  lower_pen(control);
  return cubic_to(mix(points_.back(), control, 2.0 / 3), mix(point, control, 2.0 / 3), point);
}

Path& Path::cubic_to(Vec2 first_control, Vec2 second_control, Vec2 point) {
  lower_pen(first_control);
  verbs_.push_back(Verb::cubic);
  points_.insert(points_.end(), {first_control, second_control, point});
  return *this;
}

Path& Path::arc(const Affine& from_unit_circle, Angle from, Angle sweep) {
  const int steps = static_cast<int>(std::clamp(std::ceil(std::abs(sweep.degrees) / 45), 1.0, 8.0));
  const Vec2 quarter = direction(sweep / (4 * steps));
  const double handle = 4 * quarter.y / (3 * quarter.x);
  for (int step = 0; step < steps; ++step) {
    const Vec2 spoke = direction(from + sweep * step / steps);
    const Vec2 next = direction(from + sweep * (step + 1) / steps);
    cubic_to(from_unit_circle * (spoke + perpendicular(spoke) * handle),
             from_unit_circle * (next - perpendicular(next) * handle), from_unit_circle * next);
  }
  return *this;
}

Path& Path::close() {
  if (!verbs_.empty() && verbs_.back() != Verb::close) verbs_.push_back(Verb::close);
  return *this;
}

Path& Path::append(const Path& other) {
  if (&other == this) return append(Path(other));
  if (!other.verbs_.empty()) start_ = points_.size() + other.start_;
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  return *this;
}

Path& Path::continue_with(const Path& other) {
  if (verbs_.empty() || other.verbs_.empty()) return append(other);
  if (other.start_ > 0) start_ = points_.size() + other.start_ - 1;
  verbs_.insert(verbs_.end(), other.verbs_.begin() + 1, other.verbs_.end());
  points_.insert(points_.end(), other.points_.begin() + 1, other.points_.end());
  return *this;
}

Path Path::transformed(const Affine& transform) const {
  Path path = *this;
  for (Vec2& point : path.points_) point = transform * point;
  return path;
}

std::vector<Vec2> Path::starts() const {
  std::vector<Vec2> found;
  std::size_t next = 0;
  for (const Verb verb : verbs_) {
    if (verb == Verb::move) found.push_back(points_[next]);
    next += verb == Verb::cubic ? 3 : verb == Verb::close ? 0 : 1;
  }
  return found;
}

void Path::lower_pen(Vec2 first_point) {
  if (verbs_.empty()) {
    move_to(first_point);
  } else if (verbs_.back() == Verb::close) {
    move_to(points_[start_]);
  }
}

Aabb tight_bounds(const Path& path) {
  Aabb box;
  const Vec2* point = path.points().data();
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::close) continue;
    if (verb == Path::Verb::cubic) {
      constexpr int steps = 32;
      for (int i = 1; i < steps; ++i) {
        const double t = 1.0 * i / steps;
        const double s = 1 - t;
        box.include(
            to_vec3(point[-1] * (s * s * s) + (point[0] * s + point[1] * t) * (3 * s * t) + point[2] * (t * t * t)));
      }
      point += 2;
    }
    box.include(to_vec3(*point++));
  }
  return box;
}

}  // namespace wobble

#include "assets/svg/path_data.hpp"

#include <utility>

#include "assets/svg/scanner.hpp"

namespace wobble::svg {
namespace {

/// From the ends of an arc to its centre, as in appendix B.2 of SVG 2, but worked where the ellipse is a unit circle.
void add_arc(Vec2 from, Vec2 to, Vec2 radii, Angle tilt, bool is_large, bool is_clockwise, Path& path) {
  if (from == to) return;
  Affine ellipse = Affine::rotation(tilt) * Affine::scaling(std::abs(radii.x), std::abs(radii.y));
  Vec2 half = ellipse.inverse().map_vector((to - from) / 2);
  const double span = length(half);
  if (!(span > 1e-12 && span < 1e12)) {
    path.line_to(to);
    return;
  }
  // Radii that are too small grow until they reach.
  ellipse = ellipse * Affine::scaling(std::max(span, 1.0));
  half = half / std::max(span, 1.0);
  const double depth = span >= 1 ? 0 : std::sqrt(1 - square(span)) * (is_large == is_clockwise ? -1 : 1);
  const Vec2 centre = perpendicular(normalized(half)) * depth;
  ellipse.origin = (from + to) / 2 + ellipse.map_vector(centre);
  const Angle small = angle_of({std::abs(depth), length(half)}) * 2;
  const Angle sweep = is_large ? Angle{360} - small : small;
  path.arc(ellipse, angle_of(-half - centre), is_clockwise ? sweep : -sweep);
}

class PathReader {
 public:
  explicit PathReader(std::string_view text) : scanner_(text) {}

  PathData read() {
    for (char command = 0; !scanner_.done();) {
      const std::string_view rest = scanner_.rest();
      const char written = scanner_.letter();
      // Further numbers repeat a command, and those after a move are lines.
      command = written != 0 ? written : command == 'M' ? 'L' : command == 'm' ? 'l' : command;
      origin_ = command >= 'a' ? pen_ : Vec2{};
      const char kind = static_cast<char>(command & ~0x20);
      const bool may_follow = last_kind_ == 0 ? kind == 'M' : kind != 'Z' || written != 0;
      // A move that leads nowhere paints nothing, not even caps, so it waits for what follows.
      if (may_follow && last_kind_ == 'M' && kind != 'M') path_.move_to(start_);
      if (!may_follow || !obey(kind)) return {std::move(path_), rest};
      last_kind_ = kind;
    }
    return {std::move(path_)};
  }

 private:
  std::optional<Vec2> place() {
    const std::optional<Vec2> point = scanner_.point();
    return point ? std::optional(origin_ + *point) : std::nullopt;
  }

  /// The last control, mirrored, if the last command was of these kinds.
  Vec2 smooth_control(std::string_view kinds) const {
    return kinds.find(last_kind_) != std::string_view::npos ? 2 * pen_ - control_ : pen_;
  }

  bool obey(char kind) {
    switch (kind) {
      case 'M':
      case 'L':
        return straight_to(place(), kind == 'M');
      case 'H':
      case 'V':
        return along(kind == 'H' ? &Vec2::x : &Vec2::y);
      case 'C':
      case 'S':
        return cubic(kind == 'C' ? place() : smooth_control("CS"));
      case 'Q':
      case 'T':
        return quadratic(kind == 'Q' ? place() : smooth_control("QT"));
      case 'A':
        return arc();
      case 'Z':
        path_.close();
        pen_ = start_;
        return true;
      default:
        return false;
    }
  }

  bool straight_to(std::optional<Vec2> to, bool is_move) {
    if (!to) return false;
    pen_ = *to;
    if (is_move) {
      start_ = pen_;
    } else {
      path_.line_to(pen_);
    }
    return true;
  }

  bool along(double Vec2::* axis) {
    const std::optional<double> value = scanner_.number();
    if (!value) return false;
    pen_.*axis = origin_.*axis + *value;
    path_.line_to(pen_);
    return true;
  }

  bool cubic(std::optional<Vec2> first) {
    const std::optional<Vec2> second = place();
    const std::optional<Vec2> to = place();
    if (!first || !second || !to) return false;
    path_.cubic_to(*first, control_ = *second, pen_ = *to);
    return true;
  }

  bool quadratic(std::optional<Vec2> control) {
    const std::optional<Vec2> to = place();
    if (!control || !to) return false;
    path_.quad_to(control_ = *control, pen_ = *to);
    return true;
  }

  bool arc() {
    const std::optional<Vec2> radii = scanner_.point();
    const std::optional<double> tilt = scanner_.number();
    const std::optional<bool> is_large = scanner_.flag();
    const std::optional<bool> is_clockwise = scanner_.flag();
    const std::optional<Vec2> to = place();
    if (!radii || !tilt || !is_large || !is_clockwise || !to) return false;
    add_arc(std::exchange(pen_, *to), *to, *radii, {*tilt}, *is_large, *is_clockwise, path_);
    return true;
  }

  Scanner scanner_;
  Path path_;
  Vec2 pen_;
  /// Of the present outline.
  Vec2 start_;
  /// What the present command's numbers are relative to.
  Vec2 origin_;
  Vec2 control_;
  char last_kind_ = 0;
};

}  // namespace

PathData parse_path_data(std::string_view text) { return PathReader(text).read(); }

}  // namespace wobble::svg

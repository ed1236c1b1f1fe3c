// Corners are found first: a corner turns as far over a short stretch as over a long one, where a curve turns twice as
// far. Between corners each point moves onto the longest parabola that its neighbours allow.
#include "assets/fairing.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/math.hpp"

namespace wobble {
namespace {

using Points = std::span<const Vec2>;

/// The short stretch, in points.
constexpr int arm = 4;
/// The most points to either side that a parabola is fitted to.
constexpr int widest = 64;

/// A least-squares parabola over the chord of some points.
class Parabola {
 public:
  explicit Parabola(Points points)
      : middle_((points.front() + points.back()) / 2), along_(normalized(points.back() - points.front())) {
    std::array<Vec3, 3> moments;
    Vec3 heights;
    for (const Vec2 point : points) {
      const auto [x, y] = unrotated(point - middle_, along_);
      const Vec3 powers{1, x, x * x};
      for (int i = 0; i < 3; ++i) moments[i] += powers * powers[i];
      heights += powers * y;
    }
    const auto& [a, b, c] = moments;
    const double determinant = dot(a, cross(b, c));
    if (determinant < 1e-9) return;
    terms_ = (cross(b, c) * heights.x + cross(c, a) * heights.y + cross(a, b) * heights.z) / determinant;
  }

  Vec2 onto(Vec2 point) const {
    const double x = dot(point - middle_, along_);
    return middle_ + rotated({x, dot(terms_, {1, x, x * x})}, along_);
  }

  bool fits(Points points, double tolerance) const {
    return std::ranges::all_of(points, [&](Vec2 point) { return length(onto(point) - point) <= tolerance; });
  }

 private:
  Vec2 middle_;
  Vec2 along_;
  Vec3 terms_;
};

/// Where the point `index` of a run belongs.
Vec2 fitted(Points run, int index, double tolerance) {
  const int count = static_cast<int>(run.size());
  for (int reach = widest; reach >= 2; reach = reach * 3 / 4) {
    const int size = std::min(2 * reach + 1, count);
    const Points window = run.subspan(std::clamp(index - reach, 0, count - size), size);
    // Well beyond a quarter turn, an arc is no parabola.
    if (length(window.back() - window.front()) < 0.6 * (size - 1)) continue;
    if (const Parabola parabola(window); parabola.fits(window, tolerance)) return parabola.onto(run[index]);
  }
  return run[index];
}

/// Evens out the small jumps between points that chose windows of different sizes. The ends stay.
void relax(std::vector<Vec2>& run) {
  // The second step of each pair undoes the first one's shrinking (Taubin, "Curve and surface smoothing without
  // shrinkage").
  for (int pass = 0; pass < 12; ++pass) {
    Vec2 before = run.front();
    for (std::size_t i = 1; i + 1 < run.size(); ++i) {
      const Vec2 here = run[i];
      run[i] += ((before + run[i + 1]) / 2 - here) * (pass % 2 == 0 ? 0.5 : -0.52);
      before = here;
    }
  }
}

/// Adds the points of a run that straight lines cannot stand for, with its first and without its last.
void add_simplified(Points run, std::vector<Vec2>& outline) {
  constexpr double tolerance = 0.04;
  for (std::size_t from = 0, to = 1; from + 1 < run.size(); from = to++) {
    const auto is_straight = [&](std::size_t end) {
      const Vec2 along = normalized(run[end] - run[from]);
      return std::ranges::all_of(run.subspan(from, end - from),
                                 [&](Vec2 point) { return std::abs(cross(along, point - run[from])) <= tolerance; });
    };
    while (to + 1 < run.size() && is_straight(to + 1)) ++to;
    outline.push_back(run[from]);
  }
}

class Fairing {
 public:
  explicit Fairing(const PixelLoop& loop)
      : points_(loop.points), count_(static_cast<int>(points_.size())), stepped_(loop.stepped) {}

  std::vector<Vec2> outline() const {
    std::vector<int> corners;
    for (int i = 0; i < count_; ++i) {
      if (is_corner(i)) corners.push_back(i);
    }
    return corners.empty() ? round_outline() : cornered_outline(corners);
  }

 private:
  Vec2 at(int index) const { return points_[(index % count_ + count_) % count_]; }

  double turn(int index, int reach) const {
    const Vec2 in = at(index) - at(index - reach);
    const Vec2 out = at(index + reach) - at(index);
    return std::abs(angle_of({dot(in, out), cross(in, out)}).degrees);
  }

  bool is_corner(int index) const {
    const double sharp = turn(index, arm);
    if (count_ < 6 * arm || sharp < (stepped_ ? 48 : 25)) return false;
    const double wide = turn(index, 2 * arm);
    if (wide > 1.35 * sharp || wide < 0.6 * sharp) return false;
    for (int away = 1; away <= arm; ++away) {
      if (turn(index - away, arm) >= sharp || turn(index + away, arm) > sharp) return false;
    }
    return true;
  }

  std::vector<Vec2> smoothed(int first, int last) const {
    std::vector<Vec2> raw;
    for (int i = first; i <= last; ++i) raw.push_back(at(i));
    std::vector<Vec2> run(raw.size());
    for (int i = 0; i < std::ssize(raw); ++i) run[i] = fitted(raw, i, stepped_ ? 0.62 : 0.14);
    relax(run);
    return run;
  }

  std::vector<Vec2> round_outline() const {
    const int margin = std::min(widest, count_);
    const std::vector<Vec2> run = smoothed(-margin, count_ + margin);
    std::vector<Vec2> outline;
    add_simplified(Points(run).subspan(margin, count_ + 1), outline);
    return outline;
  }

  /// Where the end of one run and the start of the next would meet, unless that is far from the pixels' own corner.
  static Vec2 meeting(Points before, Points after, Vec2 seen) {
    const Vec2 in = before.back() - before[before.size() - std::min<std::size_t>(arm, before.size())];
    const Vec2 out = after[std::min<std::size_t>(arm, after.size()) - 1] - after.front();
    if (std::abs(cross(in, out)) < 1e-6) return seen;
    const Vec2 met = before.back() + in * (cross(after.front() - before.back(), out) / cross(in, out));
    return length(met - seen) < (dot(in, out) < 0 ? 3 : 1.5) ? met : seen;
  }

  std::vector<Vec2> cornered_outline(std::span<const int> corners) const {
    // Pixels round a corner off, so the points next to it tell nothing.
    std::vector<std::vector<Vec2>> runs;
    runs.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      runs.push_back(smoothed(corners[i] + 2, (i + 1 < corners.size() ? corners[i + 1] : corners[0] + count_) - 2));
    }
    std::vector<Vec2> tips;
    for (std::size_t i = 0, before = runs.size() - 1; i < runs.size(); before = i++) {
      tips.push_back(meeting(runs[before], runs[i], at(corners[i])));
    }
    std::vector<Vec2> outline;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs[i].insert(runs[i].begin(), tips[i]);
      runs[i].push_back(tips[(i + 1) % tips.size()]);
      add_simplified(runs[i], outline);
    }
    return outline;
  }

  Points points_;
  int count_;
  bool stepped_;
};

}  // namespace

std::vector<Vec2> faired(const PixelLoop& loop) { return Fairing(loop).outline(); }

}  // namespace wobble

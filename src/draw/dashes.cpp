#include "draw/dashes.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace wobble {
namespace {

/// A line or a cubic, with a table of its arc length.
class MeasuredCurve {
 public:
  MeasuredCurve(Vec2 from, Vec2 to) : MeasuredCurve({from, mix(from, to, 1.0 / 3), mix(to, from, 1.0 / 3), to}) {
    is_line_ = true;
  }
  explicit MeasuredCurve(const std::array<Vec2, 4>& controls) : controls_(controls) {
    for (int i = 1; i <= steps; ++i)
      lengths_[i] = lengths_[i - 1] + wobble::length(at(1.0 * i / steps) - at((i - 1.0) / steps));
  }

  double length() const { return lengths_.back(); }

  /// Continues `path` along the stretch between two arc lengths, or starts an outline if it is empty.
  void trace(double from, double to, Path& path) const {
    const double a = parameter_at(from);
    const double b = parameter_at(to);
    if (path.verbs().empty()) path.move_to(at(a));
    is_line_ ? path.line_to(at(b)) : path.cubic_to(blossom(a, a, b), blossom(a, b, b), at(b));
  }

 private:
  static constexpr int steps = 32;

  /// De Casteljau's construction with a parameter for each round, which gives the controls of any stretch.
  Vec2 blossom(double u, double v, double w) const {
    const auto& [a, b, c, d] = controls_;
    return mix(mix(mix(a, b, u), mix(b, c, u), v), mix(mix(b, c, u), mix(c, d, u), v), w);
  }
  Vec2 at(double t) const { return blossom(t, t, t); }

  double parameter_at(double distance) const {
    const auto* const next = std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, distance);
    const double share = *next > next[-1] ? (distance - next[-1]) / (*next - next[-1]) : 0;
    return (static_cast<double>(next - 1 - lengths_.begin()) + share) / steps;
  }

  std::array<Vec2, 4> controls_;
  std::array<double, steps + 1> lengths_{};
  bool is_line_ = false;
};

/// Calls `visit(curve)` for each curve, and `finish(closed)` after each outline.
void for_each_curve(const Path& path, const auto& visit, const auto& finish) {
  const Vec2* point = path.points().data();
  Vec2 start;
  for (const Path::Verb verb : path.verbs()) {
    switch (verb) {
      case Path::Verb::move:
        finish(false);
        start = *point++;
        break;
      case Path::Verb::line:
        visit(MeasuredCurve(point[-1], point[0]));
        ++point;
        break;
      case Path::Verb::cubic:
        visit(MeasuredCurve({point[-1], point[0], point[1], point[2]}));
        point += 3;
        break;
      case Path::Verb::close:
        visit(MeasuredCurve(point[-1], start));
        finish(true);
        break;
    }
  }
  finish(false);
}

class Dasher {
 public:
  Dasher(std::span<const double> pattern, double offset) : pattern_(pattern) {
    const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
    double into = std::fmod(offset, period) + (offset < 0 ? period : 0);
    while (into > 0 && into >= pattern[first_.step] && first_.step + 1 < pattern.size()) into -= pattern[first_.step++];
    first_.left = std::max(pattern[first_.step] - into, 0.0);
    // A dash without length still needs a direction for its caps.
    least_dash_ = period * 1e-6;
    now_ = first_;
  }

  void add(const MeasuredCurve& curve) {
    for (double done = 0; done < curve.length();) {
      const double stretch = std::min(now_.left, curve.length() - done);
      if (now_.is_dash()) curve.trace(done, done + std::max(stretch, least_dash_), dashes_.back());
      if (stretch < now_.left) {
        now_.left -= stretch;
        return;
      }
      done += stretch;
      if (now_.is_dash()) dashes_.emplace_back();
      now_.step = (now_.step + 1) % pattern_.size();
      now_.left = pattern_[now_.step];
    }
  }

  void finish_outline(bool closed) {
    // A dash that runs over the start of a closed outline has a join there.
    if (closed && first_.is_dash() && !dashes_.back().verbs().empty()) {
      if (dashes_.size() == 1) {
        dashes_.back().close();
      } else {
        dashes_.back().continue_with(std::exchange(dashes_.front(), {}));
      }
    }
    for (const Path& dash : dashes_) result.append(dash);
    dashes_.assign(1, {});
    now_ = first_;
  }

  Path result;

 private:
  struct Phase {
    std::size_t step = 0;
    double left = 0;

    bool is_dash() const { return step % 2 == 0; }
  };

  std::span<const double> pattern_;
  double least_dash_;
  Phase first_;
  Phase now_;
  /// Of the present outline. The last is under way.
  std::vector<Path> dashes_{1};
};

}  // namespace

Path dashed(const Path& path, std::span<const double> pattern, double offset) {
  Dasher dasher(pattern, offset);
  for_each_curve(
      path, [&](const MeasuredCurve& curve) { dasher.add(curve); },
      [&](bool closed) { dasher.finish_outline(closed); });
  return std::move(dasher.result);
}

double length_of(const Path& path) {
  double sum = 0;
  for_each_curve(path, [&](const MeasuredCurve& curve) { sum += curve.length(); }, [](bool /*closed*/) {});
  return sum;
}

}  // namespace wobble

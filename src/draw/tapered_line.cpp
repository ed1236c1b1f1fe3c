#include "draw/tapered_line.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/math.hpp"

namespace wobble {
namespace {

/// The straight edge from one disc to the next, on the left as one goes.
struct Flank {
  Disc from;
  Disc to;
  Vec2 axis;
  /// From the spokes that it touches, clockwise to the axis.
  Angle touch;

  static Flank between(const Disc& from, const Disc& to) {
    const double span = length(to.centre - from.centre);
    return {from, to, (to.centre - from.centre) / span, arc_cosine((from.radius - to.radius) / span)};
  }
  Flank opposite() const { return {to, from, -axis, Angle{180} - touch}; }
  Vec2 spoke() const { return unrotated(axis, direction(touch)); }
};

/// Continues a path that is at `centre + spoke` clockwise, in equal cubics of up to 45 degrees.
void add_arc(Path& path, Vec2 centre, Vec2 spoke, Angle angle) {
  const int cubics = static_cast<int>(std::ceil(angle.degrees / 45));
  const Vec2 step = direction(angle / cubics);
  const Vec2 quarter_step = direction(angle / (4 * cubics));
  const double handle = 4.0 / 3 * quarter_step.y / quarter_step.x;
  for (int i = 0; i < cubics; ++i) {
    const Vec2 next = rotated(spoke, step);
    path.cubic_to(centre + spoke + perpendicular(spoke) * handle, centre + next - perpendicular(next) * handle,
                  centre + next);
    spoke = next;
  }
}

/// Adds a flank, and the way round its last disc to where a spoke that is turned by `turn` meets the rim.
void add_flank(Path& path, const Flank& flank, Angle turn) {
  constexpr Angle straight{1e-6};
  const Vec2 spoke = flank.spoke();
  path.line_to(flank.from.centre + spoke * flank.from.radius).line_to(flank.to.centre + spoke * flank.to.radius);
  if (turn > straight) add_arc(path, flank.to.centre, spoke * flank.to.radius, turn);
  // Where flanks overlap, a detour through the centre keeps the winding from falling to 0.
  if (turn < -straight) path.line_to(flank.to.centre);
}

/// Adds one outline: along the flanks, round the end, and back along their opposites.
void add_loop(Path& path, std::vector<Flank>& flanks) {
  if (flanks.empty()) return;
  path.move_to(flanks.front().from.centre + flanks.front().spoke() * flanks.front().from.radius);
  for (int side = 0; side < 2; ++side) {
    for (std::size_t i = 1; i < flanks.size(); ++i) {
      const Flank& before = flanks[i - 1];
      add_flank(path, before, angle_of(unrotated(flanks[i].axis, before.axis)) + before.touch - flanks[i].touch);
    }
    add_flank(path, flanks.back(), flanks.back().touch * 2);
    std::ranges::reverse(flanks);
    for (Flank& flank : flanks) flank = flank.opposite();
  }
  path.close();
  flanks.clear();
}

}  // namespace

Path tapered_line(std::span<const Disc> discs) {
  Path path;
  std::vector<Flank> flanks;
  for (std::size_t i = 1; i < discs.size(); ++i) {
    const Disc& from = discs[i - 1];
    const Disc& to = discs[i];
    if (length(to.centre - from.centre) > std::abs(from.radius - to.radius)) {
      flanks.push_back(Flank::between(from, to));
      continue;
    }
    add_loop(path, flanks);
    const Disc& outer = from.radius > to.radius ? from : to;
    path.append(Path::circle(outer.centre, outer.radius));
  }
  add_loop(path, flanks);
  return path;
}

}  // namespace wobble

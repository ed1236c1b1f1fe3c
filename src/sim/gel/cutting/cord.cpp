#include "sim/gel/cutting/cord.hpp"

#include "base/math.hpp"
#include "sim/gel/cutting/cells.hpp"

namespace wobble::cutting {
namespace {

/// In cells from the first point. The cells that lie wholly in a stretch carry load, and its ends ride on them.
struct Stretch {
  double from = 0;
  double to = 0;

  bool bears() const { return std::floor(to) > std::ceil(from); }

  Anchor anchor(double place) const {
    const double cell = std::clamp(std::floor(place), std::ceil(from), std::floor(to) - 1);
    return {static_cast<CellIndex>(cell), {static_cast<float>(place - cell), 0, 0}};
  }
};

double along(const Anchor& anchor) { return anchor.cell + double{anchor.at[0]}; }

void add_run(Flesh& cord, Stretch stretch) {
  Skin& skin = cord.skin;
  std::vector<std::uint32_t>& run = skin.runs.emplace_back();
  const auto add = [&](double place) {
    run.push_back(appended(skin.vertices, stretch.anchor(place)));
    if (run.size() > 1) cord.hull.edges.push_back({run.back() - 1, run.back()});
  };
  // An end is in line with the cell that it rides on, so a point that is close to it adds nothing.
  constexpr double close = 0.25;
  add(stretch.from);
  for (auto point = static_cast<int>(stretch.from + close) + 1; point < stretch.to - close; ++point) add(point);
  add(stretch.to);
  for (auto cell = static_cast<CellIndex>(stretch.from); cell < stretch.to; ++cell) {
    const double length = std::min(stretch.to, cell + 1.0) - std::max<double>(stretch.from, cell);
    cord.filling.matter[cell] = std::min(cord.filling.matter[cell] + static_cast<float>(length), 1.0F);
    if (length == 1) cord.filling.fill[cell] = 1;
  }
}

std::shared_ptr<Flesh> cord_of(const Grid& grid, double radius, std::span<const Stretch> stretches) {
  auto cord = std::make_shared<Flesh>();
  cord->grid = grid;
  cord->filling.fill.resize(grid.size());
  cord->filling.matter.resize(grid.size());
  for (const Stretch& stretch : stretches) add_run(*cord, stretch);
  cord->hull.vertices = cord->skin.vertices;
  cord->hull.radius = radius;
  cord->pieces = count_pieces(grid, cord->filling.fill);
  return cord;
}

/// The gaps are in order, and each lies within one run. One that has no length is a break.
FleshPtr with_gaps(const Flesh& cord, std::span<const Stretch> gaps) {
  std::vector<Stretch> kept;
  std::vector<Crumb> crumbs;
  auto gap = gaps.begin();
  for (const std::vector<std::uint32_t>& run : cord.skin.runs) {
    const Stretch whole{along(cord.skin.vertices[run.front()]), along(cord.skin.vertices[run.back()])};
    const auto lose = [&](Stretch part) {
      if (part.to > part.from)
        crumbs.push_back({whole.anchor((part.from + part.to) / 2), static_cast<float>(part.to - part.from)});
    };
    const auto keep = [&](Stretch part) { part.bears() ? kept.push_back(part) : lose(part); };
    double from = whole.from;
    for (; gap != gaps.end() && gap->from < whole.to; ++gap) {
      keep({from, gap->from});
      lose(*gap);
      from = gap->to;
    }
    keep({from, whole.to});
  }
  const std::shared_ptr<Flesh> result = cord_of(cord.grid, cord.hull.radius, kept);
  result->crumbs = std::move(crumbs);
  return result;
}

}  // namespace

FleshPtr whole_cord(const Grid& grid, double radius) {
  return cord_of(grid, radius, std::array{Stretch{0, grid.counts[0] - 1.0}});
}

FleshPtr carved_cord(const Flesh& cord, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius) {
  std::vector<Stretch> gaps;
  for (const auto& [first, second] : cord.hull.edges) {
    const Anchor& from = cord.hull.vertices[first];
    const Anchor& to = cord.hull.vertices[second];
    const Vec2 start = blended(cord.grid.blend(from), place_of).xy() - centre;
    const Vec2 step = blended(cord.grid.blend(to), place_of).xy() - centre - start;
    // The shares of the step at which it is nearest to the centre, and from there to the circle.
    const double scale = std::max(dot(step, step), 1e-18);
    const double nearest = -dot(start, step) / scale;
    const double depth = square(radius) - square(length(start + step * nearest));
    if (!(depth > 0)) continue;
    const double half = std::sqrt(depth / scale);
    const Stretch gap{mix(along(from), along(to), saturate(nearest - half)),
                      mix(along(from), along(to), saturate(nearest + half))};
    if (gap.to > gap.from) gaps.push_back(gap);
  }
  return gaps.empty() ? nullptr : with_gaps(cord, gaps);
}

FleshPtr torn_cord(const Flesh& cord, std::span<const CellIndex> cells) {
  std::vector<Stretch> breaks;
  for (const CellIndex cell : cells) {
    // A float holds this share exactly, on either side of the break.
    const double place = cell + std::round(crack_share(cell, 0) * 256) / 256;
    if (cord.filling.fill[cell] > 0) breaks.push_back({place, place});
  }
  std::ranges::sort(breaks, {}, &Stretch::from);
  return with_gaps(cord, breaks);
}

}  // namespace wobble::cutting

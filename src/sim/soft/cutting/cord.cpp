#include "sim/soft/cutting/cord.hpp"

#include "base/math.hpp"
#include "sim/soft/cutting/cells.hpp"
#include "sim/soft/cutting/cracks.hpp"
#include "sim/soft/pieces.hpp"

namespace wobble::cutting {
namespace {

/// In cells from the first point. The cells that lie wholly in a stretch carry load, and its ends ride on them.
struct Interval {
  double from = 0;
  double to = 0;

  bool bears() const { return std::floor(to) > std::ceil(from); }

  Anchor anchor(double place) const {
    const double cell = std::clamp(std::floor(place), std::ceil(from), std::floor(to) - 1);
    return {static_cast<CellIndex>(cell), {static_cast<float>(place - cell), 0, 0}};
  }
};

double along(const Anchor& anchor) { return anchor.cell + double{anchor.at[0]}; }

void add_run(Topology& cord, Interval interval) {
  RenderMesh& render_mesh = cord.given_render_mesh;
  std::vector<std::uint32_t>& run = render_mesh.runs.emplace_back();
  const auto add = [&](double place) {
    run.push_back(appended(render_mesh.vertices, interval.anchor(place)));
    if (run.size() > 1) cord.collision_mesh.edges.push_back({run.back() - 1, run.back()});
  };
  // An end is in line with the cell that it rides on, so a point that is close to it adds nothing.
  constexpr double close = 0.25;
  add(interval.from);
  for (auto point = static_cast<int>(interval.from + close) + 1; point < interval.to - close; ++point) add(point);
  add(interval.to);
  for (auto cell = static_cast<CellIndex>(interval.from); cell < interval.to; ++cell) {
    const double length = std::min(interval.to, cell + 1.0) - std::max<double>(interval.from, cell);
    cord.filling.matter[cell] = std::min(cord.filling.matter[cell] + static_cast<float>(length), 1.0F);
    if (length == 1) cord.filling.fill[cell] = 1;
  }
}

std::shared_ptr<Topology> cord_of(const Grid& grid, double radius, std::span<const Interval> intervals) {
  auto cord = std::make_shared<Topology>();
  cord->grid = grid;
  cord->filling.fill.resize(grid.size());
  cord->filling.matter.resize(grid.size());
  for (const Interval& interval : intervals) add_run(*cord, interval);
  cord->collision_mesh.vertices = cord->render_mesh().vertices;
  cord->collision_mesh.radius = radius;
  cord->pieces = Pieces(grid, cord->filling.fill).count();
  return cord;
}

/// The gaps are in order, and each lies within one run. One that has no length is a break.
TopologyPtr with_gaps(const Topology& cord, std::span<const Interval> gaps) {
  std::vector<Interval> kept;
  std::vector<Crumb> crumbs;
  auto gap = gaps.begin();
  for (const std::vector<std::uint32_t>& run : cord.render_mesh().runs) {
    const Interval whole{along(cord.render_mesh().vertices[run.front()]),
                         along(cord.render_mesh().vertices[run.back()])};
    const auto lose = [&](Interval part) {
      if (part.to > part.from)
        crumbs.push_back({whole.anchor((part.from + part.to) / 2), static_cast<float>(part.to - part.from)});
    };
    const auto keep = [&](Interval part) { part.bears() ? kept.push_back(part) : lose(part); };
    double from = whole.from;
    for (; gap != gaps.end() && gap->from < whole.to; ++gap) {
      keep({from, gap->from});
      lose(*gap);
      from = gap->to;
    }
    keep({from, whole.to});
  }
  const std::shared_ptr<Topology> result = cord_of(cord.grid, cord.collision_mesh.radius, kept);
  result->changed = cord.grid.all();
  result->crumbs = std::move(crumbs);
  return result;
}

}  // namespace

TopologyPtr whole_cord(const Grid& grid, double radius) {
  return cord_of(grid, radius, std::array{Interval{0, grid.counts[0] - 1.0}});
}

TopologyPtr carved_cord(const Topology& cord, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius) {
  std::vector<Interval> gaps;
  for (const auto& [first, second] : cord.collision_mesh.edges) {
    const Anchor& from = cord.collision_mesh.vertices[first];
    const Anchor& to = cord.collision_mesh.vertices[second];
    const Vec2 start = blended(cord.grid.blend(from), place_of).xy() - centre;
    const Vec2 step = blended(cord.grid.blend(to), place_of).xy() - centre - start;
    // The shares of the step at which it is nearest to the centre, and from there to the circle.
    const double scale = std::max(dot(step, step), 1e-18);
    const double nearest = -dot(start, step) / scale;
    const double depth = square(radius) - square(length(start + step * nearest));
    if (!(depth > 0)) continue;
    const double half = std::sqrt(depth / scale);
    const Interval gap{mix(along(from), along(to), saturate(nearest - half)),
                       mix(along(from), along(to), saturate(nearest + half))};
    if (gap.to > gap.from) gaps.push_back(gap);
  }
  return gaps.empty() ? nullptr : with_gaps(cord, gaps);
}

TopologyPtr torn_cord(const Topology& cord, std::span<const CellIndex> cells) {
  std::vector<Interval> breaks;
  for (const CellIndex cell : cells) {
    // A float holds this share exactly, on either side of the break.
    const double place = cell + std::round(Cracks().share(cell, 0) * 256) / 256;
    if (cord.filling.fill[cell] > 0) breaks.push_back({place, place});
  }
  std::ranges::sort(breaks, {}, &Interval::from);
  return with_gaps(cord, breaks);
}

}  // namespace wobble::cutting

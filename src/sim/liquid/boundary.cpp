#include "sim/liquid/boundary.hpp"

#include <algorithm>

namespace wobble::physics::liquid {
namespace {

constexpr std::array<Vec2, 4> square_corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

/// Whether an edge may pass through a square round a point.
bool may_cross(const Segment& edge, Vec2 middle, double half) {
  const Vec2 apart = middle - (edge.from + edge.to) / 2;
  const Vec2 reach = (edge.to - edge.from) / 2;
  return std::abs(apart.x) <= half + std::abs(reach.x) && std::abs(apart.y) <= half + std::abs(reach.y) &&
         std::abs(edge.distance(middle)) <= half * (std::abs(edge.normal.x) + std::abs(edge.normal.y));
}

/// The shares of a square between four centres that go to each, measured at samples of which no two are in one row or
/// column. Samples inside a solid see only centres that are inside too.
Weights shares_of_square(Vec2 corner, const EdgeList& near, const Solids& solids) {
  constexpr int samples = 13;
  Weights shares{};
  for (int i = 0; i < samples; ++i) {
    const Vec2 place{(i + 0.5) / samples, ((5 * i + 2) % samples + 0.5) / samples};
    const Weights weights = in_sight(bilinear(static_cast<float>(place.x), static_cast<float>(place.y)),
                                     sight_from(corner + place, near, solids));
    for (std::size_t k = 0; k < 4; ++k) shares[k] += weights[k] / samples;
  }
  return shares;
}

/// The first edge, whichever way it faces, from each of a strip's cells in each of the four directions.
class StripCrossings {
 public:
  StripCrossings(const StripGrid& grid, Strip strip)
      : first_cell_(strip * StripGrid::width), first_(grid.centre(first_cell_)) {}

  void add(std::uint32_t index, const Segment& edge) {
    const Vec2 from = edge.from - first_;
    const Vec2 span = edge.to - edge.from;
    if ((edge.from.y > first_.y) != (edge.to.y > first_.y)) {
      const double along = -from.y / span.y;
      const double x = edge.from.x + span.x * along;
      const double left = std::floor(x);
      offer(left - first_.x, edge, {0, 0, 1, x - left, index, along});
      offer(left + 1 - first_.x, edge, {0, 0, -1, left + 1 - x, index, along});
    }
    for (Cell lane = 0; lane < StripGrid::width; ++lane) {
      const double x = first_.x + lane;
      if ((edge.from.x > x) == (edge.to.x > x)) continue;
      const double along = (x - edge.from.x) / span.x;
      const double y = edge.from.y + span.y * along;
      if (std::floor(y) == first_.y) offer(lane, edge, {0, 1, 1, y - first_.y, index, along});
      if (std::floor(y) == first_.y - 1) offer(lane, edge, {0, 1, -1, first_.y - y, index, along});
    }
  }

  void report(Boundary& boundary, std::vector<Wall>& walls) const {
    for (const auto& hit : hits_) {
      if (!hit) continue;
      if (hit->wall.sign > 0) boundary.open[hit->wall.axis][hit->wall.cell] = 0;
      if (hit->is_from_inside) {
        boundary.capacity[hit->wall.cell] = 0;
      } else {
        walls.push_back(hit->wall);
      }
    }
  }

 private:
  struct Hit {
    Wall wall;
    bool is_from_inside = false;

    /// Of two sides of a wall without thickness, the one that faces the cell comes first.
    double rank() const { return wall.distance + (is_from_inside ? 1e-6 : 0); }
  };

  void offer(double lane, const Segment& edge, Wall wall) {
    if (!(lane >= 0 && lane < StripGrid::width)) return;
    wall.cell = first_cell_ + static_cast<Cell>(lane);
    const Hit hit{wall, dot(edge.normal, wall.direction()) > 0};
    std::optional<Hit>& first = hits_[4 * static_cast<int>(lane) + 2 * wall.axis + (wall.sign > 0 ? 0 : 1)];
    if (!first || hit.rank() < first->rank()) first = hit;
  }

  Cell first_cell_;
  Vec2 first_;
  /// A cell's four lie together.
  std::array<std::optional<Hit>, std::size_t{4} * StripGrid::width> hits_;
};

/// Sets the sight of the particles in the square to the right of a centre and below it, and that square's shares.
void look_from_square(Vec2 corner, const EdgeList& near, const Solids& solids, std::span<Particle> particles,
                      Weights& shares) {
  thread_local EdgeList crossing;
  const Vec2 middle = corner + Vec2{0.5, 0.5};
  bool is_near = false;
  crossing.clear();
  for (const std::uint32_t index : near) {
    is_near = is_near || may_cross(solids.edges[index].now, middle, 1.5);
    if (may_cross(solids.edges[index].now, middle, 0.5)) crossing.push_back(index);
  }
  if (!crossing.empty()) shares = shares_of_square(corner, crossing, solids);
  for (Particle& particle : particles)
    particle.sight = is_near ? sight_from(particle.position.exact(), crossing, solids) : clear_sight;
}

}  // namespace

Sight sight_from(Vec2 point, const EdgeList& near, const Solids& solids) {
  const Vec2 corner{std::floor(point.x), std::floor(point.y)};
  unsigned sight = 0xf;
  for (const std::uint32_t index : near) {
    const Segment& edge = solids.edges[index].now;
    const bool is_in_front = edge.distance(point) > 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const Vec2 centre = corner + square_corners[i];
      if ((edge.distance(centre) > 0) != is_in_front && edge.straddles(point, centre)) sight &= ~(1U << i);
    }
  }
  return static_cast<Sight>(sight);
}

Boundary::Boundary(const Binning& bins, const Solids& solids, std::span<Particle> particles, Team& team)
    : open{bins.grid.field(), bins.grid.field()}, capacity(bins.grid.field()) {
  const StripGrid& grid = bins.grid;
  // By cell: those of the square to its right and below it.
  std::vector<Weights> shares(grid.cells(), {0.25F, 0.25F, 0.25F, 0.25F});

  walls = grid.collect<Wall>(team, [&](Strip strip, std::vector<Wall>& found) {
    thread_local EdgeList near;
    const Cell first = strip * StripGrid::width;
    const Vec3 origin = to_vec3(grid.centre(first));
    solids.find({origin - Vec3{1, 1}, origin + Vec3{StripGrid::width + 1, 2}}, near);
    for (Cell cell = first; cell < first + StripGrid::width; ++cell) {
      capacity[cell] = 1;
      for (const int axis : {0, 1}) open[axis][cell] = grid.is_linked(cell, axis) ? 1 : 0;
      if (!near.empty()) look_from_square(grid.centre(cell), near, solids, bins.in(cell, particles), shares[cell]);
    }
    if (near.empty()) return;

    StripCrossings crossings(grid, strip);
    for (const std::uint32_t index : near) crossings.add(index, solids.edges[index].now);
    crossings.report(*this, found);
  });

  grid.for_each_cell(team, [&](Cell cell) {
    const Cell above = grid.above(cell);
    const float sum = shares[cell][0] + shares[cell - 1][1] + shares[above][2] + shares[std::max(above, 1U) - 1][3];
    capacity[cell] *= std::max(sum, 0.2F);
  });
}

}  // namespace wobble::physics::liquid

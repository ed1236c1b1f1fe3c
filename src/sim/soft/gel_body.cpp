#include "sim/soft/gel_body.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/soft/gel_goal.hpp"
#include "sim/soft/surface_drag.hpp"

namespace wobble::physics {

GelBody::GelBody(GelDefinition definition, int dimensions)
    : definition_(std::move(definition)),
      flat_(dimensions == 2),
      lattice_(definition_.topology->grid, definition_.topology->filling, definition_.material, dimensions),
      surface_(definition_.topology) {
  lattice_.pin(definition_.pins);
}

void GelBody::set_type(BodyType type) {
  if (type == std::exchange(type_, type)) return;
  wake();
  is_new = type == BodyType::dynamic;
  if (type != BodyType::kinematic) return;
  std::vector<PointIndex> all(surface_.topology().grid.size());
  std::iota(all.begin(), all.end(), 0);
  std::erase_if(all, [&](PointIndex point) { return !lattice_.exists(point); });
  lattice_.pin(all);
}

void GelBody::place(const BodyState& state) {
  placed_ = Pose::of(state, flat_);
  lattice_.place(placed_, state.velocity, state.spin * (pi / 180));
  if (type_ != BodyType::disabled) wake();
}

void GelBody::steer(const BodyState& next) {
  const Pose aim = Pose::of(next, flat_);
  if (std::exchange(aim_, aim) != aim && !is_free()) wake();
}

void GelBody::nudge(Vec3 by, Vec3 velocity) {
  lattice_.shift(by);
  placed_.origin += by;
  for (PointIndex point = 0; velocity != Vec3{} && point < surface_.topology().grid.size(); ++point) {
    if (lattice_.inverse_mass(point) != 0) lattice_.add_velocity(point, velocity);
  }
  wake();
}

void GelBody::rescale(double scale, std::optional<Vec3> pivot) {
  if (scale == lattice_.scale()) return;
  const double growth = scale / lattice_.scale() - 1;
  const Vec3 own = is_free() ? lattice_.centre().position : aim_.value_or(placed_).origin;
  lattice_.rescale(surface_.topology(), definition_.material, scale, own);
  if (pivot && is_free()) lattice_.shift((own - *pivot) * growth);
  if (type_ != BodyType::disabled) wake();
}

void GelBody::set_goal(const Goal& goal) {
  if (!definition_.pins.empty() || goal == goal_ || (goal.strength == 0 && goal_.strength == 0)) return;
  goal_ = goal;
  if (type_ != BodyType::disabled) wake();
}

void GelBody::set_piece_filter(const PieceFilter& piece) {
  if (piece != std::exchange(piece_filter_, piece) && type_ != BodyType::disabled) wake();
}

void GelBody::admit_pieces(const Bounds& bounds) {
  if (!definition_.spread || (!is_new && open_walls_by_point_.empty())) return;
  std::map<PointIndex, Aabb> extents;
  for (std::size_t vertex = 0; vertex < surface_.positions().size(); ++vertex)
    extents[pieces()[surface_.blends()[vertex].points[0]]].include(surface_.positions()[vertex]);
  const Vec3 span = Mat3{absolute(placed_.x), absolute(placed_.y), absolute(placed_.z)} * definition_.spread->size();
  const std::uint32_t too_near = bounds.too_near_for(span * lattice_.scale());

  open_walls_by_point_.resize(pieces().size());
  for (PointIndex point = 0; point < pieces().size(); ++point) {
    const auto found = extents.find(pieces()[point]);
    std::uint32_t& open = open_walls_by_point_[point];
    if (is_new && found != extents.end()) open = bounds.behind(found->second.centre()) | too_near;
    open &= found != extents.end() ? bounds.behind(found->second.min) | bounds.behind(found->second.max) : 0;
  }
  if (std::ranges::max(open_walls_by_point_) == 0) open_walls_by_point_.clear();
}

/// Rounding keeps a lattice's velocities from ever reaching `still_speed`, so it goes by how far the surface has moved.
bool GelBody::review() {
  constexpr double noise = 0.1;
  const auto is_near = [](Vec3 now, Vec3 before) {
    return length(now - before) < still_speed * ticks_between_reviews * tick_seconds;
  };
  const bool still =
      surface_.fastest() < noise && std::ranges::equal(surface_.positions(), reviewed_positions_, is_near);
  reviewed_positions_.assign(surface_.positions().begin(), surface_.positions().end());
  still_reviews_ = still ? std::min(still_reviews_ + 1, reviews_before_sleep) : 0;
  return only_trembles() || still_reviews_ == reviews_before_sleep;
}

/// Where contacts outnumber the points, they never quite agree, and keep up a tremor that goes nowhere. So a gel is
/// also still if, for a longer time, each vertex has stayed in a small sphere and their mean has hardly drifted.
bool GelBody::only_trembles() {
  constexpr int reviews = 4 * reviews_before_sleep;
  constexpr double radius = 0.02;
  constexpr double drift = still_speed * reviews * ticks_between_reviews * tick_seconds;
  const std::span<const Vec3> positions = surface_.positions();
  bool stays = trembling_reviews_ > 0 && trembling_origins_.size() == positions.size();
  Vec3 sum;
  for (std::size_t i = 0; stays && i < positions.size(); ++i) {
    sum += positions[i] - trembling_origins_[i];
    stays = length(positions[i] - trembling_origins_[i]) < radius;
  }
  if (!stays || length(sum) > drift * static_cast<double>(positions.size())) {
    trembling_origins_.assign(positions.begin(), positions.end());
    trembling_reviews_ = 0;
  }
  trembling_reviews_ = std::min(trembling_reviews_, reviews) + 1;
  return trembling_reviews_ > reviews;
}

void GelBody::put_to_sleep() {
  awake_ = false;
  if (type_ == BodyType::disabled) return;
  lattice_.halt();
  surface_.follow(lattice_);
}

double GelBody::fastest_closing() const {
  double fastest = 0;
  for (const GelContactPair& pair : pairs) {
    for (const GelContactPoint& point : pair.points) fastest = std::max(fastest, point.closing);
  }
  return fastest;
}

Vec3 GelBody::rest_position(VertexIndex vertex) const {
  const Topology& topology = surface_.topology();
  return placed_.to_world(topology.grid.rest_position(topology.collision_mesh.vertices[vertex]) * lattice_.scale());
}

/// A string or a cloth that is pushed exactly along itself would stand like a board. A perturbation too small to see,
/// with no momentum in all, lets it buckle.
void GelBody::perturb() {
  constexpr double speed = 0.02;
  const Grid& grid = surface_.topology().grid;
  const Vec3 across = grid.rank() == 2 ? placed_.z : flat_ ? placed_.y : placed_.y * 0.8 + placed_.z * 0.6;
  Random random;
  for (PointIndex point = 0; point + 1 < grid.size(); ++point) {
    const double first = lattice_.inverse_mass(point);
    const double second = lattice_.inverse_mass(point + 1);
    if (first == 0 || second == 0) continue;
    const Vec3 impulse = across * (random.between(-speed, speed) / std::max(first, second));
    lattice_.add_velocity(point, impulse * first);
    lattice_.add_velocity(point + 1, impulse * -second);
  }
}

const std::vector<PointIndex>& GelBody::pieces() {
  if (pieces_.empty()) pieces_ = lattice_.pieces().by_point();
  return pieces_;
}

/// Lifts each piece's top and weighs its bottom down by as much, like a keel.
void GelBody::right_pieces(Vec3 gravity) {
  const Grid& grid = surface_.topology().grid;
  const Vec3 up = normalized(-gravity, Vec3{});
  const Vec3 own_up = placed_.vector_to_local(up);
  const auto each_free_point = [&](const auto& work) {
    for (PointIndex point = 0; point < grid.size(); ++point) {
      if (lattice_.inverse_mass(point) > 0) work(point, pieces()[point], dot(grid.rest_position(point), own_up));
    }
  };
  std::vector<double> masses(grid.size());
  std::vector<double> moments(grid.size());
  each_free_point([&](PointIndex point, PointIndex piece, double height) {
    masses[piece] += 1 / lattice_.inverse_mass(point);
    moments[piece] += height / lattice_.inverse_mass(point);
  });
  // For a piece as wide as it is tall, half of the moment of inertia is in the heights.
  const double gain = 2 * square(2 * pi * definition_.upright) * tick_seconds * (1 - goal_.strength);
  each_free_point([&](PointIndex point, PointIndex piece, double height) {
    lattice_.add_velocity(point, up * (gain * (height - moments[piece] / masses[piece])));
  });
}

void GelBody::begin_tick(Vec3 gravity) {
  if (is_new && surface_.thin()) perturb();
  if (type_ == BodyType::dynamic && definition_.upright > 0) right_pieces(gravity);
  if (type_ == BodyType::dynamic && goal_.strength > 0)
    pull_towards(goal_, surface_.topology().grid, pieces(), flat_, lattice_);
  if (aim_) lattice_.steer(*aim_);
  surface_.follow(lattice_);
}

void GelBody::feel(double time, Vec3 gravity, std::span<const Zone> zones, EventStream& stream) {
  const Lattice::Wetting wetting = lattice_.feel(gravity * (1 - goal_.strength), zones, filter().written());
  drag_surface(surface_, lattice_, zones, filter().written(), flat_);
  const std::span<const Vec3> vertices = surface_.positions();
  if (wetting.share == 0) return wet_.assign(vertices.size(), 0);

  const Zone& water = *std::ranges::find(zones, wetting.water, &Zone::owner);
  std::vector<std::uint8_t> wet(vertices.size());
  std::ranges::transform(vertices, wet.begin(), [&](Vec3 vertex) { return water.area.contains(vertex) ? 1 : 0; });
  const std::vector<std::uint8_t> was_wet = std::exchange(wet_, std::move(wet));
  // What has only just appeared or broken off may have been in the water all along.
  if (!was_wet.empty() && was_wet != wet_) report_splashes(time + tick_seconds / 2, water, was_wet, stream);
}

/// A vertex splashes if it enters the water far from all that was wet of its piece, so the end of a deck does too.
void GelBody::report_splashes(double time, const Zone& water, std::span<const std::uint8_t> was_wet,
                              EventStream& stream) {
  constexpr double pause = 0.25;
  const double far = 6 * surface_.spacing();
  const std::span<const Vec3> vertices = surface_.positions();
  const auto piece_of = [&](std::size_t vertex) { return pieces()[surface_.blends()[vertex].points[0]]; };
  std::erase_if(last_splashes_, [&](const auto& last) { return last.second < time - pause; });
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    if (wet_[vertex] == 0 || was_wet[vertex] != 0 || last_splashes_.contains(piece_of(vertex))) continue;
    Aabb whole;
    Aabb nearby;
    double nearest_wet = Aabb::endless;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (piece_of(i) != piece_of(vertex)) continue;
      const double distance = length(vertices[i] - vertices[vertex]);
      whole.include(vertices[i]);
      if (distance < far) nearby.include(vertices[i]);
      if (was_wet[i] != 0) nearest_wet = std::min(nearest_wet, distance);
    }
    if (nearest_wet < far) continue;
    const Aabb& extent = std::isinf(nearest_wet) && is_free() ? whole : nearby;
    stream.report_entry({definition_.owner}, water.owner, time,
                        {extent.centre().x, vertices[vertex].y, extent.centre().z},
                        length(surface_.velocities()[vertex]), extent.size().x / 2);
    last_splashes_[piece_of(vertex)] = time;
  }
}

void GelBody::end_tick(double time, std::vector<Event>& events) {
  if (type_ != BodyType::dynamic || std::isinf(definition_.material.strength)) return;
  const std::vector<CellIndex> cells = lattice_.overstrained();
  if (cells.empty()) return;

  const int pieces_before = surface_.topology().pieces;
  const Blend middle = surface_.topology().grid.blend({cells.front(), {0.5F, 0.5F, 0.5F}});
  const Vec3 position = blended(middle, [&](PointIndex point) { return lattice_.position(point); });
  std::vector<Vec3> stretches(cells.size());
  std::ranges::transform(cells, stretches.begin(), [&](CellIndex cell) { return lattice_.stretch_direction(cell); });
  set_topology(torn(surface_.topology(), cells, stretches));

  // A running crack tears a cell on every tick, which is one sound until something breaks off.
  constexpr double pause = 0.05;
  if (time < last_tear_ + pause && surface_.topology().pieces <= pieces_before) return;
  events.push_back({Event::Type::tear, time, {definition_.owner, ObjectId::none}, position, lattice_.recoil_speed()});
  last_tear_ = time;
}

void GelBody::carve(const Blast& blast, const GridBox& near, std::vector<Rubble>& rubble) {
  const auto place_of = [&](PointIndex point) { return lattice_.position(point); };
  TopologyPtr rest = carved(surface_.topology(), place_of, blast.centre.xy(), blast.radius, near);
  if (!rest) return;
  for (const Crumb& crumb : rest->crumbs) {
    rubble.push_back({definition_.owner, blended(rest->grid.blend(crumb.place), place_of).xy(),
                      crumb.amount * square(rest->grid.spacing)});
  }
  set_topology(std::move(rest));
}

void GelBody::set_topology(TopologyPtr topology) {
  lattice_.refill(topology->filling, topology->changed);
  history_.add_all(std::span(topology->filling.matter)).add_all(std::span(topology->collision_mesh.vertices));
  pieces_.clear();
  wet_.clear();
  wake();
  definition_.topology = topology;
  surface_.set_topology(std::move(topology), lattice_);
}

GelState GelBody::state() const {
  GelState state{.topology = definition_.topology, .scale = lattice_.scale()};
  lattice_.measure(state);
  state.hidden = Hash(history_).add(state.hidden, open_walls).value();
  for (const Blend& blend : surface_.blends())
    state.bounds.include(blended(blend, [&](PointIndex point) { return state.points[point]; }));
  if (state.bounds.empty()) state.bounds.include(state.position);
  return state;
}

}  // namespace wobble::physics

#include "sim/soft/gel_body.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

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
}

Vec3 GelBody::rest_position(VertexIndex vertex) const {
  return placed_.to_world(surface_.topology().grid.rest_position(surface_.topology().collision_mesh.vertices[vertex]));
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
  if (pieces_.empty()) pieces_ = lattice_.pieces();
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
  const double gain = 2 * square(2 * pi * definition_.upright) * tick_seconds;
  each_free_point([&](PointIndex point, PointIndex piece, double height) {
    lattice_.add_velocity(point, up * (gain * (height - moments[piece] / masses[piece])));
  });
}

void GelBody::begin_tick(Vec3 gravity) {
  if (is_new && surface_.thin()) perturb();
  if (type_ == BodyType::dynamic && definition_.upright > 0) right_pieces(gravity);
  if (aim_) lattice_.steer(*aim_);
  surface_.follow(lattice_);
}

void GelBody::feel(double time, Vec3 gravity, std::span<const Zone> zones, EventStream& stream) {
  const Lattice::Wetting wetting = lattice_.feel(gravity, zones, definition_.owner);
  std::vector<WetPiece> wet;
  if (wetting.share > 0) wet = wet_pieces_in(*std::ranges::find(zones, wetting.water, &Zone::owner));
  for (const WetPiece& piece : wet) {
    // What has only just appeared or broken off may have been in the water all along.
    const bool was_dry = wet_pieces_ && std::ranges::find(*wet_pieces_, piece.piece) == wet_pieces_->end();
    if (!was_dry) continue;
    const Vec3 middle = piece.extent.centre();
    stream.report_entry(definition_.owner, wetting.water, time + tick_seconds / 2, {middle.x, piece.level, middle.z},
                        length(piece.velocity), piece.extent.size().x / 2);
  }
  wet_pieces_.emplace();
  for (const WetPiece& piece : wet) wet_pieces_->push_back(piece.piece);
}

std::vector<GelBody::WetPiece> GelBody::wet_pieces_in(const Zone& water) {
  std::vector<WetPiece> wet;
  const auto piece_of = [&](std::size_t vertex) { return pieces()[surface_.blends()[vertex].points[0]]; };
  const std::span<const Vec3> vertices = surface_.positions();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (water.area.contains(vertices[i]) && std::ranges::find(wet, piece_of(i), &WetPiece::piece) == wet.end())
      wet.push_back({piece_of(i), vertices[i].y, surface_.velocities()[i]});
  }
  for (WetPiece& piece : wet) {
    if (!wet_pieces_ || std::ranges::find(*wet_pieces_, piece.piece) != wet_pieces_->end()) continue;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (piece_of(i) == piece.piece) piece.extent.include(vertices[i]);
    }
  }
  return wet;
}

void GelBody::end_tick(double time, std::vector<Event>& events) {
  if (type_ != BodyType::dynamic || std::isinf(definition_.material.strength)) return;
  const std::vector<CellIndex> cells = lattice_.overstrained();
  if (cells.empty()) return;

  const int pieces_before = surface_.topology().pieces;
  const Blend middle = surface_.topology().grid.blend({cells.front(), {0.5F, 0.5F, 0.5F}});
  const Vec3 position = blended(middle, [&](PointIndex point) { return lattice_.position(point); });
  set_topology(torn(surface_.topology(), cells));

  // A running crack tears a cell on every tick, which is one sound until something breaks off.
  constexpr double pause = 0.05;
  if (time < last_tear_ + pause && surface_.topology().pieces <= pieces_before) return;
  events.push_back({Event::Type::tear, time, {definition_.owner, ObjectId::none}, position, lattice_.recoil_speed()});
  last_tear_ = time;
}

void GelBody::carve(Vec2 centre, double radius) {
  TopologyPtr rest =
      carved(surface_.topology(), [&](PointIndex point) { return lattice_.position(point); }, centre, radius);
  if (rest) set_topology(std::move(rest));
}

void GelBody::set_topology(TopologyPtr topology) {
  lattice_.refill(topology->filling);
  history_.add_all(std::span(topology->filling.matter)).add_all(std::span(topology->collision_mesh.vertices));
  pieces_.clear();
  wet_pieces_.reset();
  definition_.topology = topology;
  surface_ = Surface(std::move(topology));
  surface_.follow(lattice_);
}

GelState GelBody::state() const {
  GelState state{.topology = definition_.topology};
  lattice_.measure(state);
  state.hidden = Hash(history_).add(state.hidden, open_walls).value();
  for (const Blend& blend : surface_.blends())
    state.bounds.include(blended(blend, [&](PointIndex point) { return state.points[point]; }));
  if (state.bounds.empty()) state.bounds.include(state.position);
  return state;
}

}  // namespace wobble::physics

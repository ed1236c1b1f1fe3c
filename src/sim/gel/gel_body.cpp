#include "sim/gel/gel_body.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

namespace wobble::physics {

GelBody::GelBody(GelDefinition definition, int dimensions)
    : definition_(std::move(definition)),
      flat_(dimensions == 2),
      lattice_(definition_.flesh->grid, definition_.flesh->filling, definition_.material, dimensions),
      surface_(definition_.flesh) {
  lattice_.pin(definition_.pins);
}

void GelBody::set_role(Role role) {
  if (role == std::exchange(role_, role)) return;
  is_new = role == Role::free;
  if (role != Role::driven) return;
  std::vector<PointIndex> all(surface_.flesh().grid.size());
  std::iota(all.begin(), all.end(), 0);
  std::erase_if(all, [&](PointIndex point) { return !lattice_.exists(point); });
  lattice_.pin(all);
}

void GelBody::place(const BodyState& state) {
  placed_ = Pose::of(state, flat_);
  lattice_.place(placed_, state.velocity, state.spin * (pi / 180));
}

Vec3 GelBody::written(VertexIndex vertex) const {
  return placed_.to_world(surface_.flesh().grid.written(surface_.flesh().hull.vertices[vertex]));
}

/// A string or a cloth that is pushed exactly along itself would stand like a board. A stir too small to see, with no
/// momentum in all, lets it buckle.
void GelBody::ruffle() {
  constexpr double speed = 0.02;
  const Grid& grid = surface_.flesh().grid;
  const Vec3 across = grid.rank() == 2 ? placed_.z : flat_ ? placed_.y : placed_.y * 0.8 + placed_.z * 0.6;
  Random random;
  for (PointIndex point = 0; point + 1 < grid.size(); ++point) {
    const double first = lattice_.inverse_mass(point);
    const double second = lattice_.inverse_mass(point + 1);
    if (first == 0 || second == 0) continue;
    const Vec3 impulse = across * (random.between(-speed, speed) / std::max(first, second));
    lattice_.kick(point, impulse * first);
    lattice_.kick(point + 1, impulse * -second);
  }
}

const std::vector<PointIndex>& GelBody::pieces() {
  if (pieces_.empty()) pieces_ = lattice_.pieces();
  return pieces_;
}

/// Lifts each piece's top and weighs its bottom down by as much, like a keel.
void GelBody::right_pieces(Vec3 gravity) {
  const Grid& grid = surface_.flesh().grid;
  const Vec3 up = normalized(-gravity, Vec3{});
  const Vec3 own_up = placed_.vector_to_local(up);
  const auto each_free_point = [&](const auto& work) {
    for (PointIndex point = 0; point < grid.size(); ++point) {
      if (lattice_.inverse_mass(point) > 0) work(point, pieces()[point], dot(grid.written(point), own_up));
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
    lattice_.kick(point, up * (gain * (height - moments[piece] / masses[piece])));
  });
}

void GelBody::begin_tick(double time, Vec3 gravity, std::span<const Zone> zones, std::vector<Splash>& splashes) {
  if (is_new && surface_.thin()) ruffle();
  if (role_ == Role::free && definition_.upright > 0) right_pieces(gravity);
  if (aim_) lattice_.steer(*aim_);
  surface_.follow(lattice_);
  if (role_ != Role::free) return;

  const Lattice::Wetting wetting = lattice_.feel(gravity, zones, definition_.owner);
  std::vector<Dip> dips;
  if (wetting.share > 0) dips = dips_in(*std::ranges::find(zones, wetting.water, &Zone::owner));
  for (const Dip& dip : dips) {
    // What has only just appeared or broken off may have been in the water all along.
    const bool was_dry = wet_pieces_ && std::ranges::find(*wet_pieces_, dip.piece) == wet_pieces_->end();
    if (!was_dry || length(dip.velocity) <= slowest_splash) continue;
    const auto [one, other] = std::minmax(definition_.owner, wetting.water);
    const Vec3 middle = dip.extent.centre();
    splashes.push_back({{Event::Type::splash,
                         time + tick_seconds / 2,
                         {one, other},
                         {middle.x, dip.level, middle.z},
                         length(dip.velocity)},
                        dip.extent.size().x / 2});
  }
  wet_pieces_.emplace();
  for (const Dip& dip : dips) wet_pieces_->push_back(dip.piece);
}

std::vector<GelBody::Dip> GelBody::dips_in(const Zone& water) {
  std::vector<Dip> dips;
  const auto piece_of = [&](std::size_t vertex) { return pieces()[surface_.blends()[vertex].points[0]]; };
  const std::span<const Vec3> vertices = surface_.positions();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (water.area.contains(vertices[i]) && std::ranges::find(dips, piece_of(i), &Dip::piece) == dips.end())
      dips.push_back({piece_of(i), vertices[i].y, surface_.velocities()[i]});
  }
  for (Dip& dip : dips) {
    if (!wet_pieces_ || std::ranges::find(*wet_pieces_, dip.piece) != wet_pieces_->end()) continue;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (piece_of(i) == dip.piece) dip.extent.include(vertices[i]);
    }
  }
  return dips;
}

void GelBody::end_tick(double time, std::vector<Event>& events) {
  if (role_ != Role::free || std::isinf(definition_.material.strength)) return;
  const std::vector<CellIndex> cells = lattice_.overstrained();
  if (cells.empty()) return;

  const int pieces_before = surface_.flesh().pieces;
  const Blend middle = surface_.flesh().grid.blend({cells.front(), {0.5F, 0.5F, 0.5F}});
  const Vec3 position = blended(middle, [&](PointIndex point) { return lattice_.position(point); });
  become(torn(surface_.flesh(), cells));

  // A running crack tears a cell on every tick, which is one sound until something breaks off.
  constexpr double pause = 0.05;
  if (time < last_tear_ + pause && surface_.flesh().pieces <= pieces_before) return;
  events.push_back({Event::Type::tear, time, {definition_.owner, ObjectId::none}, position, lattice_.recoil_speed()});
  last_tear_ = time;
}

void GelBody::carve(Vec2 centre, double radius) {
  FleshPtr rest = carved(surface_.flesh(), [&](PointIndex point) { return lattice_.position(point); }, centre, radius);
  if (rest) become(std::move(rest));
}

void GelBody::become(FleshPtr flesh) {
  lattice_.refill(flesh->filling);
  history_.add_all(std::span(flesh->filling.matter)).add_all(std::span(flesh->hull.vertices));
  pieces_.clear();
  wet_pieces_.reset();
  definition_.flesh = flesh;
  surface_ = Surface(std::move(flesh));
  surface_.follow(lattice_);
}

GelState GelBody::state() const {
  GelState state{.flesh = definition_.flesh};
  lattice_.measure(state);
  state.hidden = Hash(history_).add(state.hidden, outside).value();
  for (const Blend& blend : surface_.blends())
    state.bounds.include(blended(blend, [&](PointIndex point) { return state.points[point]; }));
  if (state.bounds.empty()) state.bounds.include(state.position);
  return state;
}

}  // namespace wobble::physics

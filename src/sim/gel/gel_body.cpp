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

Pose GelBody::pose_of(const BodyState& state) const {
  return flat_ ? Pose::turned(state.position, state.angle) : Pose::turned(state.position, state.orientation);
}

void GelBody::place(const BodyState& state) {
  placed_ = pose_of(state);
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

void GelBody::begin_tick(double time, Vec3 gravity, std::span<const Zone> zones, std::vector<Splash>& splashes) {
  if (is_new && surface_.thin()) ruffle();
  if (aim_) lattice_.steer(*aim_);
  surface_.follow(lattice_);
  if (role_ != Role::free) return;

  const Lattice::Wetting wetting = lattice_.feel(gravity, zones, definition_.owner);
  if (std::exchange(wet_, wetting.share > 0) || !wet_) return;
  const double speed = length(lattice_.centre().velocity);
  const std::span<const Vec3> vertices = surface_.positions();
  if (speed <= slowest_splash || vertices.empty()) return;
  const auto depth = [&](Vec3 vertex) { return flat_ ? vertex.y : -vertex.y; };
  Vec3 entry = surface_.bounds().centre();
  entry.y = std::ranges::max(vertices, {}, depth).y;
  const auto [one, other] = std::minmax(definition_.owner, wetting.water);
  splashes.push_back(
      {{Event::Type::splash, time + tick_seconds / 2, {one, other}, entry, speed}, surface_.bounds().size().x / 2});
}

void GelBody::end_tick(double time, std::vector<Event>& events) {
  if (role_ != Role::free || std::isinf(definition_.material.strength)) return;
  const std::vector<CellIndex> cells = lattice_.overstrained();
  if (cells.empty()) return;

  // A running crack tears a cell on every tick, which is one sound.
  constexpr double pause = 0.05;
  if (time >= last_tear_ + pause) {
    const Grid& grid = surface_.flesh().grid;
    const Blend middle = grid.blend({cells.front(), {0.5F, 0.5F, 0.5F}});
    const Vec3 position = blended(middle, [&](PointIndex point) { return lattice_.position(point); });
    const Vec3 velocity = blended(middle, [&](PointIndex point) { return lattice_.velocity(point); });
    events.push_back({Event::Type::tear, time, {definition_.owner, ObjectId::none}, position, length(velocity)});
    last_tear_ = time;
  }
  become(torn(surface_.flesh(), cells));
}

void GelBody::carve(Vec2 centre, double radius) {
  FleshPtr rest = carved(surface_.flesh(), [&](PointIndex point) { return lattice_.position(point); }, centre, radius);
  if (rest) become(std::move(rest));
}

void GelBody::become(FleshPtr flesh) {
  lattice_.refill(flesh->filling);
  definition_.flesh = flesh;
  surface_ = Surface(std::move(flesh));
  surface_.follow(lattice_);
}

GelState GelBody::state() const {
  GelState state{.flesh = definition_.flesh};
  lattice_.measure(state);
  for (const Blend& blend : surface_.blends())
    state.bounds.include(blended(blend, [&](PointIndex point) { return state.points[point]; }));
  if (state.bounds.empty()) state.bounds.include(state.position);
  return state;
}

}  // namespace wobble::physics

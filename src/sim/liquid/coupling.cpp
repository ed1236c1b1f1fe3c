#include "sim/liquid/coupling.hpp"

#include <algorithm>

namespace wobble::physics::liquid {

Coupling::Coupling(const SolidSources& sources, const Units& units, const Solids& solids, const Flow& flow,
                   std::span<const FreedomMemory> memories)
    : wet_counts(solids.list.size()),
      added_masses(solids.list.size()),
      sources_(sources),
      units_(units),
      solids_(solids),
      gravity_(length(flow.gravity)),
      memories_(memories),
      places_(solids.list.size()) {
  for (const Wall& wall : flow.boundary.walls) {
    if (!flow.is_liquid(wall.cell)) continue;
    wet_walls.push_back(wall);
    const std::uint32_t solid = solids.edges[wall.edge].solid;
    ++wet_counts[solid];
    // Half a cell on average, for one axis of the two.
    added_masses[solid] += flow.density[wall.cell] / 4;
  }
  for (const Wall& wall : wet_walls) {
    const double pressure = flow.density[wall.cell] * wall.distance * dot(flow.gravity, wall.direction());
    for (const auto [freedom, weight] : terms_at(wall.edge, wall.along, wall.direction(), Stress::pressure))
      freedoms[freedom].weight_impulse += weight * pressure;
  }
}

std::span<const Coupling::Term> Coupling::terms_at(std::uint32_t edge, double along, Vec2 direction, Stress stress) {
  terms_.clear();
  const Solid& solid = solids_.list[solids_.edges[edge].solid];
  if (!solid.is_dynamic && solid.speed == 0) return {};
  if (std::holds_alternative<BodyId>(solid.id)) {
    add_body_terms(solids_.edges[edge], along, direction, stress);
  } else {
    add_gel_terms(solids_.edges[edge], along, direction);
  }
  return terms_;
}

void Coupling::add_body_terms(const Edge& edge, double along, Vec2 direction, Stress stress) {
  const Bodies& bodies = sources_.rigid.bodies;
  const Body& body = bodies[std::get<BodyId>(solids_.list[edge.solid].id)];
  const MotionState& motion = bodies.motions[body.slot];
  const double inverse_mass = body.is_dynamic() ? 1 / (body.mass / units_.mass() + added_masses[edge.solid]) : 0;
  add_term(edge.solid, 0, direction.x, inverse_mass, motion.twist.velocity.x / units_.speed(), gravity_);
  add_term(edge.solid, 1, direction.y, inverse_mass, motion.twist.velocity.y / units_.speed(), gravity_);
  if (body.is_ball && stress == Stress::pressure) return;
  const Vec2 arm = mix(edge.now.from, edge.now.to, along) - units_.to_grid(motion.position.xy());
  const double gyration = std::max(body.shape.gyration / square(units_.cell), 1e-6);
  add_term(edge.solid, 2, cross(arm, direction), body.inverse_inertia > 0 ? inverse_mass / gyration : 0,
           motion.twist.spin.z * units_.seconds(), gravity_ / std::sqrt(gyration));
}

void Coupling::add_gel_terms(const Edge& edge, double along, Vec2 direction) {
  const GelBody& gel = sources_.gels.list[index_of(std::get<GelId>(solids_.list[edge.solid].id))];
  const Topology& topology = gel.surface().topology();
  // Within a step a point takes along those that sound reaches behind it. Taken as lighter than that, a stiff wall
  // seems to yield to the pressure, and flutters.
  const double points_behind = gel.lattice().mass() * gel.lattice().inner_inverse_mass() /
                               static_cast<double>(topology.collision_mesh.vertices.size());
  const double taken_along = std::max(std::min(gel.lattice().wave_rate() * units_.seconds(), points_behind), 1.0);
  for (const int end : {0, 1}) {
    const Blend blend = topology.grid.blend(topology.collision_mesh.vertices[edge.vertices[end]]);
    for (int i = 0; i < blend.count; ++i) {
      const PointIndex point = blend.points[i];
      const Vec2 weight = direction * (blend.weights[i] * (end == 0 ? 1 - along : along));
      const double inverse_mass = gel.lattice().inverse_mass(point) * units_.mass() / taken_along;
      const Vec3 velocity = gel.lattice().velocity(point) / units_.speed();
      add_term(edge.solid, 2 * point, weight.x, inverse_mass, velocity.x, gravity_);
      add_term(edge.solid, 2 * point + 1, weight.y, inverse_mass, velocity.y, gravity_);
    }
  }
}

void Coupling::add_term(std::uint32_t solid, std::uint32_t number, double weight, double inverse_mass, double velocity,
                        double gravity) {
  if (weight == 0) return;
  std::vector<std::uint32_t>& places = places_[solid];
  if (number >= places.size()) places.resize(number + 1);
  if (places[number] == 0) {
    FreedomMemory memory{{solids_.list[solid].id, number}};
    const auto known = std::ranges::lower_bound(memories_, memory.id, {}, &FreedomMemory::id);
    if (inverse_mass > 0 && known != memories_.end() && known->id == memory.id) {
      // What holds it can push back as hard as it was pushed. Anything more was a hit, which will not come again.
      memory = *known;
      const double most = 1.5 * (std::abs(memory.push) + std::abs(memory.correction) * inverse_mass + gravity);
      memory.drift = mix(memory.drift, std::clamp(velocity - memory.expected_velocity, -most, most), 0.5);
    }
    freedoms.push_back({memory, inverse_mass, velocity});
    places[number] = static_cast<std::uint32_t>(freedoms.size());
  }
  terms_.push_back({places[number] - 1, weight});
}

/// The walls of cells make a body's width a whole number of cells, so it would float tilted. The pressure on its true
/// outline puts that right, but is not part of the solve, and so comes in slowly enough to be stable.
std::vector<std::pair<FreedomMemory, double>> Coupling::conclude() const {
  std::vector<std::pair<FreedomMemory, double>> impulses;
  for (const Freedom& freedom : freedoms) {
    if (freedom.inverse_mass == 0) continue;
    FreedomMemory memory = freedom.memory;
    const double at_walls = freedom.pressure_impulse + freedom.weight_impulse;
    const double solved = at_walls + freedom.viscous_impulse;
    memory.correction = mix(memory.correction, freedom.surface_impulse - at_walls, 0.15);
    memory.push = solved * freedom.inverse_mass;
    memory.expected_velocity = freedom.velocity + memory.push;
    impulses.emplace_back(memory, solved + memory.correction);
  }
  std::ranges::sort(impulses, {}, [](const auto& impulse) { return impulse.first.id; });
  return impulses;
}

}  // namespace wobble::physics::liquid

#include "sim/liquid/liquids.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "sim/liquid/projection.hpp"
#include "sim/liquid/separation.hpp"
#include "sim/liquid/sweep.hpp"
#include "sim/liquid/viscosity.hpp"

namespace wobble::physics {

using namespace liquid;

namespace {

constexpr std::size_t particles_for_a_thread = 4000;

Aabb box_round(std::span<const Particle> particles) {
  Float2 low = particles.front().position;
  Float2 high = low;
  float longest = 0;
  for (const Particle& particle : particles) {
    low = {std::min(low.x, particle.position.x), std::min(low.y, particle.position.y)};
    high = {std::max(high.x, particle.position.x), std::max(high.y, particle.position.y)};
    longest = std::max(longest, std::abs(particle.move.x) + std::abs(particle.move.y));
  }
  return Aabb{to_vec3(low.exact()), to_vec3(high.exact())}.grown(longest);
}

bool is_lost(const Particle& particle) {
  return !(std::abs(particle.position.x) < farthest_cell && std::abs(particle.position.y) < farthest_cell);
}

Float2 particle_velocity(Vec2 velocity) { return Float2::of(limited(to_vec3(velocity), fastest_particle).xy()); }

}  // namespace

LiquidId Liquids::add(const LiquidDefinition& definition) {
  const double cell = empty() ? 2 * definition.spacing : std::min(units_.cell, 2 * definition.spacing);
  WOBBLE_ASSERT(particles_.empty() || cell == units_.cell);
  if (filters_.size() == most_liquids) throw InputError("a scene holds at most 256 liquids; let each cover more");
  units_.cell = cell;
  filters_.push_back(definition.filter);
  materials_.emplace_back();
  return static_cast<LiquidId>(filters_.size() - 1);
}

std::vector<Material> Liquids::materials_in_units() const {
  std::vector<Material> materials;
  for (const auto& [density, viscosity, tension] : materials_) {
    // In px³/s² and px²/s. Water's viscosity stands for eddies that are smaller than a cell, and tension brings
    // enough to still the ripples of that size.
    const double kinematic_tension = 6e5 * tension;
    const double kinematic_viscosity =
        30 + 1e5 * viscosity * viscosity * (0.4 + 0.6 * viscosity) + 0.4 * tension * std::sqrt(6e5 * units_.cell);
    constexpr double stable_tension = 0.12;
    const double seconds = units_.seconds();
    materials.push_back(
        {.density = static_cast<float>(density),
         .viscosity = static_cast<float>(density * kinematic_viscosity * seconds / square(units_.cell)),
         .tension = static_cast<float>(
             density * std::min(kinematic_tension * square(seconds / units_.cell) / units_.cell, stable_tension)),
         .friction = static_cast<float>(0.1 + 4 * viscosity),
         .smoothing = static_cast<float>(std::min((6 + 400 * viscosity + 40 * tension) * seconds, 1.0))});
  }
  return materials;
}

void Liquids::pour(LiquidId id, std::span<const Drop> drops) {
  if (particles_.size() + drops.size() > most_drops) throw too_much_liquid(filters_[index_of(id)].object);
  if (particles_.empty()) age_ = units_.ticks();
  const double share_left = 1 - 1.0 * age_ / units_.ticks();
  for (const auto& [position, velocity] : drops) {
    const Float2 own = particle_velocity(velocity / units_.speed());
    const Particle particle{Float2::of(limited(to_vec3(units_.to_grid(position)), 2 * farthest_cell).xy()),
                            Float2::of(own.exact() * share_left), own, static_cast<std::uint32_t>(particles_.size()),
                            id};
    if (!is_lost(particle)) particles_.push_back(particle);
  }
}

void Liquids::fill_pending(RigidWorld& rigid, const Bounds& bounds, const Gels& gels) {
  for (auto& [id, drops] : std::exchange(pending_, {})) {
    if (drops.empty()) continue;
    Aabb box;
    for (const Drop& drop : drops) box.include(to_vec3(units_.to_grid(drop.position)));
    rigid.broad_phase();
    const Solids solids({rigid.state(), bounds, gels}, units_, box, filters_, {});
    // What is written above the bounds may fall in.
    const std::uint32_t open_walls = bounds.behind(units_.to_world(box).centre());
    std::erase_if(drops, [&](const Drop& drop) {
      return solids.contain(units_.to_grid(drop.position)) ||
             (bounds.behind(to_vec3(drop.position)) & ~open_walls) != 0;
    });
    pour(id, drops);
  }
}

void Liquids::drain(LiquidId id) {
  std::erase_if(pending_, [&](const auto& waiting) { return waiting.first == id; });
  remove_if([&](const Particle& particle) { return particle.liquid == id; });
}

void Liquids::remove_if(FunctionRef<bool(const Particle&)> is_gone) {
  std::vector<std::uint32_t> serials(particles_.size() + 1);
  if (std::erase_if(particles_, is_gone) == 0) return;
  ++removals_;
  for (const Particle& particle : particles_) serials[particle.serial] = 1;
  std::exclusive_scan(serials.begin(), serials.end(), serials.begin(), 0U);
  for (Particle& particle : particles_) particle.serial = serials[particle.serial];
  stepped_ = serials[stepped_];
}

void Liquids::blast(const Blast& blast, double time) {
  if (particles_.empty()) return;
  for (Particle& particle : particles_) {
    const Vec3 push = blast.push_at(to_vec3(units_.to_world(particle.position.exact())));
    particle.velocity = particle_velocity(particle.velocity.exact() + push.xy() / units_.speed());
  }
  constexpr double longest = 0.1;
  if (blast.speed > 0)
    cavities_.push_back({units_.to_grid(blast.centre.xy()), blast.radius / units_.cell,
                         time + std::min(blast.radius / blast.speed, longest)});
}

void Liquids::step(const Setting& setting) {
  if (particles_.empty()) {
    immersions_.clear();
    gel_loads_.clear();
    outlines_.clear();
    return;
  }
  if (age_ == units_.ticks()) {
    setting.rigid.broad_phase();
    Team::run(particles_.size() / particles_for_a_thread, [&](Team& team) { solve(setting, team); });
    for (const Immersion& immersion : immersions_) setting.rigid.wake(immersion.body);
    age_ = 0;
  }
  ++age_;
  for (const auto& [id, point, impulse] : gel_loads_) {
    GelBody& gel = setting.gels.list[index_of(id)];
    if (gel.type() != BodyType::dynamic) continue;
    gel.wake();
    gel.lattice().add_velocity(point, impulse * gel.lattice().inverse_mass(point));
  }
}

void Liquids::solve(const Setting& setting, Team& team) {
  const SolidSources sources{setting.rigid.state(), setting.bounds, setting.gels};
  const std::vector<Material> materials = materials_in_units();
  const Vec2 gravity = limited(setting.rigid.gravity() / units_.acceleration(), fastest_particle).xy();
  const Aabb box = box_round(particles_);
  Solids solids(sources, units_, box, filters_, outlines_);
  sweep(particles_, 1, solids, materials, team);
  outlines_ = std::move(solids.outlines);
  if (std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}) > farthest_cell - 1000)
    remove_if([](const Particle& particle) { return is_lost(particle); });

  // Velocities belong to the middle of a step, as in the leapfrog method, so new ones go back by half a step.
  if (stepped_ < particles_.size()) {
    for (Particle& particle : particles_) {
      if (particle.serial >= stepped_) particle.velocity = Float2::of(particle.velocity.exact() - gravity / 2);
    }
    stepped_ = static_cast<std::uint32_t>(particles_.size());
  }
  feel_zones(setting, box, team);

  Binning bins = Binning::of(particles_, spare_, team);
  const Boundary boundary(bins, solids, particles_, team);
  Flow flow{bins, boundary, materials, gravity};
  transfer_to_grid(particles_, flow, team);
  open_cavities(setting.time, flow);

  const auto in_units = [&](double speed) { return static_cast<float>(speed / units_.speed()); };
  const Hierarchy grids(bins.grid);
  Coupling coupling(sources, units_, solids, flow, memories_);
  pressure_ = bins.grid.adopt(grid_, pressure_);
  apply_viscosity(flow, solids, coupling, grids, team);
  project(flow, solids, coupling, {static_cast<float>(0.06 / units_.seconds()), in_units(40)}, grids, pressure_, team);

  const Probe probe{flow, pressure_, solids};
  press_on_outlines(probe, sources, coupling);
  keep_loads(probe, coupling, setting.rigid.bodies());
  report_splashes(probe, coupling, setting);

  // Foam lasts for about a second.
  const int fading = steps_++ % (5 / units_.ticks()) == 0 ? 2 : 0;
  transfer_to_particles(flow, {in_units(70), fading}, particles_, team);
  separate(bins, particles_, team);
  grid_ = std::move(bins.grid);
}

/// A `force` is shared out over each liquid's whole mass. Wind meets only what the last step found at the surface.
void Liquids::feel_zones(const Setting& setting, const Aabb& box, Team& team) {
  const std::vector<Zone> zones = setting.zones.near(units_.to_world(box), setting.rigid.state().broad_phase);
  if (zones.empty()) return;
  std::vector<double> masses(materials_.size());
  for (const Particle& particle : particles_)
    masses[index_of(particle.liquid)] +=
        materials_[index_of(particle.liquid)].density * units_.mass() / particles_per_cell;
  const Vec3 gravity = setting.rigid.gravity();
  team.for_each(particles_.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (Particle& particle : std::span(particles_).subspan(begin, end - begin)) {
      const std::size_t liquid = index_of(particle.liquid);
      const double density = materials_[liquid].density;
      const Vec3 position = to_vec3(units_.to_world(particle.position.exact()));
      const Vec3 velocity = to_vec3(particle.velocity.exact() * units_.speed());
      Influence influence;
      for (const Zone& zone : zones) {
        if (!zone.area.contains(position) || !zone.acts_on(filters_[liquid].written())) continue;
        influence.add(zone, position, masses[liquid]);
        if (zone.water) influence.add(*zone.water, gravity, density);
        if (zone.wind && particle.exposure > 0)
          influence.add(*zone.wind, position, velocity, spacing() * density * most_exposure / particle.exposure);
      }
      // Backward Euler over the step.
      const Vec3 after =
          (velocity + influence.acceleration * units_.seconds()) / (1 + influence.drag * units_.seconds());
      particle.velocity = particle_velocity(after.xy() / units_.speed());
    }
  });
}

void Liquids::open_cavities(double time, Flow& flow) {
  for (const auto& [centre, radius, until] : cavities_) {
    for (Cell cell = StripGrid::width; cell < (flow.grid.strips() + 1) * StripGrid::width; ++cell) {
      if (length(flow.grid.centre(cell) - centre) < radius) flow.fill[cell] = 0;
    }
  }
  std::erase_if(cavities_, [&](const Cavity& cavity) { return time >= cavity.until; });
}

void Liquids::keep_loads(const Probe& probe, const Coupling& coupling, const Bodies& bodies) {
  const std::vector<std::pair<FreedomMemory, double>> impulses = coupling.conclude();
  memories_.clear();
  immersions_.clear();
  gel_loads_.clear();
  for (const auto& [memory, impulse] : impulses) {
    memories_.push_back(memory);
    const auto& [solid, number] = memory.id;
    const double force = impulse * units_.mass() * units_.acceleration();
    if (const auto* gel = std::get_if<GelId>(&solid)) {
      gel_loads_.push_back({*gel, number / 2});
      gel_loads_.back().impulse[static_cast<int>(number % 2)] = force * tick_seconds;
      continue;
    }
    if (immersions_.empty() || immersions_.back().body != std::get<BodyId>(solid)) {
      const auto place = std::ranges::lower_bound(probe.solids.list, solid, {}, &Solid::id) - probe.solids.list.begin();
      immersions_.push_back(
          {.body = std::get<BodyId>(solid), .added_mass = coupling.added_masses[place] * units_.mass()});
    }
    if (number < 2) {
      immersions_.back().force[static_cast<int>(number)] = force;
    } else {
      immersions_.back().torque.z = force * units_.cell;
    }
  }
  for (const BodyId id : probe.solids.specks) {
    if (const auto immersion = immersion_of_speck(id, probe, bodies, units_)) immersions_.push_back(*immersion);
  }
  std::ranges::sort(immersions_, {}, &Immersion::body);
}

/// A solid splashes if it runs into liquid after a while in the dry. Liquid that runs into it does not.
void Liquids::report_splashes(const Probe& probe, const Coupling& coupling, const Setting& setting) {
  constexpr double pause = 0.25;
  const auto wet = [&](SolidId id, ObjectId owner, LiquidId liquid, Vec2 place, double speed, double radius) {
    const bool was_dry = wet_times_.insert_or_assign(id, setting.time).second;
    if (!was_dry || steps_ == 0) return;
    const auto* body = std::get_if<BodyId>(&id);
    setting.stream.report_entry({owner, body != nullptr ? *body : Party::no_body}, filters_[index_of(liquid)].object,
                                setting.time + tick_seconds / 2, to_vec3(units_.to_world(place)), speed, radius);
  };
  std::erase_if(wet_times_, [&](const auto& last) { return last.second < setting.time - pause; });
  for (const Wall& wall : coupling.wet_walls) {
    const Solid& solid = probe.solids.list[probe.solids.edges[wall.edge].solid];
    wet(solid.id, solid.owner, probe.flow.liquid[wall.cell], probe.flow.grid.centre(wall.cell),
        solid.is_new ? 0 : solid.speed * units_.speed(), solid.box.size().x * units_.cell / 2);
  }
  const Bodies& bodies = setting.rigid.bodies();
  for (const BodyId id : probe.solids.specks) {
    const Vec2 place = units_.to_grid(bodies.motion(id).position.xy());
    if (const auto reading = probe.at(place))
      wet(id, bodies[id].filter.object, reading->liquid, place, length(bodies.motion(id).twist.velocity),
          bodies[id].shape.bounding_radius);
  }
}

std::optional<Drop> Liquids::centre(LiquidId id) const {
  Drop sum;
  double count = 0;
  for (const Particle& particle : particles_) {
    if (particle.liquid != id) continue;
    sum.position += particle.position.exact() + particle.move.exact() * (1.0 * age_ / units_.ticks());
    sum.velocity += particle.velocity.exact();
    ++count;
  }
  if (count == 0) return {};
  return Drop{units_.to_world(sum.position / count), sum.velocity * (units_.speed() / count)};
}

/// A copy of the particles makes the part of the step that has passed, so that no frame shows one beyond a wall.
std::vector<LiquidState> Liquids::capture(const SolidSources& sources) const {
  std::vector<LiquidState> states(filters_.size(), {.spacing = spacing(), .removals = removals_});
  if (particles_.empty()) return states;
  std::vector<Particle> moved = particles_;
  const Solids solids(sources, units_, box_round(moved), filters_, outlines_);
  Team::run(1, [&](Team& team) { sweep(moved, 1.0 * age_ / units_.ticks(), solids, materials_in_units(), team); });
  const auto shore = std::make_shared<std::vector<LiquidState::Edge>>();
  for (const Edge& edge : solids.edges)
    shore->push_back({units_.to_world(edge.now.from), units_.to_world(edge.now.to)});
  for (LiquidState& state : states) state.shore = shore;

  std::vector<std::uint32_t> places(moved.size());
  for (std::uint32_t i = 0; i < moved.size(); ++i) places[moved[i].serial] = i;
  for (const std::uint32_t place : places) {
    const Particle& particle = moved[place];
    LiquidState& state = states[index_of(particle.liquid)];
    // Adding 0 turns -0 into 0.
    state.drops.push_back(
        {units_.to_world(particle.position.exact()), particle.velocity.exact() * units_.speed() + Vec2{}});
    state.looks.push_back({particle.foam, particle.exposure > 0});
  }
  return states;
}

}  // namespace wobble::physics

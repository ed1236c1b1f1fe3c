#include "sim/soft/gels.hpp"

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "sim/diverged.hpp"
#include "sim/dynamics/integration.hpp"
#include "sim/dynamics/islands.hpp"
#include "sim/soft/gel_narrow_phase.hpp"
#include "sim/soft/gel_solver.hpp"

namespace wobble::physics {
namespace {

using Setting = Gels::Setting;

/// A lattice reaches a little past its surface.
Aabb extent_of(const GelBody& gel) { return gel.surface().bounds().grown(4 * gel.surface().spacing()); }

/// On several threads only if the gels that are awake have enough points between them.
void share_out(std::span<const GelBody> gels, std::size_t count, FunctionRef<void(std::size_t)> work) {
  constexpr std::size_t worth_a_thread = 2000;
  std::size_t points = 0;
  for (const GelBody& gel : gels) points += gel.is_awake() ? gel.surface().topology().grid.size() : 0;
  parallel_chunks(count, points < worth_a_thread ? gels.size() : 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i);
  });
}

/// A pair of which one end may move or has gone wakes the other, before the narrow phase can end it.
void wake_what_has_changed(std::span<GelBody> gels, const Setting& setting) {
  const Bodies& bodies = setting.rigid.bodies();
  for (GelBody& gel : gels) {
    const auto concerns = [&](const Zone& zone) {
      return zone.area.meets(extent_of(gel)) && zone.acts_on(gel.filter().written());
    };
    if (gel.type() == BodyType::dynamic && std::ranges::any_of(setting.zones.changed(), concerns)) gel.wake();
    if (!gel.is_awake() && gel.is_pulled(bodies)) gel.wake();
    for (const GelContactPair& pair : gel.pairs) {
      if (pair.points.empty() || !(gel.is_awake() || is_restless(pair.other, gels, bodies))) continue;
      if (!gel.is_awake()) gel.wake();
      const auto* other = std::get_if<GelId>(&pair.other);
      const auto* body = std::get_if<BodyId>(&pair.other);
      if (other != nullptr && !gels[index_of(*other)].is_awake()) gels[index_of(*other)].wake();
      if (body != nullptr && bodies[*body].set == SetId::asleep) setting.rigid.wake(*body);
    }
  }
}

/// A free gel comes in through the bounds as a body does. A pinned one cannot, so the walls let its buried part be.
void keep_in_bounds(GelBody& gel, const Bounds& bounds) {
  // A wall stops only the points that touch it, so a gel that flies many times its own size in a tick bursts through.
  constexpr double always_stopped = 1e5;
  const bool may_burst = gel.surface().fastest() >= always_stopped;
  if (!gel.definition().pins.empty()) return;
  gel.admit_pieces(bounds);
  if (!gel.is_new && gel.open_walls == 0 && !may_burst) return;
  const auto [position, velocity] = gel.lattice().centre();
  if (gel.is_new) gel.open_walls = bounds.behind(position);
  gel.open_walls &= ~bounds.passed_by(position, velocity, gel.surface().bounds());
  if (may_burst && (bounds.behind(position) & ~gel.open_walls) != 0) {
    throw Diverged(gel.definition().owner,
                   "it is too fast for the bounds to hold it; lower its speed or the forces on it");
  }
}

void update_attachments(GelBody& gel, RigidWorld& rigid) {
  for (Attachment& attachment : gel.attachments) {
    const bool is_there = gel.type() != BodyType::disabled;
    if (is_there && attachment.follow(gel.lattice(), gel.surface().topology().pieces, rigid)) continue;
    for (const JointId joint : std::vector(rigid.bodies()[attachment.body()].joints)) rigid.disconnect(joint, is_there);
    rigid.set_type(attachment.body(), BodyType::disabled);
  }
}

void update_proxy(GelBody& gel, std::uint32_t number, BroadPhase& broad_phase) {
  const Surface& surface = gel.surface();
  const auto fat = [&] { return surface.bounds().grown(surface.spacing() / 2); };
  if (gel.type() == BodyType::disabled || surface.bounds().empty()) {
    if (gel.proxy != ProxyId::none) broad_phase.remove(std::exchange(gel.proxy, ProxyId::none));
  } else if (gel.proxy == ProxyId::none) {
    gel.proxy = broad_phase.insert(fat(), {Proxy::Kind::gel, number});
  } else if (!broad_phase.aabb(gel.proxy).holds(surface.bounds())) {
    broad_phase.move(gel.proxy, fat());
  }
}

void collide(std::span<GelBody> gels, const RigidState& rigid, double time) {
  // In a heap each gel has a few neighbours. A thousand in one place would take seconds for each tick.
  const std::size_t most_neighbours = 5000 + 20 * gels.size();
  std::atomic<std::size_t> neighbours = 0;
  share_out(gels, gels.size(), [&](std::size_t i) {
    if (neighbours <= most_neighbours) neighbours += update_gel_pairs(static_cast<GelId>(i), gels, rigid, time);
  });
  if (neighbours <= most_neighbours) return;
  const auto crowding = [&](const GelBody& gel) {
    return rigid.broad_phase.overlap(gel.surface().bounds(), Proxy::Kind::gel).size();
  };
  throw Diverged(std::ranges::max_element(gels, {}, crowding)->definition().owner,
                 "too many gels overlap it and one another; give each a position of its own");
}

/// A gel that settles stands on its pins, and on whatever kinematic body it is written on.
void settle(GelBody& gel, Vec3 gravity, const Bodies& bodies) {
  std::vector<PointIndex> supported;
  for (const GelContactPair& pair : gel.pairs) {
    const auto* body = std::get_if<BodyId>(&pair.other);
    if (body == nullptr || bodies[*body].is_dynamic()) continue;
    for (const GelContactPoint& point : pair.points) {
      if (dot(point.normal, gravity) > -0.5 * length(gravity)) continue;
      for (const GelContactPoint::Term& term : pair.terms_of(point)) supported.push_back(term.point);
    }
  }
  std::ranges::sort(supported);
  supported.erase(std::ranges::unique(supported).begin(), supported.end());
  gel.lattice().settle(gravity, supported);
}

/// Also wakes it, since its island is awake.
void apply_forces(GelBody& gel, const Setting& setting) {
  if (!gel.is_awake()) gel.wake();
  if (gel.type() != BodyType::dynamic) return;
  const RigidState& rigid = setting.rigid.state();
  gel.feel(setting.time, rigid.gravity, setting.zones.near(extent_of(gel), rigid.broad_phase), setting.stream);
  if (std::exchange(gel.is_new, false) && gel.definition().settle) settle(gel, rigid.gravity, rigid.bodies);
}

void solve_islands(std::span<GelIsland> islands, std::span<GelBody> gels, const Setting& setting) {
  RigidWorld& rigid = setting.rigid;
  std::vector<RigidWorld::Guest> guests;
  for (GelIsland& island : islands) {
    for (const IslandId guest : island.guests) guests.push_back({guest, index_of(island.gels.front())});
    for (GelIsland::Link& link : island.links) {
      if (link.body != nullptr) {
        const auto pressing =
            std::ranges::count_if(link.pair->points, [](const auto& at) { return at.normal_impulse > 0; });
        link.lattices[0]->bear(1 / link.body->inverse_mass, length(rigid.gravity()), static_cast<int>(pressing));
      }
      const double slowest = slowest_hit(rigid.gravity());
      link.slowest_hit = link.pair->touching_until < setting.time ? slowest : Aabb::endless;
      const auto strikes = [&](const GelContactPoint& point) {
        return point.closing > slowest && point.separation < point.closing * look_ahead;
      };
      if (std::ranges::none_of(link.pair->points, strikes)) continue;
      for (Lattice* lattice : link.lattices) lattice->absorb_impact();
    }
  }
  std::ranges::sort(guests, {}, &RigidWorld::Guest::island);
  rigid.set_hosts(gels.size(), guests);

  share_out(gels, islands.size(), [&](std::size_t i) {
    const GelIsland& island = islands[i];
    int substeps = 1;
    for (const GelId id : island.gels) {
      if (const GelBody& gel = gels[index_of(id)]; gel.type() == BodyType::dynamic)
        substeps = std::max(substeps, gel.lattice().substeps());
    }
    for (const IslandId guest : island.guests)
      substeps = std::max(substeps, 1 << index_of(rigid.state().islands[guest].awake_set));
    GelSolver solver(island, gels, rigid.bodies_for_solver(), substeps);
    rigid.solve_hosted(index_of(island.gels.front()), substeps, solver);
  });
}

void report_hits(GelBody& gel, std::span<const GelBody> gels, const Setting& setting) {
  // Two things that have been apart for this long can hit again.
  constexpr double memory = 0.05;
  for (GelContactPair& pair : gel.pairs) {
    if (pair.points.empty() || std::holds_alternative<GelContactPair::StrainLimits>(pair.other)) continue;
    const auto force = [](const GelContactPoint& point) { return point.pressed ? point.closing : -Aabb::endless; };
    const GelContactPoint& hardest = *std::ranges::max_element(pair.points, {}, force);
    if (!hardest.pressed) continue;
    const bool is_hit = pair.touching_until < setting.time && hardest.closing > slowest_hit(setting.rigid.gravity());
    // One piece of a gel may land while another rests on it.
    const auto* other = std::get_if<GelId>(&pair.other);
    const bool is_self = other != nullptr && &gels[index_of(*other)] == &gel;
    if (is_hit || !is_self) pair.touching_until = setting.time + (is_self ? 3 : 1) * memory;
    if (!is_hit) continue;

    const double time = setting.time + tick_seconds / 2;
    const auto* body = std::get_if<BodyId>(&pair.other);
    if (body != nullptr) setting.stream.feel(*body, {time, -hardest.normal, hardest.closing});
    const ObjectId owner =
        body != nullptr ? setting.rigid.bodies()[*body].filter.object : gels[index_of(*other)].definition().owner;
    setting.stream.report_hit({gel.definition().owner}, {owner, body != nullptr ? *body : Party::no_body}, time,
                              hardest.position, hardest.closing);
  }
}

}  // namespace

bool Gels::any_present() const {
  return std::ranges::any_of(list, [](const GelBody& gel) { return gel.type() != BodyType::disabled; });
}

void Gels::step(const Setting& setting) {
  RigidWorld& rigid = setting.rigid;
  const Vec3 gravity = rigid.gravity();
  wake_what_has_changed(list, setting);
  if (std::ranges::none_of(list, &GelBody::is_awake) && !rigid.has_active_bodies()) return;

  BroadPhase& broad_phase = rigid.broad_phase();
  for (std::uint32_t i = 0; i < list.size(); ++i) {
    GelBody& gel = list[i];
    if (!gel.is_awake()) continue;
    if (gel.type() != BodyType::disabled) gel.begin_tick(gravity);
    if (gel.surface().fastest() >= fastest_speed) throw Diverged::too_fast(gel.definition().owner);
    if (gel.type() == BodyType::dynamic) keep_in_bounds(gel, setting.bounds);
    update_attachments(gel, rigid);
    update_proxy(gel, i, broad_phase);
  }
  collide(list, rigid.state(), setting.time);

  std::vector<GelIsland> islands = find_awake_islands(list, rigid.bodies());
  for (const GelIsland& island : islands) {
    for (const GelId id : island.gels) apply_forces(list[index_of(id)], setting);
  }
  solve_islands(islands, list, setting);

  for (GelBody& gel : list) {
    if (gel.type() == BodyType::disabled) gel.put_to_sleep();
    if (!gel.is_awake()) continue;
    // One that was wild already may have overflowed within the tick, and must not be drawn like that.
    if (gel.surface().fastest() > 1e5 && !is_finite(gel.lattice().centre().position))
      throw Diverged::too_fast(gel.definition().owner);
    report_hits(gel, list, setting);
    gel.end_tick(setting.time + tick_seconds, setting.stream.events);
  }
}

void Gels::review(RigidWorld& rigid) {
  if (!rigid.state().may_sleep || std::ranges::none_of(list, &GelBody::is_awake)) return;
  for (const GelIsland& island : find_awake_islands(list, rigid.bodies())) {
    bool still = std::ranges::all_of(island.guests, [&](IslandId guest) {
      return rigid.state().islands[guest].still_reviews == reviews_before_sleep;
    });
    for (const GelId id : island.gels) still = list[index_of(id)].review() && still;
    if (!still) continue;
    for (const GelId id : island.gels) list[index_of(id)].put_to_sleep();
    for (const IslandId guest : island.guests) rigid.put_to_sleep(guest);
  }
}

}  // namespace wobble::physics

#include "sim/soft/gels.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/union_find.hpp"
#include "sim/diverged.hpp"
#include "sim/dynamics/integration.hpp"

namespace wobble::physics {
namespace {

/// Two things that have been apart for this long can hit again.
constexpr double memory = 0.05;

bool was_pushed(const BodyProxy& proxy) { return proxy.given.velocity != Vec3{} || proxy.given.spin != Vec3{}; }

/// A free gel comes in through the bounds as a body does. A pinned one cannot, so the walls let its buried part be.
void keep_in_bounds(GelBody& gel, const Bounds& bounds) {
  // A wall stops only the points that touch it, so a gel that flies many times its own size in a tick bursts through.
  constexpr double always_stopped = 1e5;
  const bool may_burst = gel.surface().fastest() >= always_stopped;
  if (!gel.definition().pins.empty() || !(gel.is_new || gel.open_walls != 0 || may_burst)) return;
  const auto [position, velocity] = gel.lattice().centre();
  if (gel.is_new) gel.open_walls = bounds.behind(position);
  gel.open_walls &= ~bounds.passed_by(position, velocity, gel.surface().bounds());
  if (may_burst && (bounds.behind(position) & ~gel.open_walls) != 0) {
    throw Diverged(gel.definition().owner,
                   "it is too fast for the bounds to hold it; lower its speed or the forces on it");
  }
}

}  // namespace

bool Gels::any_present() const {
  return std::ranges::any_of(list, [](const GelBody& gel) { return gel.type() != BodyType::disabled; });
}

void Gels::update_proxies(BroadPhase& broad_phase) {
  for (std::uint32_t i = 0; i < list.size(); ++i) {
    GelBody& gel = list[i];
    const Surface& surface = gel.surface();
    const auto fat = [&] { return surface.bounds().grown(surface.spacing() / 2); };
    if (gel.type() == BodyType::disabled || surface.bounds().empty()) {
      if (gel.proxy != ProxyId::none) broad_phase.remove(std::exchange(gel.proxy, ProxyId::none));
    } else if (gel.proxy == ProxyId::none) {
      gel.proxy = broad_phase.insert(fat(), {Proxy::Kind::gel, i});
    } else if (!broad_phase.aabb(gel.proxy).holds(surface.bounds())) {
      broad_phase.move(gel.proxy, fat());
    }
  }
}

/// A gel that settles stands on its pins, and on whatever fixed thing it is written on.
void Gels::settle(GelId id, Vec3 gravity) {
  std::vector<PointIndex> supported;
  for (const GelContactPair& pair : contacts_.pairs) {
    if (pair.gel != id || pair.proxy || !std::holds_alternative<BodyId>(pair.other)) continue;
    for (const GelContactPoint& touch : contacts_.of(pair)) {
      if (dot(touch.normal, gravity) > -0.5 * length(gravity)) continue;
      for (const GelContactPoint::Term& term : contacts_.of(touch)) supported.push_back(term.point);
    }
  }
  std::ranges::sort(supported);
  supported.erase(std::ranges::unique(supported).begin(), supported.end());
  list[index_of(id)].lattice().settle(gravity, supported);
}

void Gels::prepare_proxies(RigidWorld& rigid) {
  for (BodyProxy& proxy : contacts_.proxies) {
    if (const auto known = reactions_.find(proxy.id); known != reactions_.end()) proxy.gain = known->second;
    proxy.gain.velocity += proxy.acceleration;
    rigid.wake(proxy.id);
  }
}

std::vector<GelIsland> Gels::islands() {
  UnionFind groups(list.size() + contacts_.proxies.size());
  for (const GelContactPair& pair : contacts_.pairs) {
    if (const auto* other = std::get_if<GelId>(&pair.other)) groups.join(index_of(pair.gel), index_of(*other));
    if (pair.proxy) groups.join(index_of(pair.gel), list.size() + *pair.proxy);
  }

  std::vector<GelIsland> found(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i].type() == BodyType::disabled) continue;
    GelIsland& island = found[groups.group(i)];
    island.gels.push_back(&list[i]);
    island.has_thin_gel = island.has_thin_gel || list[i].surface().thin();
  }
  for (const GelContactPair& pair : contacts_.pairs) found[groups.group(index_of(pair.gel))].pairs.push_back(&pair);
  for (std::size_t i = 0; i < contacts_.proxies.size(); ++i)
    found[groups.group(list.size() + i)].proxies.push_back(&contacts_.proxies[i]);
  std::erase_if(found, [](const GelIsland& island) { return island.gels.empty(); });
  return found;
}

void Gels::record_hits(const Setting& setting) {
  std::erase_if(acquaintances_, [&](const auto& entry) { return entry.second < setting.time - memory; });
  for (const GelContactPair& pair : contacts_.pairs) {
    const auto force = [](const GelContactPoint& touch) { return touch.pressed ? touch.closing : -Aabb::endless; };
    const GelContactPoint& hardest = *std::ranges::max_element(contacts_.of(pair), {}, force);
    if (!hardest.pressed) continue;
    const bool hit = hardest.closing > pair.slowest_hit;
    // One piece of a gel may land while another rests on it.
    const bool itself = pair.other == decltype(pair.other)(pair.gel);
    if (hit || !itself) acquaintances_[{pair.gel, pair.other}] = setting.time + (itself ? 2 * memory : 0);
    if (!hit) continue;

    const double time = setting.time + tick_seconds / 2;
    ObjectId owner = ObjectId::none;
    if (const auto* id = std::get_if<BodyId>(&pair.other)) {
      owner = setting.rigid.bodies()[*id].filter.object;
      setting.stream.feel(*id, {time, -hardest.normal, hardest.closing});
    } else if (!itself) {
      owner = list[index_of(std::get<GelId>(pair.other))].definition().owner;
    }
    setting.stream.report_hit(list[index_of(pair.gel)].definition().owner, owner, time, hardest.position,
                              hardest.closing);
  }
}

void Gels::apply_proxy_impulses(RigidWorld& rigid) {
  for (const BodyProxy& proxy : contacts_.proxies) {
    if (!was_pushed(proxy)) continue;
    const Vec3 velocity = rigid.bodies().motion(proxy.id).twist.velocity;
    std::ignore = rigid.set_acceleration(rigid.bodies()[proxy.id].slot,
                                         proxy.acceleration + proxy.given.velocity * ticks_per_second);
    // A steady acceleration gives the right speed, but not quite the right place.
    rigid.nudge(proxy.id, proxy.travel - (velocity + proxy.speeds.velocity) * (tick_seconds / 2),
                {{}, proxy.given.spin});
  }
}

void Gels::step(const Setting& setting) {
  const Vec3 gravity = setting.rigid.gravity();
  BroadPhase& broad_phase = setting.rigid.broad_phase();
  std::size_t points = 0;
  for (GelBody& gel : list) {
    if (gel.type() == BodyType::disabled) continue;
    gel.begin_tick(gravity);
    if (gel.surface().fastest() >= fastest_speed) throw Diverged::too_fast(gel.definition().owner);
    points += gel.surface().topology().grid.size();
    if (gel.type() != BodyType::dynamic) continue;
    // A lattice reaches a little past its surface.
    const Aabb extent = gel.surface().bounds().grown(4 * gel.surface().spacing());
    gel.feel(setting.time, gravity, setting.zones.near(extent, broad_phase), setting.stream);
    keep_in_bounds(gel, setting.bounds);
  }
  update_proxies(broad_phase);
  std::ranges::sort(new_bodies_);
  search_.run(list, setting.rigid.bodies(), broad_phase, new_bodies_, contacts_);
  new_bodies_.clear();
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (std::exchange(list[i].is_new, false) && list[i].definition().settle) settle(GelId(i), gravity);
  }
  for (GelContactPair& pair : contacts_.pairs) {
    const bool known = acquaintances_.contains({pair.gel, pair.other});
    pair.slowest_hit = known ? Aabb::endless : slowest_hit(gravity);
  }
  prepare_proxies(setting.rigid);

  const std::vector<GelIsland> all = islands();
  constexpr std::size_t worth_a_thread = 2000;
  parallel_chunks(all.size(), points < worth_a_thread ? list.size() : 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) physics::step(all[i], contacts_);
  });

  // One that was wild already may have overflowed within the tick, and must not be drawn like that.
  for (const GelBody& gel : list) {
    if (gel.surface().fastest() > 1e5 && !is_finite(gel.lattice().centre().position))
      throw Diverged::too_fast(gel.definition().owner);
  }

  record_hits(setting);
  apply_proxy_impulses(setting.rigid);
  for (GelBody& gel : list) gel.end_tick(setting.time + tick_seconds, setting.stream.events);
}

void Gels::finish(RigidWorld& rigid) {
  reactions_.clear();
  for (const BodyProxy& proxy : contacts_.proxies) {
    if (!was_pushed(proxy)) continue;
    const MotionState& motion = rigid.bodies().motion(proxy.id);
    const Vec3 pull = motion.acceleration;
    const Vec3 twist = proxy.given.spin * ticks_per_second;
    // The proxy ended with the expected reaction, so the difference corrects that.
    const Vec3 expected = proxy.gain.velocity + proxy.given.velocity * ticks_per_second - pull;
    const Vec3 linear = expected + (motion.twist.velocity - proxy.speeds.velocity) * ticks_per_second;
    const Vec3 angular = proxy.gain.spin + (motion.twist.spin - proxy.speeds.spin) * ticks_per_second;
    // A support gives no more than it is asked for. Anything beyond that was a hit, which will not come again.
    reactions_[proxy.id] = {limited(linear, length(pull)), limited(angular, length(twist))};
    std::ignore = rigid.set_acceleration(rigid.bodies()[proxy.id].slot, proxy.acceleration);
  }
}

}  // namespace wobble::physics

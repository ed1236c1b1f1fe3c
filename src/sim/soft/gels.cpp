#include "sim/soft/gels.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "sim/diverged.hpp"
#include "base/union_find.hpp"
#include "sim/dynamics/solver.hpp"

namespace wobble::physics {
namespace {

/// Two things that have been apart for this long can hit again.
constexpr double memory = 0.05;

bool was_pushed(const BodyProxy& proxy) { return proxy.given.velocity != Vec3{} || proxy.given.spin != Vec3{}; }

}  // namespace

bool Gels::any_present() const {
  return std::ranges::any_of(list, [](const GelBody& gel) { return gel.type() != BodyType::disabled; });
}

/// A wall closes behind a gel once its centre is inside, and it has either cleared the wall or turned back. A pinned
/// gel cannot come in, so it has the walls for a bed.
void Gels::let_in(GelBody& gel, const Bodies& bodies) const {
  if (gel.type() != BodyType::dynamic || !gel.definition().pins.empty() || (!gel.is_new && gel.outside == 0)) return;
  const Lattice::Centre centre = gel.lattice().centre();
  const std::vector<Collider>& sides = bodies[walls_].solid.pieces;
  for (std::size_t wall = 0; wall < sides.size(); ++wall) {
    const bool outside = distance_to(sides[wall], centre.position) < 0;
    const bool turned_back = dot(centre.velocity, std::get<HalfSpace>(sides[wall]).normal) <= 0;
    if (gel.is_new && outside) gel.outside |= 1U << wall;
    if (!outside && (turned_back || !aabb_of(sides[wall], {}).meets(gel.surface().bounds())))
      gel.outside &= ~(1U << wall);
  }
}

/// A wall stops only the points that touch it, so a gel that flies many times its own size in a tick bursts through.
bool Gels::has_escaped(const GelBody& gel, const Bodies& bodies) const {
  constexpr double always_stopped = 1e5;
  if (gel.surface().fastest() < always_stopped || gel.type() != BodyType::dynamic || !gel.definition().pins.empty())
    return false;
  const Vec3 centre = gel.lattice().centre().position;
  const std::vector<Collider>& sides = bodies[walls_].solid.pieces;
  for (std::size_t wall = 0; wall < sides.size(); ++wall) {
    if ((gel.outside >> wall & 1) == 0 && distance_to(sides[wall], centre) < 0) return true;
  }
  return false;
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

void Gels::prepare_proxies(const Bodies& bodies) {
  for (BodyProxy& proxy : contacts_.proxies) {
    if (const auto known = reactions_.find(proxy.id); known != reactions_.end()) proxy.gain = known->second;
    proxy.gain.velocity += bodies.pull(bodies[proxy.id].slot);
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
  for (const GelContactPair& pair : contacts_.pairs)
    found[groups.group(index_of(pair.gel))].pairs.push_back(&pair);
  for (std::size_t i = 0; i < contacts_.proxies.size(); ++i)
    found[groups.group(list.size() + i)].proxies.push_back(&contacts_.proxies[i]);
  std::erase_if(found, [](const GelIsland& island) { return island.gels.empty(); });
  return found;
}

void Gels::record_hits(const Setting& setting, Bodies& bodies) {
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
      Body& body = bodies[*id];
      owner = body.owner;
      if (body.type == BodyType::dynamic || body.plain_ball) body.take({time, -hardest.normal, hardest.closing});
    } else if (!itself) {
      owner = list[index_of(std::get<GelId>(pair.other))].definition().owner;
    }
    const auto [one, other] = std::minmax(list[index_of(pair.gel)].definition().owner, owner);
    if (setting.hits_wanted)
      setting.events.push_back({Event::Type::hit, time, {one, other}, hardest.position, hardest.closing});
  }
}

void Gels::apply_proxy_impulses(Bodies& bodies) {
  for (const BodyProxy& proxy : contacts_.proxies) {
    if (!was_pushed(proxy)) continue;
    if (bodies.pulls.empty()) bodies.pulls.assign(bodies.courses.size(), bodies.gravity);
    const Slot slot = bodies[proxy.id].slot;
    Course& course = bodies.courses[slot];
    // A steady pull gives the right speed, but not quite the right place.
    bodies.move(slot, proxy.travel - (course.velocity + proxy.speeds.velocity) * (tick_seconds / 2));
    bodies.pulls[slot] += proxy.given.velocity * ticks_per_second;
    course.spin += proxy.given.spin * (180 / pi);
    bodies.refresh_rows(slot);
  }
}

void Gels::step(const Setting& setting, Bodies& bodies) {
  std::size_t points = 0;
  for (GelBody& gel : list) {
    if (gel.type() == BodyType::disabled) continue;
    gel.begin_tick(setting.time, bodies.gravity, setting.zones, setting.splashes);
    if (gel.surface().fastest() >= Solver::fastest) throw Diverged::too_fast(gel.definition().owner);
    let_in(gel, bodies);
    if (has_escaped(gel, bodies)) {
      throw Diverged(gel.definition().owner,
                     "it is too fast for the bounds to hold it; lower its speed or the forces on it");
    }
    points += gel.surface().topology().grid.size();
  }
  search_.run(list, bodies, contacts_);
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (std::exchange(list[i].is_new, false) && list[i].definition().settle) settle(GelId(i), bodies.gravity);
  }
  for (GelContactPair& pair : contacts_.pairs) {
    const bool known = acquaintances_.contains({pair.gel, pair.other});
    pair.slowest_hit = known ? Aabb::endless : slowest_hit(bodies.gravity);
  }
  prepare_proxies(bodies);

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

  record_hits(setting, bodies);
  apply_proxy_impulses(bodies);
  for (GelBody& gel : list) gel.end_tick(setting.time + tick_seconds, setting.events);
}

void Gels::learn(const Bodies& bodies) {
  reactions_.clear();
  for (const BodyProxy& proxy : contacts_.proxies) {
    if (!was_pushed(proxy)) continue;
    const Slot slot = bodies[proxy.id].slot;
    const Course& course = bodies.courses[slot];
    const Vec3 pull = bodies.pull(slot);
    const Vec3 twist = proxy.given.spin * ticks_per_second;
    // The stand-in ended with the expected reaction, so the difference corrects that.
    const Vec3 expected = proxy.gain.velocity + proxy.given.velocity * ticks_per_second - pull;
    const Vec3 linear = expected + (course.velocity - proxy.speeds.velocity) * ticks_per_second;
    const Vec3 angular = proxy.gain.spin + (course.radians_per_second() - proxy.speeds.spin) * ticks_per_second;
    // A support gives no more than it is asked for. Anything beyond that was a hit, which will not come again.
    reactions_[proxy.id] = {limited(linear, length(pull)), limited(angular, length(twist))};
  }
}

}  // namespace wobble::physics

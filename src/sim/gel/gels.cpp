#include "sim/gel/gels.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "sim/diverged.hpp"
#include "sim/gel/partition.hpp"
#include "sim/solver.hpp"

namespace wobble::physics {
namespace {

/// Two things that have been apart for this long can hit again.
constexpr double memory = 0.05;

bool was_pushed(const Visitor& visitor) { return visitor.given.velocity != Vec3{} || visitor.given.spin != Vec3{}; }

}  // namespace

bool Gels::any_present() const {
  return std::ranges::any_of(list, [](const GelBody& gel) { return gel.role() != Role::absent; });
}

/// A wall closes behind a gel once its centre is inside, and it has either cleared the wall or turned back. A pinned
/// gel cannot come in, so it has the walls for a bed.
void Gels::let_in(GelBody& gel, const Bodies& bodies) const {
  if (gel.role() != Role::free || !gel.definition().pins.empty() || (!gel.is_new && gel.outside == 0)) return;
  const Lattice::Centre centre = gel.lattice().centre();
  const std::vector<Piece>& sides = bodies[walls_].solid.pieces;
  for (std::size_t wall = 0; wall < sides.size(); ++wall) {
    const bool outside = distance_to(sides[wall], centre.position) < 0;
    const bool turned_back = dot(centre.velocity, std::get<Wall>(sides[wall]).normal) <= 0;
    if (gel.is_new && outside) gel.outside |= 1U << wall;
    if (!outside && (turned_back || !box_of(sides[wall], {}).meets(gel.surface().bounds())))
      gel.outside &= ~(1U << wall);
  }
}

/// A wall stops only the points that touch it, so a gel that flies many times its own size in a tick bursts through.
bool Gels::has_escaped(const GelBody& gel, const Bodies& bodies) const {
  constexpr double always_stopped = 1e5;
  if (gel.surface().fastest() < always_stopped || gel.role() != Role::free || !gel.definition().pins.empty())
    return false;
  const Vec3 centre = gel.lattice().centre().position;
  const std::vector<Piece>& sides = bodies[walls_].solid.pieces;
  for (std::size_t wall = 0; wall < sides.size(); ++wall) {
    if ((gel.outside >> wall & 1) == 0 && distance_to(sides[wall], centre) < 0) return true;
  }
  return false;
}

/// A gel that settles stands on its pins, and on whatever fixed thing it is written on.
void Gels::settle(GelId id, Vec3 gravity) {
  std::vector<PointIndex> supported;
  for (const Meeting& meeting : touches_.meetings) {
    if (meeting.gel != id || meeting.visitor || !std::holds_alternative<BodyId>(meeting.other)) continue;
    for (const Touch& touch : touches_.of(meeting)) {
      if (dot(touch.normal, gravity) > -0.5 * length(gravity)) continue;
      for (const Touch::Term& term : touches_.of(touch)) supported.push_back(term.point);
    }
  }
  std::ranges::sort(supported);
  supported.erase(std::ranges::unique(supported).begin(), supported.end());
  list[index_of(id)].lattice().settle(gravity, supported);
}

void Gels::brief_visitors(const Bodies& bodies) {
  for (Visitor& visitor : touches_.visitors) {
    if (const auto known = reactions_.find(visitor.id); known != reactions_.end()) visitor.gain = known->second;
    visitor.gain.velocity += bodies.pull(bodies[visitor.id].slot);
  }
}

std::vector<Island> Gels::islands() {
  Partition groups(list.size() + touches_.visitors.size());
  for (const Meeting& meeting : touches_.meetings) {
    if (const auto* other = std::get_if<GelId>(&meeting.other)) groups.join(index_of(meeting.gel), index_of(*other));
    if (meeting.visitor) groups.join(index_of(meeting.gel), list.size() + *meeting.visitor);
  }

  std::vector<Island> found(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i].role() == Role::absent) continue;
    Island& island = found[groups.group(i)];
    island.gels.push_back(&list[i]);
    island.has_thin_gel = island.has_thin_gel || list[i].surface().thin();
  }
  for (const Meeting& meeting : touches_.meetings)
    found[groups.group(index_of(meeting.gel))].meetings.push_back(&meeting);
  for (std::size_t i = 0; i < touches_.visitors.size(); ++i)
    found[groups.group(list.size() + i)].visitors.push_back(&touches_.visitors[i]);
  std::erase_if(found, [](const Island& island) { return island.gels.empty(); });
  return found;
}

void Gels::record_hits(const Setting& setting, Bodies& bodies) {
  std::erase_if(acquaintances_, [&](const auto& entry) { return entry.second < setting.time - memory; });
  for (const Meeting& meeting : touches_.meetings) {
    const auto force = [](const Touch& touch) { return touch.pressed ? touch.closing : -Aabb::endless; };
    const Touch& hardest = *std::ranges::max_element(touches_.of(meeting), {}, force);
    if (!hardest.pressed) continue;
    const bool hit = hardest.closing > meeting.slowest_hit;
    // One piece of a gel may land while another rests on it.
    const bool itself = meeting.other == decltype(meeting.other)(meeting.gel);
    if (hit || !itself) acquaintances_[{meeting.gel, meeting.other}] = setting.time + (itself ? 2 * memory : 0);
    if (!hit) continue;

    const double time = setting.time + tick_seconds / 2;
    ObjectId owner = ObjectId::none;
    if (const auto* id = std::get_if<BodyId>(&meeting.other)) {
      Body& body = bodies[*id];
      owner = body.owner;
      if (body.role == Role::free || body.plain_ball) body.take({time, -hardest.normal, hardest.closing});
    } else if (!itself) {
      owner = list[index_of(std::get<GelId>(meeting.other))].definition().owner;
    }
    const auto [one, other] = std::minmax(list[index_of(meeting.gel)].definition().owner, owner);
    if (setting.hits_wanted)
      setting.events.push_back({Event::Type::hit, time, {one, other}, hardest.position, hardest.closing});
  }
}

void Gels::push_visitors(Bodies& bodies) {
  for (const Visitor& visitor : touches_.visitors) {
    if (!was_pushed(visitor)) continue;
    if (bodies.pulls.empty()) bodies.pulls.assign(bodies.courses.size(), bodies.gravity);
    const Slot slot = bodies[visitor.id].slot;
    Course& course = bodies.courses[slot];
    // A steady pull gives the right speed, but not quite the right place.
    bodies.move(slot, visitor.travel - (course.velocity + visitor.speeds.velocity) * (tick_seconds / 2));
    bodies.pulls[slot] += visitor.given.velocity * ticks_per_second;
    course.spin += visitor.given.spin * (180 / pi);
    bodies.refresh_rows(slot);
  }
}

void Gels::step(const Setting& setting, Bodies& bodies) {
  std::size_t points = 0;
  for (GelBody& gel : list) {
    if (gel.role() == Role::absent) continue;
    gel.begin_tick(setting.time, bodies.gravity, setting.zones, setting.splashes);
    if (gel.surface().fastest() >= Solver::fastest) throw Diverged::too_fast(gel.definition().owner);
    let_in(gel, bodies);
    if (has_escaped(gel, bodies)) {
      throw Diverged(gel.definition().owner,
                     "it is too fast for the bounds to hold it; lower its speed or the forces on it");
    }
    points += gel.surface().flesh().grid.size();
  }
  search_.run(list, bodies, touches_);
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (std::exchange(list[i].is_new, false) && list[i].definition().settle) settle(GelId(i), bodies.gravity);
  }
  for (Meeting& meeting : touches_.meetings) {
    const bool known = acquaintances_.contains({meeting.gel, meeting.other});
    meeting.slowest_hit = known ? Aabb::endless : slowest_hit(bodies.gravity);
  }
  brief_visitors(bodies);

  const std::vector<Island> all = islands();
  constexpr std::size_t worth_a_thread = 2000;
  parallel_chunks(all.size(), points < worth_a_thread ? list.size() : 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) physics::step(all[i], touches_);
  });

  // One that was wild already may have overflowed within the tick, and must not be drawn like that.
  for (const GelBody& gel : list) {
    if (gel.surface().fastest() > 1e5 && !is_finite(gel.lattice().centre().position))
      throw Diverged::too_fast(gel.definition().owner);
  }

  record_hits(setting, bodies);
  push_visitors(bodies);
  for (GelBody& gel : list) gel.end_tick(setting.time + tick_seconds, setting.events);
}

void Gels::learn(const Bodies& bodies) {
  reactions_.clear();
  for (const Visitor& visitor : touches_.visitors) {
    if (!was_pushed(visitor)) continue;
    const Slot slot = bodies[visitor.id].slot;
    const Course& course = bodies.courses[slot];
    const Vec3 pull = bodies.pull(slot);
    const Vec3 twist = visitor.given.spin * ticks_per_second;
    // The stand-in ended with the expected reaction, so the difference corrects that.
    const Vec3 expected = visitor.gain.velocity + visitor.given.velocity * ticks_per_second - pull;
    const Vec3 linear = expected + (course.velocity - visitor.speeds.velocity) * ticks_per_second;
    const Vec3 angular = visitor.gain.spin + (course.radians_per_second() - visitor.speeds.spin) * ticks_per_second;
    // A support gives no more than it is asked for. Anything beyond that was a hit, which will not come again.
    reactions_[visitor.id] = {limited(linear, length(pull)), limited(angular, length(twist))};
  }
}

}  // namespace wobble::physics

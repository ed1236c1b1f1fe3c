#include "scene/rules/triggers.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

/// The shares of the way from `from` to `to` at which it is first and last in the box, by the slab method.
std::optional<std::pair<double, double>> passage_through(const Aabb& box, Vec3 from, Vec3 to) {
  double first = 0;
  double last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double way = to[axis] - from[axis];
    if (way == 0) {
      if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return std::nullopt;
      continue;
    }
    const double at_min = (box.min[axis] - from[axis]) / way;
    const double at_max = (box.max[axis] - from[axis]) / way;
    first = std::max(first, std::min(at_min, at_max));
    last = std::min(last, std::max(at_min, at_max));
  }
  return first <= last ? std::optional(std::pair(first, last)) : std::nullopt;
}

/// Calls `visit` with the earlier and the later value of each key that two sorted lists share.
template <class Entries, class Visit>
void for_each_in_both(const Entries& earlier, const Entries& later, const Visit& visit) {
  auto old = earlier.begin();
  for (const auto& [key, value] : later) {
    while (old != earlier.end() && old->first < key) ++old;
    if (old != earlier.end() && old->first == key) visit(key, old->second, value);
  }
}

class Detector {
 public:
  Detector(std::span<const Event> events, TriggerMemory& memory, Random random, RuleContext& context)
      : events_(events),
        memory_(memory),
        random_(random),
        context_(context),
        population_(context.population),
        now_(context.tick.time),
        before_(seconds_at(context.tick.world.tick() - 1)) {}

  std::vector<Occurrence> found;

  void operator()(const EventTrigger& trigger) {
    for (const Event& event : events_) {
      if (event.type != trigger.type) continue;
      for (std::size_t side = 0; side < 2; ++side) {
        const Party self = event.party(side);
        const Party other = event.party(1 - side);
        if (!matches(trigger.parties[0], self) || (trigger.parties.size() == 2 && !matches(trigger.parties[1], other)))
          continue;
        found.push_back({event.time, subject_of(self), subject_of(other), event.position, event.speed});
        break;
      }
    }
  }

  void operator()(const CrossingTrigger& trigger) {
    TriggerMemory seen;
    seen.centres.reserve(memory_.centres.size());
    for (const ObjectId id : population_.with_copies(*trigger.zones.objects)) {
      if (population_.spec(id).exists_at(now_)) seen.areas.emplace_back(id, *population_.actor(id).area(now_));
    }
    for (const ObjectId id :
         seen.areas.empty() ? std::vector<ObjectId>() : population_.with_copies(*trigger.bodies.objects)) {
      population_.for_each_present(id, now_,
                                   [&](Subject body) { seen.centres.emplace_back(body, context_.centre_of(body)); });
    }
    for_each_in_both(memory_.areas, seen.areas, [&](ObjectId zone, const Aabb& was, const Aabb& is) {
      for_each_in_both(memory_.centres, seen.centres, [&](Subject body, Vec3 from, Vec3 to) {
        if (body.object != zone) look_for_crossing(trigger.inwards, body, zone, {was, is}, {from, to});
      });
    });
    std::ranges::sort(found, {}, [](const Occurrence& one) { return std::tie(one.time, one.self, one.other); });
    memory_ = std::move(seen);
  }

  void operator()(const TimeTrigger& trigger) {
    auto time = std::ranges::partition_point(trigger.times, [&](double one) { return has_reached(before_, one); });
    for (; time != trigger.times.end() && has_reached(now_, *time); ++time) found.push_back({*time});
  }

  void operator()(const PeriodTrigger& trigger) {
    const auto periods_by = [&](double time) {
      return static_cast<std::int64_t>(std::max(time + time_slack, 0.0) / trigger.period);
    };
    for (std::int64_t i = periods_by(before_) + 1; i <= periods_by(now_); ++i)
      found.push_back({static_cast<double>(i) * trigger.period});
  }

  void operator()(const ThresholdTrigger& trigger) {
    std::vector<ObjectId> within;
    for (const ObjectId id :
         trigger.subjects ? population_.with_copies(*trigger.subjects->objects) : std::vector{ObjectId::none}) {
      Occurrence occurrence{now_, {id}};
      if ((trigger.subjects && !population_.spec(id).exists_at(now_)) || !is_within(trigger, occurrence)) continue;
      within.push_back(id);
      if (std::ranges::binary_search(memory_.within, id)) continue;
      if (trigger.subjects) occurrence.position = context_.centre_of({id});
      found.push_back(occurrence);
    }
    memory_.within = std::move(within);
  }

 private:
  bool matches(const Selection& selection, Party party) const {
    return party.object == ObjectId::none ? selection.kind == Selection::Kind::bounds
                                          : selection.holds(population_.spec(party.object).model);
  }

  Subject subject_of(Party party) const {
    const CrowdMembers* const crowd = party.body != Party::no_body && party.object != ObjectId::none
                                          ? population_.actor(party.object).crowd()
                                          : nullptr;
    if (crowd == nullptr) return {party.object};
    return {party.object, static_cast<std::uint32_t>(index_of(party.body) - index_of(crowd->first_body()))};
  }

  /// The way is swept, so that a fast body does not skip a thin zone. A jump has no way.
  void look_for_crossing(bool inwards, Subject body, ObjectId zone, const std::array<Aabb, 2>& areas,
                         std::array<Vec3, 2> centres) {
    const bool was_in = areas[0].contains(centres[0]);
    const bool is_in = areas[1].contains(centres[1]);
    if (inwards ? was_in : is_in) return;
    const bool has_crossed = was_in != is_in;
    const Vec3 from = centres[0] + (areas[1].centre() - areas[0].centre());
    if (!has_crossed && !areas[1].meets(Aabb::between(from, centres[1]))) return;

    const Vec3 velocity = context_.velocity_of(body);
    const Vec3 relative = velocity - context_.velocity_of({zone});
    const bool has_jumped = length(centres[1] - from) > 2 * length(relative) * tick_seconds + 1;
    const auto passage = has_jumped ? std::nullopt : passage_through(areas[1], from, centres[1]);
    if (!has_crossed && !passage) return;
    const double share = !passage ? 1 : inwards ? passage->first : passage->second;
    found.push_back({mix(before_, now_, share), body, {zone}, mix(centres[0], centres[1], share), length(velocity)});
  }

  bool is_within(const ThresholdTrigger& trigger, const Occurrence& occurrence) {
    RuleContext::Scope scope{occurrence, random_};
    try {
      const std::optional<double> number = context_.evaluate(trigger.value, scope).if_number();
      if (!number)
        throw Diagnostic(trigger.value.place(), "this 'value' is not one number; pick one, as in ball.position.y");
      // Ten additions of 0.1 reach 1.
      constexpr double rounding = 1e-9;
      return *number >= trigger.least - rounding && *number <= trigger.most + rounding;
    } catch (const Absent&) {
      return false;
    }
  }

  std::span<const Event> events_;
  TriggerMemory& memory_;
  Random random_;
  RuleContext& context_;
  const Population& population_;
  double now_;
  double before_;
};

}  // namespace

std::vector<Occurrence> occurrences_of(const Trigger& when, std::span<const Event> events, TriggerMemory& memory,
                                       Random random, RuleContext& context) {
  Detector detector(events, memory, random, context);
  std::visit(detector, when);
  return std::move(detector.found);
}

}  // namespace wobble

#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "sim/body.hpp"

namespace wobble {

/// One side of an event.
struct Party {
  static constexpr BodyId no_body{0xffffffff};

  ObjectId object = ObjectId::none;
  BodyId body = no_body;

  friend auto operator<=>(const Party&, const Party&) = default;
};

/// Something that would make a sound.
struct Event {
  enum class Type { hit, splash, tear, explosion, joint_break };

  Type type = Type::hit;
  /// Simulated time.
  double time = 0;
  /// The second is `none` for the bounds, a juggler's foot, or another part of the first.
  std::array<ObjectId, 2> objects{ObjectId::none, ObjectId::none};
  Vec3 position;
  double speed = 0;

  /// In the order of `objects`. They tell the members of a crowd apart.
  std::array<BodyId, 2> bodies{Party::no_body, Party::no_body};
  /// Both sides belong to the first object.
  bool is_internal = false;

  static Event between(Party a, Party b, Type type, double time, Vec3 position, double speed) {
    if (b < a) std::swap(a, b);
    const bool is_internal = a.object == b.object;
    return {type,       time, {a.object, is_internal ? ObjectId::none : b.object}, position, speed, {a.body, b.body},
            is_internal};
  }

  Party party(std::size_t side) const { return {objects[is_internal ? 0 : side], bodies[side]}; }
};

/// In an order that follows from the events alone.
inline void sort_by_time(std::vector<Event>& events) {
  std::ranges::sort(events, {}, [](const Event& e) {
    return std::tie(e.time, e.objects, e.type, e.speed, e.position.x, e.position.y, e.position.z, e.bodies);
  });
}

/// Anything slower does not bounce, and is no event. Under the usual gravity it would rise less than a third of a
/// pixel.
inline double slowest_hit(Vec3 gravity) { return std::max(0.025 * length(gravity), 1.0); }

/// A hit as one body feels it, which a ball shows by squashing.
struct Hit {
  double time = -1e9;
  /// From the surface towards the body.
  Vec3 normal{0, 1, 0};
  double speed = 0;
};

/// Something entering water.
struct Splash {
  Event event;
  /// Its half width.
  double radius = 0;
};

/// Where bodies, gels and fields report what happens.
struct EventStream {
  /// Those that nobody has taken yet, which others may add to.
  std::vector<Event> events;
  /// Whether hits are listed among them.
  bool lists_hits = true;
  /// Those of the last tick.
  std::vector<Splash> splashes;
  /// By body: the last hit that mattered.
  std::vector<Hit> hits;

  void report_hit(Party a, Party b, double time, Vec3 position, double speed) {
    if (lists_hits) events.push_back(Event::between(a, b, Event::Type::hit, time, position, speed));
  }

  /// Keeps a hit, unless it is a tap that would cut short the squash of a harder one just before.
  void feel(BodyId body, const Hit& next) {
    constexpr double memory = 0.15;
    Hit& last = hits[index_of(body)];
    if (next.speed >= last.speed * square(saturate(1 - (next.time - last.time) / memory))) last = next;
  }

  /// An object has entered a zone's water. If it is slow, there is no splash.
  void report_entry(Party party, ObjectId water, double time, Vec3 position, double speed, double radius) {
    constexpr double slowest = 30;
    if (speed <= slowest) return;
    events.push_back(Event::between(party, {water}, Event::Type::splash, time, position, speed));
    splashes.push_back({events.back(), radius});
  }
};

}  // namespace wobble

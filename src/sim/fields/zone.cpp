#include "sim/fields/zone.hpp"

#include <algorithm>

#include "base/time.hpp"

namespace wobble {

bool Zone::acts_on(ObjectId object) const {
  return !affects.objects || std::ranges::binary_search(*affects.objects, object);
}

void Influence::add(const Zone& zone, Vec3 position, double mass) {
  acceleration += zone.acceleration + zone.force / mass;
  drag += zone.drag;
  if (zone.magnet.strength == 0) return;
  // The pull fades over the last pixel, so that a body can come to rest on the magnet.
  const Vec3 towards = zone.magnet.position - position;
  acceleration += towards * (zone.magnet.strength / std::max(length(towards), 1.0));
}

void Influence::add(const Wind& wind, Vec3 position, Vec3 velocity, double size) {
  const Vec3 flow = wind.at(position);
  const double rate = wind.density * length(flow - velocity) / size;
  acceleration += flow * rate;
  drag += rate;
}

Vec3 Influence::over_tick(Vec3 velocity) const {
  return drag > 1e-9 ? (acceleration / drag - velocity) * drag_over_tick(drag) : acceleration;
}

double drag_over_tick(double drag) {
  const double x = drag * tick_seconds;
  if (x < 0.02) return drag * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5))));
  return (1 - exponential(-x)) * ticks_per_second;
}

}  // namespace wobble

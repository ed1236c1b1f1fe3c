#include "sim/liquid/sweep.hpp"

#include <algorithm>

namespace wobble::physics::liquid {
namespace {

/// How far in front of an edge particles are kept. Two skins are less than a tolerance, so a particle in the seam
/// between two solids that touch is still outside both.
double skin_of(const Solid& solid) { return std::max(0.4 * solid.tolerance, 0.008); }

struct Crossing {
  const Edge* edge = nullptr;
  /// Shares of the way, and of the edge.
  double time = 0;
  double along = 0;
  double skin = 0;

  Vec2 edge_motion() const { return mix(edge->now.from - edge->before.from, edge->now.to - edge->before.to, along); }
};

/// When a point passes through the line of an edge, if it and the edge's ends move evenly. It is exact, so that no way
/// slips between two edges that turn.
double passing_time(const Edge& edge, Vec2 from, Vec2 to) {
  const Vec2 arm = from - edge.before.from;
  const Vec2 span = edge.before.to - edge.before.from;
  const Vec2 arm_change = to - edge.now.from - arm;
  const Vec2 span_change = edge.now.to - edge.now.from - span;
  const double a = cross(arm_change, span_change);
  const double b = cross(arm, span_change) + cross(arm_change, span);
  const double c = cross(arm, span);
  return c > 0 ? saturate(2 * c / (std::sqrt(std::max(b * b - 4 * a * c, 0.0)) - b)) : 0;
}

/// What counts as crossing: ending within the skin, or so far behind that the particle would be lost.
enum class Depth { skin, lost };

/// The first edge that a way crosses, having started in front.
std::optional<Crossing> first_crossing(Vec2 from, Vec2 to, Depth depth, const EdgeList& near, const Solids& solids) {
  std::optional<Crossing> first;
  for (const std::uint32_t index : near) {
    const Edge& edge = solids.edges[index];
    const Solid& solid = solids.list[edge.solid];
    const double skin = skin_of(solid);
    const double last = edge.now.distance(to);
    if (last > 0.9 * (depth == Depth::skin ? skin : -solid.tolerance)) continue;
    if (edge.is_seam || edge.before.distance(from) < -solid.tolerance) continue;
    const auto offer = [&](double time) {
      const Vec2 corner = mix(edge.before.from, edge.now.from, time);
      const Vec2 span = mix(edge.before.to, edge.now.to, time) - corner;
      const double size = length(span);
      const double along = dot(mix(from, to, time) - corner, span) / size;
      const bool is_beside = along > -skin / 2 && along < size + skin / 2;
      if (is_beside && (!first || time < first->time)) first = {&edge, time, saturate(along / size), skin};
    };
    const double time = last >= 0 ? 1 : passing_time(edge, from, to);
    offer(time);
    // One that starts a little inside a curved wall may slide on behind the next edge.
    if (time == 0) offer(1);
  }
  return first;
}

/// Where a point goes if it keeps its place beside an edge.
Vec2 carried_by(const Edge& edge, Vec2 point) {
  return edge.now.from + rotated(unrotated(point - edge.before.from, edge.before.normal), edge.now.normal);
}

/// Between two edges that face each other a particle slides to where they open, or else to the nearer end of the seam.
Vec2 way_out(const Crossing& one, const Crossing& other, double depth) {
  constexpr double most = 0.25;
  const Vec2 opening = one.edge->now.normal + other.edge->now.normal;
  if (length(opening) > 0.05) return normalized(opening) * std::min(2 * depth / length(opening), most);
  const auto span_of = [](const Crossing* crossing) { return crossing->edge->now.to - crossing->edge->now.from; };
  const Crossing* shorter = length(span_of(&one)) < length(span_of(&other)) ? &one : &other;
  return normalized(span_of(shorter)) * (shorter->along < 0.5 ? -most : most);
}

/// An inelastic hit with Coulomb friction.
void stop_at(const Crossing& crossing, const Solid& solid, const Material& material, Particle& particle) {
  const Vec2 normal = crossing.edge->now.normal;
  // A jump gives nothing any speed.
  const Vec2 wall = limited(to_vec3(crossing.edge_motion()), solid.speed).xy();
  const Vec2 relative = particle.velocity.exact() - wall;
  const double closing = -dot(relative, normal);
  if (closing <= 0) return;
  const Vec2 sliding = relative + normal * closing;
  particle.velocity = Float2::of(wall + sliding - limited(to_vec3(sliding), material.friction * closing).xy());
}

/// The grid knows nothing of the last cell before a wall, where its flow would press particles into a line. There a
/// flow towards the wall slows in step with the distance, as it does at a stagnation point, and particles keep about
/// half a spacing off. Each has a distance of its own, so that they can slip past one another.
Vec2 cushioned(const Particle& particle, Vec2 to, double share, const EdgeList& near, const Solids& solids) {
  const Vec2 from = particle.position.exact();
  const Edge* nearest = nullptr;
  double distance = 1;
  for (const std::uint32_t index : near) {
    const Segment& edge = solids.edges[index].before;
    const double own = edge.distance(from);
    if (own <= 0 || own >= distance || dot(from - edge.from, edge.to - edge.from) < 0 ||
        dot(from - edge.to, edge.from - edge.to) < 0)
      continue;
    nearest = &solids.edges[index];
    distance = own;
  }
  if (nearest == nullptr) return to;
  const double approach = std::max(distance - nearest->now.distance(to), 0.0);
  const double wanted = 0.1 + 0.02 * (particle.serial * 5 % 8);
  return to + nearest->now.normal *
                  (std::min(approach, 1.0) * (1 - distance) + 0.2 * share * std::max(wanted - distance, 0.0));
}

Vec2 collide(Particle& particle, Vec2 to, const EdgeList& near, const Solids& solids, const Material& material) {
  constexpr int rounds = 6;
  const Vec2 from = particle.position.exact();
  std::optional<Crossing> last;
  for (int round = 0; round < rounds; ++round) {
    const std::optional<Crossing> crossing = first_crossing(from, to, Depth::skin, near, solids);
    if (!crossing) return to;
    const Segment& edge = crossing->edge->now;
    if (last && round < 3 && dot(last->edge->now.normal, edge.normal) < 0)
      to += way_out(*last, *crossing, crossing->skin - edge.distance(to));
    to += edge.normal * (crossing->skin - edge.distance(to));
    stop_at(*crossing, solids.list[crossing->edge->solid], material, particle);
    last = crossing;
  }
  if (!first_crossing(from, to, Depth::lost, near, solids)) return to;
  // It is cornered, and stays where it is unless an edge comes towards it.
  const std::optional<Crossing> coming = first_crossing(from, from, Depth::skin, near, solids);
  return coming ? carried_by(*coming->edge, from) : from;
}

/// To the nearest point of the solid's outline that is free, and that can be reached without entering another solid.
void eject(Particle& particle, std::uint32_t number, const Solids& solids) {
  const Solid& solid = solids.list[number];
  const Vec2 place = particle.position.exact();
  double nearest = Aabb::endless;
  for (std::uint32_t index = solid.first_edge; index < solid.end_edge; ++index) {
    const Segment& edge = solids.edges[index].now;
    const Vec2 exit = nearest_on_segment(edge.from, edge.to, place) + edge.normal * (2 * skin_of(solid));
    if (length(exit - place) >= nearest || solids.block(place, exit, number) || solids.contain(exit)) continue;
    nearest = length(exit - place);
    particle.position = Float2::of(exit);
  }
}

void eject_from_new_solids(std::span<Particle> particles, const Solids& solids, Team& team) {
  for (std::uint32_t number = 0; number < solids.list.size(); ++number) {
    const Solid& solid = solids.list[number];
    if (!solid.is_new || solid.is_endless) continue;
    team.for_each(particles.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (Particle& particle : particles.subspan(begin, end - begin)) {
        const Vec2 place = particle.position.exact();
        if (solid.box.contains(to_vec3(place)) && solids.contain(place)) eject(particle, number, solids);
      }
    });
  }
}

Aabb box_of_ways(std::span<const Particle> particles, float share) {
  Float2 low = particles.front().position;
  Float2 high = low;
  for (const auto& particle : particles) {
    const Float2 from = particle.position;
    const Float2 to{from.x + particle.move.x * share, from.y + particle.move.y * share};
    low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
    high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
  }
  return {to_vec3(low.exact()), to_vec3(high.exact())};
}

}  // namespace

void sweep(std::span<Particle> particles, double share, const Solids& solids, std::span<const Material> materials,
           Team& team) {
  // Particles are sorted by cell, so a few in a row share one search. Its margin holds what edges push them by.
  constexpr std::size_t group = 16;
  double margin = 1;
  for (const Edge& edge : solids.edges) margin = std::max(margin, 1 + length(edge.now.from - edge.before.from));
  team.for_each((particles.size() + group - 1) / group, 64, [&](std::size_t begin, std::size_t end) {
    EdgeList near;
    for (std::size_t first = begin * group; first < end * group; first += group) {
      const std::span<Particle> some = particles.subspan(first, std::min(group, particles.size() - first));
      const Aabb box = box_of_ways(some, static_cast<float>(share));
      solids.find(box.grown(1), near);
      if (!near.empty() && margin > 1) solids.find(box.grown(margin), near);
      for (Particle& particle : some) {
        Vec2 to = particle.position.exact() + particle.move.exact() * share;
        if (!near.empty()) {
          if (particle.exposure == 0) to = cushioned(particle, to, share, near, solids);
          to = collide(particle, to, near, solids, materials[index_of(particle.liquid)]);
        }
        particle.position = Float2::of(to);
      }
    }
  });

  eject_from_new_solids(particles, solids, team);
}

}  // namespace wobble::physics::liquid

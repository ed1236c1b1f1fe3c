#include "sim/world.hpp"

#include <algorithm>
#include <cmath>

#include "sim/fields/blasting.hpp"
#include "sim/soft/gels.hpp"
#include "sim/dynamics/solver.hpp"
#include "sim/dynamics/sweep.hpp"
#include "sim/fields/zone_forces.hpp"

namespace wobble {
namespace {

using namespace physics;

/// The first body holds the bounds, so that they come first in every pair.
constexpr BodyId walls{0};

}  // namespace

struct World::Mechanics {
  Bodies bodies;
  Solver solver{walls};
  Gels gels{walls};
  std::size_t free_bodies = 0;
  /// The free bodies that have a wall still to pass.
  std::vector<BodyId> outsiders;
  std::vector<Blast> blasts;
  /// For each blast that went off last.
  std::vector<std::vector<Rubble>> rubble;
  std::vector<Splash> next_splashes;
};

World::World(int dimensions, const Aabb& bounds)
    : dimensions_(dimensions), bounds_(bounds), mechanics_(new Mechanics{Bodies(dimensions)}) {
  Body& body = mechanics_->bodies[add({.friction = 1, .ghost = true})];
  body.type = BodyType::kinematic;
  for (int axis = 0; axis < dimensions; ++axis) {
    Vec3 normal;
    normal[axis] = 1;
    if (std::isfinite(bounds.min[axis])) body.solid.pieces.emplace_back(HalfSpace{normal, bounds.min[axis]});
    if (std::isfinite(bounds.max[axis])) body.solid.pieces.emplace_back(HalfSpace{Vec3{} - normal, -bounds.max[axis]});
  }
}

World::~World() = default;

bool World::has_free_bodies() const { return mechanics_->free_bodies > 0 || mechanics_->gels.any_present(); }
Vec3 World::gravity() const { return mechanics_->bodies.gravity; }
void World::set_gravity(Vec3 gravity) { mechanics_->bodies.gravity = gravity; }
BodyState World::state(BodyId id) const { return mechanics_->bodies.state(id); }

BodyId World::add(const BodyDefinition& body) {
  mechanics_->solver.invalidate();
  return mechanics_->bodies.add(body);
}

void World::set_type(BodyId id, BodyType type) {
  Bodies& bodies = mechanics_->bodies;
  Body& body = bodies[id];
  if (body.type == type) return;
  if (body.type == BodyType::dynamic) --mechanics_->free_bodies;
  body.type = type;
  mechanics_->solver.invalidate();
  if (type != BodyType::dynamic) return;

  ++mechanics_->free_bodies;
  body.outside = 0;
  const std::vector<Collider>& sides = bodies[walls].solid.pieces;
  for (std::size_t wall = 0; wall < sides.size(); ++wall) {
    if (distance_to(sides[wall], bodies.courses[body.slot].position) < 0) body.outside |= 1U << wall;
  }
  if (body.outside != 0) mechanics_->outsiders.push_back(id);
}

void World::reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next) {
  mechanics_->bodies.reshape(id, shape);
  mechanics_->bodies[id].next_pieces = next ? compound_of(*next, dimensions_).pieces : std::vector<Collider>();
  if (mechanics_->bodies[id].type != BodyType::disabled) mechanics_->solver.suspect(id);
}

void World::place(BodyId id, const BodyState& state) {
  mechanics_->bodies.place(id, state);
  if (mechanics_->bodies[id].type != BodyType::disabled) mechanics_->solver.suspect(id);
}

void World::set_tread(BodyId id, double speed) { mechanics_->bodies[id].tread = speed; }

void World::shift_centre_of_mass(BodyId id, Vec2 by) {
  Body& body = mechanics_->bodies[id];
  body.solid.centre += to_vec3(by);
  body.reach += length(by);
  for (Collider& piece : body.solid.pieces) {
    for (ConvexPolygon::Side& side : std::get<ConvexPolygon>(piece).sides) side.corner -= by;
  }
}

GelId World::add(const GelDefinition& gel) {
  mechanics_->gels.list.emplace_back(gel, dimensions_);
  return static_cast<GelId>(mechanics_->gels.list.size() - 1);
}

void World::set_type(GelId id, BodyType type) { mechanics_->gels.list[index_of(id)].set_type(type); }
void World::place(GelId id, const BodyState& state) { mechanics_->gels.list[index_of(id)].place(state); }
void World::steer(GelId id, const BodyState& next) { mechanics_->gels.list[index_of(id)].steer(next); }

BodyState World::centre(GelId id) const {
  const Lattice::Centre centre = mechanics_->gels.list[index_of(id)].lattice().centre();
  return {centre.position, centre.velocity};
}

std::optional<Vec3> World::sweep(Vec3 from, Vec3 to, double radius, ObjectId missed) const {
  Sweep sweep(from, to, radius);
  for (const Body& body : mechanics_->bodies.list) {
    if (body.type != BodyType::disabled && body.owner != missed) sweep.meet(mechanics_->bodies, body);
  }
  for (const GelBody& gel : mechanics_->gels.list) {
    if (gel.type() != BodyType::disabled && gel.definition().owner != missed) sweep.meet(gel.surface());
  }
  return sweep.hit();
}

std::size_t World::add_blast(const Blast& blast) {
  mechanics_->blasts.push_back(blast);
  return mechanics_->blasts.size() - 1;
}

void World::detonate() {
  Bodies& bodies = mechanics_->bodies;
  mechanics_->rubble.clear();
  for (const Blast& blast : mechanics_->blasts) {
    std::vector<Rubble>& rubble = mechanics_->rubble.emplace_back();
    for (GelBody& gel : mechanics_->gels.list) {
      if (gel.type() != BodyType::disabled) blast_gel(blast, gel, rubble);
    }
    for (BodyId id = walls; index_of(id) < bodies.list.size(); id = id + 1) {
      if (blast_body(blast, bodies, id)) mechanics_->solver.suspect(id);
    }
    events_.push_back(
        {Event::Type::explosion, seconds_at(tick_), {blast.owner, ObjectId::none}, to_vec3(blast.centre), blast.speed});
  }
  mechanics_->blasts.clear();
}

std::span<const Rubble> World::rubble_of(std::size_t blast) const { return mechanics_->rubble[blast]; }

void World::add_splash(const Splash& splash) { mechanics_->next_splashes.push_back(splash); }

/// A wall closes behind a body once its centre is inside, and it has either cleared the wall or turned back.
void World::let_in() {
  Bodies& bodies = mechanics_->bodies;
  std::erase_if(mechanics_->outsiders, [&](BodyId id) {
    Body& body = bodies[id];
    const Course& course = bodies.courses[body.slot];
    const std::vector<Collider>& sides = bodies[walls].solid.pieces;
    for (std::size_t wall = 0; wall < sides.size(); ++wall) {
      const double inside = distance_to(sides[wall], course.position);
      const bool turned_back = dot(course.velocity, std::get<HalfSpace>(sides[wall]).normal) <= 0;
      if (inside >= (turned_back ? 0 : body.reach)) body.outside &= ~(1U << wall);
    }
    return body.outside == 0 || body.type != BodyType::dynamic;
  });
}

void World::step() {
  const double time = seconds_at(tick_++);
  zones_.swap(next_zones_);
  next_zones_.clear();
  splashes_.swap(mechanics_->next_splashes);
  mechanics_->next_splashes.clear();
  Bodies& bodies = mechanics_->bodies;
  Solver& solver = mechanics_->solver;
  Gels& gels = mechanics_->gels;
  const bool with_bodies = mechanics_->free_bodies > 0;
  const bool with_gels = gels.any_present();
  if (!with_bodies) solver.invalidate();

  if (with_bodies) {
    let_in();
    solver.prepare(bodies);
    // Once there has been a pull, bodies must also learn that it has ended.
    if (!zones_.empty() || !bodies.pulls.empty()) apply_zones(zones_, time, bodies, splashes_);
  }
  if (with_gels) gels.step({time, zones_, splashes_, events_, hits_wanted_}, bodies);
  if (with_bodies) solver.step(time, bodies, hits_wanted_ ? &events_ : nullptr);
  if (with_gels) gels.learn(bodies);
  for (const Splash& splash : splashes_) events_.push_back(splash.event);
}

WorldState World::capture() const {
  WorldState state;
  state.bodies.reserve(mechanics_->bodies.list.size());
  for (std::size_t i = 0; i < mechanics_->bodies.list.size(); ++i)
    state.bodies.push_back(this->state(static_cast<BodyId>(i)));
  for (const GelBody& gel : mechanics_->gels.list) state.gels.push_back(gel.state());
  return state;
}

void World::interpolate(WorldState& earlier, double share, double time) const {
  for (std::size_t i = 0; i < earlier.bodies.size(); ++i)
    earlier.bodies[i] = mix(earlier.bodies[i], state(static_cast<BodyId>(i)), share, time);
  for (std::size_t i = 0; i < earlier.gels.size(); ++i)
    earlier.gels[i].approach(mechanics_->gels.list[i].state(), share);
}

Vec3 World::acceleration_at(Vec3 point, Vec3 velocity, ObjectId object, double density) const {
  Influence influence{gravity()};
  for (const Zone& zone : zones_) {
    if (!zone.area.contains(point) || !zone.acts_on(object)) continue;
    influence.add(zone, point, 1);
    if (!zone.water) continue;
    influence.acceleration -= gravity() * (zone.water->density / density);
    influence.drag += zone.water->drag;
  }
  return influence.over_tick(velocity);
}

std::optional<ObjectId> World::water_at(Vec3 point, ObjectId object) const {
  for (const Zone& zone : zones_) {
    if (zone.water && zone.area.contains(point) && zone.acts_on(object)) return zone.owner;
  }
  return {};
}

std::function<bool(Vec3, double)> World::vacancy(const Aabb& within) const {
  struct Obstacle {
    const Collider* piece;
    Pose pose;
  };
  const Bodies& bodies = mechanics_->bodies;
  std::vector<Obstacle> near;
  std::vector<FloatAabb> boxes;
  for (const Body& body : std::span(bodies.list).subspan(index_of(walls) + 1)) {
    if (body.type == BodyType::disabled || !within.grown(body.reach).contains(bodies.courses[body.slot].position)) continue;
    const Pose pose = bodies.pose(body.slot);
    for (const Collider& piece : body.solid.pieces) {
      near.push_back({&piece, pose});
      boxes.push_back(FloatAabb::around(aabb_of(piece, pose)));
    }
  }

  std::vector<Obstacle> obstacles;
  std::vector<FloatAabb> sorted_boxes;
  for (const std::uint32_t i : Bvh::spatial_order(boxes)) {
    obstacles.push_back(near[i]);
    sorted_boxes.push_back(boxes[i]);
  }
  Bvh tree;
  tree.build(sorted_boxes);
  return [obstacles = std::move(obstacles), tree = std::move(tree), found = std::vector<std::uint32_t>()](
             Vec3 centre, double radius) mutable {
    tree.find(FloatAabb::around(Aabb{centre, centre}.grown(radius)), 0, found);
    return std::ranges::all_of(found, [&](std::uint32_t i) {
      return distance_to(*obstacles[i].piece, obstacles[i].pose.to_local(centre)) >= radius;
    });
  };
}

}  // namespace wobble

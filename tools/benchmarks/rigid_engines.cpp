#include "benchmarks/rigid_engines.hpp"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <algorithm>

#include "sim/collision/narrow_phase.hpp"
#include "sim/world.hpp"

namespace wobble::bench {
namespace {

/// What stands for the bounds in the peers.
std::vector<Convex> walls_of(const Setup& setup) {
  return {Convex::box({50, 2000}, {-50, -2000}), Convex::box({50, 2000}, {setup.width + 50, -2000}),
          Convex::box({setup.width / 2 + 100, 50}, {setup.width / 2, 50})};
}

Shape shape_of(const Convex& convex) {
  if (convex.corners.empty()) return BallShape{convex.radius};
  if (convex.corners.size() == 2)
    return RodShape{to_vec3(convex.corners[0]), to_vec3(convex.corners[1]), convex.radius};
  return PolygonShape{convex.corners};
}

class Wobble : public Engine {
 public:
  Wobble(const Setup& setup, Sleep sleep)
      : world_(2, {{0, -Aabb::endless}, {setup.width, 0}}),
        drum_state_{.position = to_vec3(setup.drum_centre), .spin = {0, 0, setup.drum_spin}} {
    world_.set_gravity({0, Setup::gravity});
    world_.stream().lists_hits = false;
    world_.allow_sleep(sleep == Sleep::on);
    const auto add = [&](Shape shape, const BodyState& state, BodyType type) {
      const BodyId id = world_.add({.shape = std::move(shape), .material = {.friction = setup.friction}});
      world_.place(id, state);
      world_.set_type(id, type);
      return id;
    };
    for (const auto& [shape, position, angle] : setup.bodies)
      bodies_.push_back(add(shape_of(shape), {.position = to_vec3(position), .angle = angle}, BodyType::dynamic));
    CompoundShape drum;
    for (const Convex& part : setup.drum) drum.parts.push_back({PolygonShape{part.corners}});
    if (!drum.parts.empty()) drum_ = add(drum, drum_state_, BodyType::kinematic);
  }

  void step() override {
    for (int i = 0; i < ticks_per_second / steps_per_second; ++i) {
      drum_state_.angle = {drum_state_.spin.z * seconds_at(world_.tick())};
      if (drum_) world_.place(*drum_, drum_state_);
      world_.step();
    }
  }

  std::vector<Motion> motions() const override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const BodyId body : bodies_) {
      const BodyState state = world_.state(body);
      all.push_back({state.position.xy(), state.velocity.xy(), state.angle});
    }
    return all;
  }

 private:
  World world_;
  std::vector<BodyId> bodies_;
  std::optional<BodyId> drum_;
  BodyState drum_state_;
};

class Chipmunk : public Engine {
 public:
  explicit Chipmunk(const Setup& setup) : friction_(std::sqrt(setup.friction)) {  // it multiplies the two
    cpSpaceSetGravity(space_, {0, Setup::gravity});
    // Its best for bodies of about one size.
    cpSpaceUseSpatialHash(space_, setup.unit, 10 * static_cast<int>(setup.bodies.size()));
    for (const Convex& wall : walls_of(setup)) add(cpSpaceGetStaticBody(space_), wall);
    for (const auto& [shape, position, angle] : setup.bodies) {
      cpBody* body = bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(0, 0)));
      cpBodySetPosition(body, {position.x, position.y});
      cpBodySetAngle(body, angle.radians());
      cpShapeSetDensity(add(body, shape), 0.01);
    }
    cpBodySetPosition(drum_, {setup.drum_centre.x, setup.drum_centre.y});
    cpBodySetAngularVelocity(drum_, Angle{setup.drum_spin}.radians());
    for (const Convex& part : setup.drum) add(drum_, part);
  }
  ~Chipmunk() override {
    cpSpaceFree(space_);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies_, cpBodyFree);
    cpBodyFree(drum_);
  }

  void step() override { cpSpaceStep(space_, 1.0 / steps_per_second); }

  std::vector<Motion> motions() const override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const cpBody* body : bodies_) {
      const cpVect position = cpBodyGetPosition(body);
      const cpVect velocity = cpBodyGetVelocity(body);
      all.push_back({{position.x, position.y}, {velocity.x, velocity.y}, Angle::from_radians(cpBodyGetAngle(body))});
    }
    return all;
  }

 private:
  cpShape* add(cpBody* body, const Convex& convex) {
    std::vector<cpVect> corners(convex.corners.size());
    std::ranges::transform(convex.corners, corners.begin(), [](Vec2 corner) { return cpv(corner.x, corner.y); });
    const int count = static_cast<int>(corners.size());
    cpShape* shape = count == 0   ? cpCircleShapeNew(body, convex.radius, {})
                     : count == 2 ? cpSegmentShapeNew(body, corners[0], corners[1], convex.radius)
                                  : cpPolyShapeNew(body, count, corners.data(), cpTransformIdentity, 0);
    cpShapeSetFriction(shape, friction_);
    return shapes_.emplace_back(cpSpaceAddShape(space_, shape));
  }

  double friction_;
  cpSpace* space_ = cpSpaceNew();
  cpBody* drum_ = cpSpaceAddBody(space_, cpBodyNewKinematic());
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

class Box2d : public Engine {
 public:
  explicit Box2d(const Setup& setup)
      : unit_(setup.unit), friction_(static_cast<float>(setup.friction)), world_(metres({0, Setup::gravity})) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);  // a pile does not need it, and it would make Box2D many times slower
    b2BodyDef definition;
    b2Body* walls = world_.CreateBody(&definition);
    for (const Convex& wall : walls_of(setup)) add(*walls, wall);

    definition.type = b2_dynamicBody;
    for (const auto& [shape, position, angle] : setup.bodies) {
      definition.position = metres(position);
      definition.angle = static_cast<float>(angle.radians());
      add(*bodies_.emplace_back(world_.CreateBody(&definition)), shape);
    }

    definition.type = b2_kinematicBody;
    definition.position = metres(setup.drum_centre);
    definition.angle = 0;
    definition.angularVelocity = static_cast<float>(Angle{setup.drum_spin}.radians());
    b2Body* drum = world_.CreateBody(&definition);
    for (const Convex& part : setup.drum) add(*drum, part);
  }

  void step() override { world_.Step(1.0F / steps_per_second, 8, 3); }

  std::vector<Motion> motions() const override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const b2Body* body : bodies_)
      all.push_back(
          {pixels(body->GetPosition()), pixels(body->GetLinearVelocity()), Angle::from_radians(body->GetAngle())});
    return all;
  }

 private:
  b2Vec2 metres(Vec2 v) const { return {static_cast<float>(v.x / unit_), static_cast<float>(v.y / unit_)}; }
  Vec2 pixels(b2Vec2 v) const { return Vec2{v.x, v.y} * unit_; }

  void add(b2Body& body, const Convex& convex) const {
    const auto add_ball = [&](Vec2 centre) {
      b2CircleShape ball;
      ball.m_p = metres(centre);
      ball.m_radius = metres({convex.radius, 0}).x;
      body.CreateFixture(&ball, 1)->SetFriction(friction_);
    };
    if (convex.corners.empty()) return add_ball({});

    // It has no capsule, so that is two balls and a box.
    std::vector<Vec2> outline = convex.corners;
    if (outline.size() == 2) {
      std::ranges::for_each(outline, add_ball);
      outline = Convex::box({outline[1].x, convex.radius}).corners;
    }
    std::vector<b2Vec2> corners(outline.size());
    std::ranges::transform(outline, corners.begin(), [&](Vec2 corner) { return metres(corner); });
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int>(corners.size()));
    body.CreateFixture(&polygon, 1)->SetFriction(friction_);
  }

  double unit_;
  float friction_;
  b2World world_;
  std::vector<b2Body*> bodies_;
};

double mean_overlap_of(const Setup& setup, const std::vector<Engine::Motion>& motions) {
  struct Placed {
    physics::Collider collider;
    physics::Pose pose;
  };
  std::vector<Placed> all;
  all.reserve(motions.size());
  for (std::size_t i = 0; i < motions.size(); ++i) {
    all.push_back({physics::compound_of(shape_of(setup.bodies[i].shape), 2).colliders.front(),
                   physics::Pose::turned(to_vec3(motions[i].position), motions[i].angle)});
  }
  std::ranges::sort(all, {}, [](const Placed& placed) { return placed.pose.origin.x; });
  double sum = 0;
  int pairs = 0;
  for (auto one = all.begin(); one != all.end(); ++one) {
    for (auto other = one + 1; other != all.end() && other->pose.origin.x - one->pose.origin.x < 2 * setup.unit;
         ++other) {
      const double overlap = -physics::collide({one->collider, one->pose}, {other->collider, other->pose}).separation;
      sum += std::max(overlap, 0.0);
      pairs += overlap > 0 ? 1 : 0;
    }
  }
  return 100 * sum / std::max(pairs, 1) / setup.unit;
}

}  // namespace

std::unique_ptr<Engine> in_wobble(const Setup& setup, Sleep sleep) { return std::make_unique<Wobble>(setup, sleep); }
std::unique_ptr<Engine> in_chipmunk(const Setup& setup) { return std::make_unique<Chipmunk>(setup); }
std::unique_ptr<Engine> in_box2d(const Setup& setup) { return std::make_unique<Box2d>(setup); }

Survey::Survey(const Setup& setup, const Engine& engine) {
  const std::vector<Engine::Motion> motions = engine.motions();
  const auto count = static_cast<double>(motions.size());
  for (std::size_t i = 0; i < motions.size(); ++i) {
    const Vec2 place = motions[i].position;
    is_contained &= place.x > -50 && place.x < setup.width + 50 && place.y < 50;
    is_contained &=
        setup.drum.empty() || length(place - setup.drum_centre) < length(setup.drum.front().corners.front());
    mean_height -= place.y / count;
    mean_speed += length(motions[i].velocity) / count;
    farthest_move = std::max(farthest_move, length(place - setup.bodies[i].position));
  }
  mean_overlap = mean_overlap_of(setup, motions);
}

}  // namespace wobble::bench

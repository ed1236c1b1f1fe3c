// 3D boxes beside Bullet, at its usual 60 steps a second and 10 iterations. Nobody sleeps, and each engine is timed
// over the whole of the same scene, from the fall to the rest.
#include <btBulletDynamicsCommon.h>

#include <deque>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "benchmarks/harness.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "sim/world.hpp"

namespace wobble::bench {
namespace {

constexpr double duration = 6;
/// Of a cube. It is a metre to Bullet.
constexpr double side = 20;
constexpr double friction = 0.6;

/// Ten layers of tilted cubes that fall into a square bin.
struct Heap {
  explicit Heap(int across) : width(36.0 * across) {
    Random random(1);
    for (int i = 0; i < 10 * across * across; ++i) {
      const int row = i / across % across;
      const int layer = i / across / across;
      const Vec3 turn{random.between(-2, 2), random.between(-2, 2), random.between(-2, 2)};
      boxes.push_back(
          {.position = Vec3{i % across + 0.5, layer + 0.5, row + 0.5} * 36, .orientation = Rotation::by(turn)});
    }
  }

  double width;
  std::vector<BodyState> boxes;
};

std::vector<BodyState> run_wobble(const Heap& heap) {
  World world(3, {{}, {heap.width, Aabb::endless, heap.width}});
  world.set_gravity({0, -980, 0});
  world.stream().lists_hits = false;
  world.allow_sleep(false);
  std::vector<BodyId> ids;
  for (const BodyState& box : heap.boxes) {
    ids.push_back(world.add({.shape = BoxShape{{side, side, side}}, .material = {.friction = friction}}));
    world.place(ids.back(), box);
    world.set_type(ids.back(), BodyType::dynamic);
  }
  while (seconds_at(world.tick()) < duration) world.step();
  std::vector<BodyState> ends(ids.size());
  std::ranges::transform(ids, ends.begin(), [&](BodyId id) { return world.state(id); });
  return ends;
}

btVector3 metres(Vec3 v) {
  return {static_cast<btScalar>(v.x / side), static_cast<btScalar>(v.y / side), static_cast<btScalar>(v.z / side)};
}
Vec3 pixels(const btVector3& v) { return Vec3{v.x(), v.y(), v.z()} * side; }

std::vector<BodyState> run_bullet(const Heap& heap) {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btBoxShape cube(metres(Vec3{side, side, side} / 2));
  btBoxShape block(metres({heap.width, heap.width, heap.width}));
  std::deque<btRigidBody> bodies;
  btDiscreteDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
  world.setGravity(metres({0, -980, 0}));
  const auto add = [&](btBoxShape& shape, btScalar mass, const BodyState& state) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape, inertia);
    const btVector3 v = metres(state.orientation.v * side);
    body.setCenterOfMassTransform(
        btTransform({v.x(), v.y(), v.z(), static_cast<btScalar>(state.orientation.w)}, metres(state.position)));
    body.setFriction(static_cast<btScalar>(std::sqrt(friction)));  // it multiplies the two
    body.setActivationState(mass > 0 ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
    world.addRigidBody(&body);
  };
  for (const BodyState& box : heap.boxes) add(cube, 1, box);
  for (const Vec3 place : {Vec3{0.5, -1, 0.5}, {-1, 1, 0.5}, {2, 1, 0.5}, {0.5, 1, -1}, {0.5, 1, 2}})
    add(block, 0, {place * heap.width});
  for (int i = 0; i < duration * 60; ++i) world.stepSimulation(1.0F / 60, 0);

  std::vector<BodyState> ends;
  for (std::size_t i = 0; i < heap.boxes.size(); ++i) {
    const btQuaternion q = bodies[i].getOrientation();
    ends.push_back({pixels(bodies[i].getCenterOfMassPosition()),
                    pixels(bodies[i].getLinearVelocity()),
                    {},
                    renormalized({{q.x(), q.y(), q.z()}, q.w()})});
  }
  return ends;
}

struct HeapSurvey {
  explicit HeapSurvey(const std::vector<BodyState>& boxes) {
    using namespace physics;
    const Collider cube = Cuboid::of(BoxShape{{side, side, side}});
    int pairs = 0;
    for (auto one = boxes.begin(); one != boxes.end(); ++one) {
      is_contained = is_contained && one->position.y > 0;
      mean_speed += length(one->velocity) / static_cast<double>(boxes.size());
      for (auto other = boxes.begin(); other != one; ++other) {
        if (length(one->position - other->position) > 2 * side) continue;
        const double overlap = -collide({cube, Pose::of(*one, false)}, {cube, Pose::of(*other, false)}).separation;
        mean_overlap += std::max(overlap, 0.0);
        pairs += overlap > 0 ? 1 : 0;
      }
    }
    mean_overlap *= 100 / side / std::max(pairs, 1);
  }

  bool is_contained = true;
  double mean_speed = 0;
  /// Over the pairs that touch, in percent of a side.
  double mean_overlap = 0;
};

void race_bullet(Report& report) {
  const Heap heap(10);
  std::array<std::vector<BodyState>, 2> ends;
  const auto times = race(3, {[&] { ends[0] = run_wobble(heap); }, [&] { ends[1] = run_bullet(heap); }});
  const HeapSurvey ours(ends[0]);
  const HeapSurvey theirs(ends[1]);
  report.require("no box has left", ours.is_contained && theirs.is_contained);
  report.figure("A heap of 1,000: wobble, per simulated second", times[0] * 1000 / duration, "ms");
  report.at_least("  times as fast as Bullet", times[1] / times[0], 2, "x");
  report.figure("  mean overlap at the end", ours.mean_overlap, "%");
  report.at_least("    Bullet's, times that", theirs.mean_overlap / ours.mean_overlap, 1, "x");
  report.figure("  mean speed at the end", ours.mean_speed, "px/s");
  report.figure("    Bullet's", theirs.mean_speed, "px/s");
}

void race_threads(Report& report) {
  const auto on = [](int threads, int across) { with_threads(threads, [&] { run_wobble(Heap(across)); }); };
  const auto times = race(1, {[&] { on(1, 10); }, [&] { on(1, 32); }, [&] { on(2, 32); }});
  report.figure("A heap of 10,240: times as long as 1,000", times[1] / times[0], "x");
  report.figure("  two threads, times as fast as one", times[1] / times[2], "x");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("3D boxes: six seconds on one thread, unless it says otherwise", [](Report& report) {
    wobble::with_threads(1, [&] { race_bullet(report); });
    race_threads(report);
  });
}

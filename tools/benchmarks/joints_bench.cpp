// A hanging net of hinged balls beside Box2D 2.4, at its usual 60 steps a second and its usual iterations. Nobody
// sleeps.
#include <box2d/box2d.h>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "sim/world.hpp"

namespace wobble::bench {
namespace {

constexpr double duration = 6;
/// Between neighbours. It is a metre to Box2D.
constexpr double mesh_size = 20;

/// Each ball is hinged to the one before and the one above, half way between them. The top row is static. The rest
/// starts with a wave, so that it keeps moving, and its balls pass through one another.
struct Net {
  int across = 50;
  int down = 51;

  int size() const { return across * down; }
  bool is_held(int ball) const { return ball < across; }
  Vec2 place(int ball) const {
    const int row = ball / across;
    return Vec2{1.0 * (ball % across), 1.0 * row} * mesh_size;
  }
  Vec2 velocity(int ball) const { return {200 * sin(Angle{place(ball).y / 4}), 0}; }
  void for_each_hinge(const auto& visit) const {
    for (int ball = across; ball < size(); ++ball) {
      visit(ball, ball - across, mix(place(ball), place(ball - across), 0.5));
      if (ball % across > 0) visit(ball, ball - 1, mix(place(ball), place(ball - 1), 0.5));
    }
  }
};

// These two return the mean gap at a hinge at the end, in percent of the mesh.

double net_in_wobble(const Net& net) {
  World world(2, Aabb::everywhere());
  world.set_gravity({0, 980});
  world.allow_sleep(false);
  std::vector<BodyId> balls;
  for (int i = 0; i < net.size(); ++i) {
    balls.push_back(world.add({.filter = {.mask = 0}, .shape = BallShape{0.4 * mesh_size}}));
    world.place(balls.back(), {to_vec3(net.place(i)), to_vec3(net.velocity(i))});
    world.set_type(balls.back(), net.is_held(i) ? BodyType::kinematic : BodyType::dynamic);
  }
  net.for_each_hinge([&](int first, int second, Vec2 place) {
    world.connect(world.add_joint(ObjectId::none),
                  {.ends = {balls[first], balls[second]}, .anchors = {to_vec3(place), to_vec3(place)}});
  });
  while (seconds_at(world.tick()) < duration) world.step();
  const std::vector<JointState> joints = world.capture().joints;
  double sum = 0;
  for (const JointState& joint : joints) sum += length(joint.anchors[0] - joint.anchors[1]);
  return 100 * sum / mesh_size / static_cast<double>(joints.size());
}

double net_in_box2d(const Net& net) {
  const auto metres = [](Vec2 v) {
    return b2Vec2(static_cast<float>(v.x / mesh_size), static_cast<float>(v.y / mesh_size));
  };
  b2World world(metres({0, 980}));
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);
  b2CircleShape circle;
  circle.m_radius = 0.4F;
  b2FixtureDef fixture;
  fixture.shape = &circle;
  fixture.density = 1;
  fixture.filter.maskBits = 0;
  std::vector<b2Body*> balls;
  for (int i = 0; i < net.size(); ++i) {
    b2BodyDef body;
    body.type = net.is_held(i) ? b2_staticBody : b2_dynamicBody;
    body.position = metres(net.place(i));
    body.linearVelocity = metres(net.velocity(i));
    balls.emplace_back(world.CreateBody(&body))->CreateFixture(&fixture);
  }
  net.for_each_hinge([&](int first, int second, Vec2 place) {
    b2RevoluteJointDef hinge;
    hinge.Initialize(balls[first], balls[second], metres(place));
    world.CreateJoint(&hinge);
  });
  for (int i = 0; i < duration * 60; ++i) world.Step(1.0F / 60, 8, 3);
  double sum = 0;
  for (b2Joint* joint = world.GetJointList(); joint != nullptr; joint = joint->GetNext())
    sum += (joint->GetAnchorA() - joint->GetAnchorB()).Length();
  return 100 * sum / world.GetJointCount();
}

void race_the_net(Report& report) {
  std::array<double, 2> gaps{};
  const auto times = race(3, {[&] { gaps[0] = net_in_wobble({}); }, [&] { gaps[1] = net_in_box2d({}); },
                              [&] { net_in_wobble({.across = 500}); }});
  report.figure("A net of 2,500: wobble, per simulated second", times[0] * 1000 / duration, "ms");
  report.at_least("  times as fast as Box2D 2.4", times[1] / times[0], 1, "x");
  report.figure("  mean stretch at the end", gaps[0], "%");
  report.at_least("    Box2D's, times that", gaps[1] / gaps[0], 1, "x");
  report.figure("A net of 25,000: times as long", times[2] / times[0], "x");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Joints: six seconds on one thread",
                       [](Report& report) { wobble::with_threads(1, [&] { race_the_net(report); }); });
}

// A pile of balls beside Chipmunk and Box2D. All three drop the same balls into the same box, let them settle, and are
// then timed on the pile. Nobody sleeps, and each peer takes its usual 60 steps a second with its usual iterations.
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "benchmarks/harness.hpp"
#include "sim/world.hpp"
#include "support/program.hpp"

namespace wobble::bench {
namespace {

constexpr double radius = 5;
constexpr double gravity = 980;
constexpr double friction = 0.4;
constexpr int steps_per_second = 60;

/// Fifty loose rows, as wide as the count needs. The floor is at y = 0.
struct Drop {
  explicit Drop(int count) : width(0.21 * count + 2 * radius) {
    Random random(1);
    const int columns = count / 50;
    for (int i = 0; i < count; ++i) {
      const int row = i / columns;
      places.push_back(
          {radius + 10.5 * (i % columns + 0.5 * (row % 2)) + random.between(0, 0.4), -radius - 10.5 * row});
    }
  }

  double width;
  std::vector<Vec2> places;
};

class Pile {
 public:
  virtual ~Pile() = default;
  virtual void step() = 0;
  virtual std::vector<Vec2> places() const = 0;

  void run(double seconds) {
    for (int i = 0; i < seconds * steps_per_second; ++i) step();
  }
};

class WobblePile : public Pile {
 public:
  explicit WobblePile(const Drop& drop) : world_(2, {{0, -Aabb::endless}, {drop.width, 0}}) {
    world_.set_gravity({0, gravity});
    world_.want_hits(false);
    for (const Vec2 place : drop.places) {
      balls_.push_back(world_.add({.shape = BallShape{radius}, .friction = friction}));
      world_.place(balls_.back(), {.position = to_vec3(place)});
      world_.set_type(balls_.back(), BodyType::dynamic);
    }
  }

  void step() override {
    for (int i = 0; i < ticks_per_second / steps_per_second; ++i) world_.step();
  }
  std::vector<Vec2> places() const override {
    std::vector<Vec2> all;
    all.reserve(balls_.size());
    for (const BodyId ball : balls_) all.push_back(world_.state(ball).position.xy());
    return all;
  }

 private:
  World world_;
  std::vector<BodyId> balls_;
};

class ChipmunkPile : public Pile {
 public:
  explicit ChipmunkPile(const Drop& drop) {
    cpSpaceSetGravity(space_, {0, gravity});
    cpSpaceUseSpatialHash(space_, 2 * radius, 10 * static_cast<int>(drop.places.size()));  // its best for equal balls
    for (const cpBB wall :
         {cpBB{-99, -2000, 0, 0}, cpBB{drop.width, -2000, drop.width + 99, 0}, cpBB{-99, 0, drop.width + 99, 99}}) {
      add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), wall, 0), 1);
    }
    for (const Vec2 place : drop.places) {
      bodies_.push_back(cpSpaceAddBody(space_, cpBodyNew(1, cpMomentForCircle(1, 0, radius, {}))));
      cpBodySetPosition(bodies_.back(), {place.x, place.y});
      add(cpCircleShapeNew(bodies_.back(), radius, {}), std::sqrt(friction));  // it multiplies the two
    }
  }
  ~ChipmunkPile() override {
    cpSpaceFree(space_);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies_, cpBodyFree);
  }
  ChipmunkPile(const ChipmunkPile&) = delete;
  ChipmunkPile& operator=(const ChipmunkPile&) = delete;

  void step() override { cpSpaceStep(space_, 1.0 / steps_per_second); }
  std::vector<Vec2> places() const override {
    std::vector<Vec2> all;
    all.reserve(bodies_.size());
    for (const cpBody* body : bodies_) all.push_back({cpBodyGetPosition(body).x, cpBodyGetPosition(body).y});
    return all;
  }

 private:
  void add(cpShape* shape, double shape_friction) {
    shapes_.push_back(cpSpaceAddShape(space_, shape));
    cpShapeSetFriction(shape, shape_friction);
  }

  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

class Box2dPile : public Pile {
 public:
  explicit Box2dPile(const Drop& drop) : world_(metres({0, gravity})) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);  // a pile does not need it, and it would make Box2D many times slower
    b2BodyDef definition;
    b2Body* walls = world_.CreateBody(&definition);
    for (const auto& [centre, half] : {std::pair<Vec2, Vec2>{{-50, -1000}, {50, 1000}},
                                       {{drop.width + 50, -1000}, {50, 1000}},
                                       {{drop.width / 2, 50}, {drop.width, 50}}}) {
      b2PolygonShape wall;
      wall.SetAsBox(metres(half).x, metres(half).y, metres(centre), 0);
      walls->CreateFixture(&wall, 0)->SetFriction(static_cast<float>(friction));
    }
    definition.type = b2_dynamicBody;
    b2CircleShape ball;
    ball.m_radius = metres({radius, 0}).x;
    for (const Vec2 place : drop.places) {
      definition.position = metres(place);
      bodies_.push_back(world_.CreateBody(&definition));
      bodies_.back()->CreateFixture(&ball, 1)->SetFriction(static_cast<float>(friction));
    }
  }

  void step() override { world_.Step(1.0F / steps_per_second, 8, 3); }
  std::vector<Vec2> places() const override {
    std::vector<Vec2> all;
    all.reserve(bodies_.size());
    for (const b2Body* body : bodies_)
      all.push_back(Vec2{body->GetPosition().x, body->GetPosition().y} * pixels_per_metre);
    return all;
  }

 private:
  /// Box2D is tuned for bodies of about a metre.
  static constexpr double pixels_per_metre = 2 * radius;
  static b2Vec2 metres(Vec2 v) {
    return {static_cast<float>(v.x / pixels_per_metre), static_cast<float>(v.y / pixels_per_metre)};
  }

  b2World world_;
  std::vector<b2Body*> bodies_;
};

/// Over the pairs that touch, in percent of a diameter.
double mean_overlap(std::vector<Vec2> places) {
  std::ranges::sort(places, {}, &Vec2::x);
  double sum = 0;
  int pairs = 0;
  for (auto ball = places.begin(); ball != places.end(); ++ball) {
    for (auto other = ball + 1; other != places.end() && other->x - ball->x < 2 * radius; ++other) {
      const double overlap = 2 * radius - length(*other - *ball);
      sum += std::max(overlap, 0.0);
      pairs += overlap > 0 ? 1 : 0;
    }
  }
  return 100 * sum / pairs / (2 * radius);
}

/// Of the balls' centres above the floor. Fifty rigid rows would give 212 px.
double mean_height(const std::vector<Vec2>& places) {
  double height = 0;
  for (const Vec2 place : places) height -= place.y / static_cast<double>(places.size());
  return height;
}

/// The peers' piles sink deep into themselves, so this asks only that no ball has left the box, and that it is a pile.
bool is_piled(const Pile& pile, const Drop& drop) {
  const std::vector<Vec2> places = pile.places();
  const auto inside = [&](Vec2 place) { return place.x > -50 && place.x < drop.width + 50 && place.y < 50; };
  return std::ranges::all_of(places, inside) && mean_height(places) > 100 && mean_height(places) < 260;
}

void race_the_peers(Report& report) {
  const Drop drop(10'000);
  WobblePile ours(drop);
  ChipmunkPile chipmunk(drop);
  Box2dPile box2d(drop);
  const auto falling = race(1, {[&] { ours.run(2); }, [&] { chipmunk.run(2); }, [&] { box2d.run(2); }});
  const auto piled = race(5, {[&] { ours.run(0.2); }, [&] { chipmunk.run(0.2); }, [&] { box2d.run(0.2); }});
  report.require("all three hold a pile", is_piled(ours, drop) && is_piled(chipmunk, drop) && is_piled(box2d, drop));
  report.figure("wobble, per simulated second", piled[0] * 5000, "ms");
  report.at_least("times as fast as Chipmunk", piled[1] / piled[0], 8, "x");
  report.at_least("times as fast as Box2D 2.4", piled[2] / piled[0], 12, "x");
  report.figure("while falling and settling: times as fast as Chipmunk", falling[1] / falling[0], "x");
  report.figure("while falling and settling: times as fast as Box2D", falling[2] / falling[0], "x");
  report.at_most("mean overlap", mean_overlap(ours.places()), 0.5, "%");
  report.figure("Chipmunk's", mean_overlap(chipmunk.places()), "%");
  report.figure("Box2D's", mean_overlap(box2d.places()), "%");
  report.figure("mean height", mean_height(ours.places()), "px");
  report.figure("Chipmunk's", mean_height(chipmunk.places()), "px");
  report.figure("Box2D's", mean_height(box2d.places()), "px");
}

void race_itself(Report& report) {
  const Drop drop(100'000);
  WobblePile small{Drop(10'000)};
  WobblePile large(drop);
  with_threads(2, [&] {
    small.run(2);
    large.run(2);
  });
  const auto on = [](int threads, Pile& pile) { with_threads(threads, [&] { pile.run(0.2); }); };
  const auto times = race(5, {[&] { on(1, small); }, [&] { on(1, large); }, [&] { on(2, large); }});
  report.require("the large pile holds", is_piled(large, drop));
  report.at_most("100,000 balls: times as long as 10,000", times[1] / times[0], 13, "x");
  report.at_least("100,000 balls: two threads, times as fast as one", times[1] / times[2], 1.7, "x");
}

/// Through the whole program, at 1080p.
void weigh_large_crowds(Report& report) {
  const auto peak_megabytes = [&](const std::string& crowd) {
    const testing::ScratchFolder folder;
    const testing::Finished done = testing::run_wobble(folder, {"render", "-", "-o", "frames/", "--threads", "2"},
                                                       "{size: [1920, 1080], duration: 1.6, fps: 10, " + crowd + "}");
    report.require("100,000 balls render", done.status == 0);
    return done.peak_megabytes;
  };
  const std::string balls = "objects: [{type: ball, count: 100000, bounce: 0.2, ";
  report.at_most("100,000 balls, 50 rows deep: peak memory",
                 peak_megabytes("world: {bounds: [[0, 480], [21000, 1080]]}, " + balls + "radius: 5}]"), 200, "MB");
  report.at_most("100,000 balls collapsing from a full screen: peak memory", peak_megabytes(balls + "radius: 1.5}]"),
                 200, "MB");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble;
  return bench::run_benchmark("Piled balls: 10,000 on one thread, unless it says otherwise", [](bench::Report& report) {
    bench::weigh_large_crowds(report);  // first, since a child's peak counts this process's memory
    with_threads(1, [&] { bench::race_the_peers(report); });
    bench::race_itself(report);
  });
}

// The world as a whole: its state, and what zones and blasts wake.
#include "sim/world.hpp"

#include "base/random.hpp"
#include "sim/saved.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

void run(World& world, double seconds) {
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) world.step();
}

BodyId add_body(World& world, const Shape& shape, Vec3 position) {
  const BodyId id = world.add({.shape = shape, .material = {0.3, 0.5}});
  world.place(id, {position});
  world.set_type(id, BodyType::dynamic);
  return id;
}

World room_of(int dimensions) {
  World world(dimensions, dimensions == 2 ? Aabb{{0, -1000}, {400, 0}} : Aabb{{0, 0, -100}, {400, 1000, 100}});
  world.set_gravity({0, dimensions == 2 ? 980.0 : -980.0});
  return world;
}

/// Bodies, of which some are hinged, that fall on a brittle gel, in a shallow pool.
World busy_room(int dimensions) {
  World world = room_of(dimensions);
  const double up = dimensions == 2 ? -1 : 1;
  const GelId gel =
      world.add(GelDefinition{.owner = ObjectId{0},
                              .topology = lattice_topology({12, 4, dimensions == 2 ? 1 : 4}, 16, dimensions, 0),
                              .material = {.strength = 0.4}});
  world.place(gel, {{200, 30 * up}});
  world.set_type(gel, BodyType::dynamic);
  Random random(1);
  JointEnd last = gel;
  for (int i = 0; i < 30; ++i) {
    const Shape shape = i % 2 == 0 ? Shape{BoxShape{{20, 14, 10}}} : BallShape{9};
    const Vec3 place{random.between(100, 300), up * (80 + 25 * i)};
    const BodyId body = add_body(world, shape, place);
    const Vec3 before = i == 0 ? Vec3{200, 50 * up} : world.state(std::get<BodyId>(last)).position;
    const JointDefinition joint{JointType::hinge, {body, std::exchange(last, body)}, {before, before}};
    if (i % 3 == 0) world.connect(world.add_joint(ObjectId{2}), joint);
  }
  world.set_zone(world.add_zone(),
                 Zone{.owner = ObjectId{1}, .area = {{0, -20, -100}, {400, 20, 100}}, .water = Zone::Water{}});
  return world;
}

void go_on(World& world, int dimensions) {
  world.add_blast(
      {.centre = {170, dimensions == 2 ? -50.0 : 50.0}, .radius = 25, .speed = 200, .flat = dimensions == 2});
  world.detonate();
  run(world, 0.4);
}

TEST(WorldState, ACopyAndALoadedWorldGoOnExactlyAsTheOriginal) {
  for (const int dimensions : {2, 3}) {
    World original = busy_room(dimensions);
    run(original, 0.5);
    go_on(original, dimensions);
    World copy = original;
    World loaded = busy_room(dimensions);
    testing::load(loaded, testing::saved(original));
    EXPECT_TRUE(testing::saved(loaded) == testing::saved(original));

    const std::string before = testing::saved(original);
    for (World* world : {&original, &copy, &loaded}) go_on(*world, dimensions);
    EXPECT_FALSE(testing::saved(original) == before);
    EXPECT_TRUE(testing::saved(copy) == testing::saved(original)) << dimensions;
    EXPECT_TRUE(testing::saved(loaded) == testing::saved(original)) << dimensions;
  }
}

TEST(WorldState, WhatIsCutShortOrFromAnotherSceneIsRefused) {
  const std::string bytes = testing::saved(busy_room(2));
  EXPECT_TRUE(testing::contains(
      testing::error_of([&] { testing::load(busy_room(2), bytes.substr(0, bytes.size() / 2)); }), "cut short"));
  EXPECT_TRUE(testing::contains(testing::error_of([&] { testing::load(room_of(2), bytes); }), "another scene"));
}

TEST(WorldSleep, EndsWhenAZoneComesMovesOrGoes) {
  World world = room_of(2);
  const BodyId box = add_body(world, BoxShape{{20, 20}}, {100, -10});
  const ZoneId id = world.add_zone();
  const Zone updraught{.area = {{50, -2000}, {150, 0}}, .acceleration = {0, -1960}};
  Zone aside = updraught;
  aside.area = aside.area.moved({200, 0});

  world.set_zone(id, aside);
  run(world, 2);
  world.set_zone(id, updraught);
  run(world, 0.5);
  EXPECT_NEAR(world.state(box).position.y, -10 - 490 * 0.25, 0.5);
  run(world, 5);
  EXPECT_NEAR(world.state(box).position.y, -990, 0.1);
  world.set_zone(id, {});
  run(world, 0.5);
  EXPECT_NEAR(world.state(box).position.y, -990 + 490 * 0.25, 0.5);
}

TEST(WorldSleep, EndsWithABlast) {
  World world = room_of(2);
  const BodyId ball = add_body(world, BallShape{10}, {100, -10});
  run(world, 2);
  world.add_blast({.centre = {100, 0}, .radius = 30, .speed = 490});
  world.detonate();
  run(world, 0.5);
  EXPECT_NEAR(world.state(ball).position.y, -10 - 490 * 0.25, 0.5);
}

}  // namespace
}  // namespace wobble

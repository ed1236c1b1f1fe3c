#include <gtest/gtest.h>

#include "base/parallel.hpp"
#include "sim/saved.hpp"

namespace wobble {
namespace {

/// Two liquids of 9,000 particles between them, which fall on a crate.
World spilling_tank() {
  World world(2, {{0, 0, -Aabb::endless}, {600, 400, Aabb::endless}});
  world.set_gravity({0, 980});
  const BodyId crate = world.add({.shape = BoxShape{{60, 40}}, .density = 0.5});
  world.place(crate, {.position = {450, 380}});
  world.set_type(crate, BodyType::dynamic);
  for (const int layer : {0, 1}) {
    const LiquidId id = world.add(LiquidDefinition{});
    world.set_material(id, {1.0 + layer, 0.2 * layer, 0.1});
    std::vector<Drop> drops;
    for (int row = 0; row < 45; ++row) {
      for (int column = 0; column < 100; ++column)
        drops.push_back({{2.0 + 4 * column, 398.0 - 4 * (row + 45 * layer)}});
    }
    world.pour(id, drops);
  }
  return world;
}

void spill(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) world.step();
}

TEST(LiquidState, ACopyAndALoadedWorldGoOnExactlyAsTheOriginal) {
  World original = spilling_tank();
  spill(original, 203);
  World copy = original;
  World loaded = spilling_tank();
  testing::load(loaded, testing::saved(original));
  for (World* world : {&original, &copy, &loaded}) spill(*world, 50);
  EXPECT_GT(original.state(BodyId{4}).position.x, 460);
  EXPECT_TRUE(testing::saved(copy) == testing::saved(original));
  EXPECT_TRUE(testing::saved(loaded) == testing::saved(original));
}

TEST(LiquidState, IsTheSameOnAnyThreadsAndWhetherOrNotItIsLookedAt) {
  const auto outcome = [](int threads, bool looks) {
    World world = spilling_tank();
    with_threads(threads, [&] {
      for (int round = 0; round < 30; ++round) {
        spill(world, 7);
        if (looks) world.capture();
      }
    });
    return testing::saved(world);
  };
  EXPECT_TRUE(outcome(1, false) == outcome(3, true));
}

}  // namespace
}  // namespace wobble

#include "render/extremes.hpp"

#include <fmt/core.h>

#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

/// The exit status that a render would have.
ExitCode outcome_of(const std::string& yaml) {
  try {
    play_briefly(yaml);
    return ExitCode::done;
  } catch (const Error& error) {
    return error.code();
  }
}

// `tools/fuzz scene` plays all of them.
TEST(Extremes, NeitherCrashNorHang) {
  const std::vector<std::string> scenes = extreme_scenes();
  int tried = 0;
  int played = 0;
  for (std::size_t i = 0; i < scenes.size(); i += 11, ++tried) {
    ASSERT_NO_THROW(played += outcome_of(scenes[i]) == ExitCode::done ? 1 : 0) << scenes[i];
  }
  EXPECT_GT(tried, 500);
  EXPECT_GT(played, tried / 2);
}

TEST(Extremes, NoSpeedTakesABodyThroughTheBounds) {
  for (const char* body : {"type: ball, friction: 0", "type: box, motion: dynamic"}) {
    for (const char* velocity : {"0, 1e9", "-1e9, -1e9", "1e9, -3e8", "1e8, 1e8", "-7e7, 1e8"}) {
      Playback playback(
          fmt::format("objects: [{{{}, name: b, bounce: 1, position: [300, 200], velocity: [{}]}}, {{type: ball}}]",
                      body, velocity));
      for (int tick = 1; tick <= 10; ++tick) {
        const Vec3 position = playback.at_exactly({tick, ticks_per_second}).position("b");
        ASSERT_TRUE(Aabb::between({}, {1280, 720}).contains(position)) << body << " at " << velocity;
      }
    }
  }
}

TEST(Extremes, AGelThatBurstsTheBoundsIsReported) {
  const auto thrown_at = [](const char* speed) {
    return error_of<Error>(
        [&] { Playback(fmt::format("objects: [{{type: gel, lattice: [3, 3], velocity: [{}, 0]}}]", speed)).at(0.1); });
  };
  EXPECT_EQ(thrown_at("5e4"), "no error");
  EXPECT_TRUE(contains(thrown_at("1e8"), "too fast for the bounds to hold it"));
}

TEST(Extremes, HundredsOfGelsInOnePlaceAreReported) {
  const auto heaped = [](int count) {
    std::string yaml = "vars: {g: &g {type: gel, lattice: [2, 2]}}\nobjects: [";
    for (int i = 0; i < count; ++i) yaml += "*g,";
    return error_of<Error>([&] { Playback(yaml + "]").at(0.002); });
  };
  EXPECT_EQ(heaped(50), "no error");
  EXPECT_TRUE(contains(heaped(400), "too many gels overlap"));
}

TEST(Extremes, TheLargestCrowdOfSpecksIsScatteredInOnePlace) {
  for (const std::string specks :
       {"radius: 0, area: [[5, 5], [5, 5]]", "radius: 1e-12, area: [[0, 0], [1e-4, 1e-4]]"}) {
    const Playback playback("objects: [{type: ball, name: b, motion: none, count: 200000, " + specks + "}]");
    EXPECT_EQ(playback.points("b").size(), 200'000U);
  }
}

TEST(Extremes, TooManyObjectsAreRefusedBeforeAnyIsMade) {
  std::string yaml = "vars: {b: &b {type: box}}\nobjects: [";
  for (int i = 0; i <= 200'000; ++i) yaml += "*b,";
  EXPECT_TRUE(contains(mistakes_in(yaml + "]"), "200001 objects, and the limit is 200000"));
}

TEST(Extremes, ALongTextIsReadWholeAndItsAliasesCountByLength) {
  const std::string dollars(4'000'000, '$');
  EXPECT_EQ(scene_from("objects: [{type: ball, name: " + dollars + "}]").objects[0].spec->name.size(), 2'000'000U);

  std::string aliases = "vars: {long: &a " + dollars + ", many: [";
  for (int i = 0; i < 1000; ++i) aliases += "*a,";
  EXPECT_TRUE(contains(mistakes_in(aliases + "]}"), "more than 5 million values"));
}

}  // namespace
}  // namespace wobble

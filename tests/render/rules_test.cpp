// How rules and live text look. A scene that is written with the same values gives the expected pictures.
#include <fmt/core.h>

#include "base/text.hpp"
#include "render/motion_blur.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string reacting(const std::string& objects, const std::string& rules, const std::string& more = "") {
  return fmt::format(
      "{{size: [200, 160], background: black, world: {{bounds: none, gravity: [0, 0]}}, counters: {{n: 0}}, {} "
      "objects: [{}], rules: [{}]}}",
      more, objects, rules);
}

const std::vector<std::string> ruled_kinds{
    "type: ball, pattern: star",
    "type: ball, motion: static, count: 4, radius: 6, area: [[60, 50], [140, 110]]",
    "type: box, size: [40, 24]",
    "type: rod, from: [-20, -9], to: [20, 9], position: [100, 80]",
    "type: polygon, points: [[-20, -9], [20, 0], [0, 25]], position: [100, 80]",
    "type: text, text: Hi, font_size: 30",
    "type: chain, segments: 9, spacing: 4",
    "type: hex_spiral, rings: 1, tile: 9, progress: 1",
    "type: gel, motion: static, lattice: [4, 3], spacing: 12",
    "type: solid, shape: {text: Hi, size: 40, pieces: glyphs}",
    "type: tank",
    "type: disturbance, area: [[60, 50], [140, 110]], stroke: white",
};

TEST(RuleLooks, AKeyThatIsSetLooksAsIfItWereWritten) {
  for (const std::string& kind : ruled_kinds) {
    for (const auto& [key, value] : {std::pair{"fill", "lime"}, {"opacity", "0.5"}, {"stroke", "red"}}) {
      if (kind.find(key) != std::string::npos) continue;
      const Image set =
          picture_of(reacting("{name: a, " + kind + "}",
                              fmt::format("{{when: {{time: 0.05}}, do: {{set: a.{}, value: {}}}}}", key, value)),
                     0.1);
      EXPECT_EQ(largest_difference(
                    set, picture_of(reacting(fmt::format("{{name: a, {}: {}, {}}}", key, value, kind), ""), 0.1)),
                0)
          << kind << " " << key;
    }
  }
}

TEST(RuleLooks, EveryKindMovesWithItsGroup) {
  for (const std::string& kind : ruled_kinds) {
    if (kind == "type: tank" || kind == ruled_kinds.front()) continue;  // what is dynamic only starts there
    const std::string group = "{type: group, name: g, objects: [{name: a, " + kind + "}], position: ";
    const Image set =
        picture_of(reacting(group + "[0, 0]}", "{when: {time: 0.05}, do: {add: g.position, value: [32, 16]}}"), 0.1);
    EXPECT_LE(largest_difference(set, picture_of(reacting(group + "[32, 16]}", ""), 0.1)), 2) << kind;
  }
}

TEST(RuleLooks, EveryKindIsStartedSpawnedAndEnded) {
  for (const std::string& kind : ruled_kinds) {
    const Image written = picture_of(reacting("{name: a, start: 0.05, " + kind + "}", ""), 0.1);
    const std::string waiting = "{name: a, start: never, " + kind + "}";
    EXPECT_EQ(largest_difference(picture_of(reacting(waiting, "{when: {time: 0.05}, do: {start: a}}"), 0.1), written),
              0)
        << kind;
    Playback spawned(reacting(waiting, "{when: {time: 0.05}, do: {spawn: a}}, {when: {time: 0.2}, do: {end: a}}"));
    EXPECT_EQ(blob_of(picture_of(spawned)).area, 0) << kind;
    EXPECT_GT(blob_of(picture_of(spawned.at(0.1))).area, 0.3 * blob_of(written).area) << kind;
    EXPECT_EQ(blob_of(picture_of(spawned.at(0.2))).area, 0) << kind;
  }
}

TEST(RuleLooks, ACopyIsDrawnWhereItsModelIsInTheOrder) {
  const Image picture =
      picture_of(reacting("{type: box, name: a, fill: red, start: never}, {type: box, size: [20, 20], fill: blue}",
                          "{when: {time: 0}, do: {spawn: a}}"));
  EXPECT_EQ(picture.at(100, 80).b, 255);
  EXPECT_EQ(picture.at(130, 80).r, 255);
}

TEST(RuleLooks, TheCameraAndTheBackgroundCanBeSet) {
  const std::string box = "{type: box, size: [40, 20]}";
  EXPECT_TRUE(picture_of(reacting(box, "{when: {time: 0}, do: {set: camera.zoom, value: 3, over: 1}}"), 0.5) ==
              picture_of(reacting(box, "", "camera: {zoom: 2},")));
  EXPECT_EQ(picture_of(reacting("", "{when: {time: 1}, do: {set: background, value: blue}}"), 1).at(0, 0).b, 255);
}

TEST(RuleLooks, AShakeStaysWithinItsAmountAndDiesAway) {
  Playback playback(reacting("{type: ball}", "{when: {time: 0.5}, do: {shake: 10, over: 0.5}}"));
  const Vec3 rest = blob_of(picture_of(playback.at(0.49))).centre;
  double farthest = 0;
  for (int i = 0; i < 15; ++i)
    farthest = std::max(farthest, length(blob_of(picture_of(playback.at(0.5 + i / 60.0))).centre - rest));
  EXPECT_GT(farthest, 3);
  EXPECT_LT(farthest, 10 * std::sqrt(2));
  EXPECT_TRUE(near(blob_of(picture_of(playback.at(1))).centre, rest));
}

TEST(LiveText, ShowsCountersFieldsAndTheTime) {
  const auto shown = [](const std::string& text) {
    return picture_of(
        reacting("{type: ball, name: B, position: [0, 900], velocity: [8, 0]}, {type: text, font_size: 30, text: \"" +
                     text + "\"}",
                 "{when: {every: 0.1}, do: {add: n, value: 1}}", "vars: {k: 2}, time_scale: 0.5,"),
        1);
  };
  EXPECT_TRUE(shown("$(n * k) $(round(B.position.x)) $(time) $(clip_time) $$") == shown("10 4 0.5 1 $$"));
  EXPECT_FALSE(shown("$(n)") == shown("$(n + 1)"));
}

TEST(LiveText, DigitsDoNotMoveTheirNeighbours) {
  const auto left_edge = [](int number) {
    const Image picture =
        picture_of(reacting(fmt::format("{{type: text, font_size: 40, text: \"|$(n + {})\"}}", number), ""));
    int x = 0;
    while (picture.at(x, 80).r == 0) ++x;
    return std::pair(x, picture.at(x, 80).r);
  };
  for (const int number : {100, 444, 747}) EXPECT_EQ(left_edge(number), left_edge(111)) << number;
}

TEST(RuleLooks, MotionBlurSmearsNoJumpAndNoDigits) {
  const std::string yaml = reacting(
      "{type: box, name: a, size: [20, 20]}, {type: box, name: c, size: [9, 9], start: never}, {type: text, text: "
      "$(n), position: [30, 40]}",
      "{when: {time: [0.995, 1.005]}, do: [{add: n, value: 1}, {add: a.position, value: [30, 0]}, {set: a.fill, cycle: "
      "[red, blue]},"
      " {spawn: c, position: [$(n * 20), 140]}]}",
      "motion_blur: true,");
  const Scene scene = scene_from(yaml);
  const std::vector views{View::scaled(scene.context.size, 1)};
  Stepper stepper(scene);
  std::vector<Image> blurred;
  MotionBlur(scene, 30, views, 1).draw(30, stepper, blurred);
  EXPECT_LE(largest_difference(blurred[0], picture_of(yaml, 1)), 1);
}

}  // namespace
}  // namespace wobble

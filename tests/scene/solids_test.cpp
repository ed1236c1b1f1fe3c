// Solids, the pieces of shapes, and goals.
#include <fmt/core.h>

#include "support/scenes.hpp"
#include "support/scratch_folder.hpp"
#include "support/worlds.hpp"

namespace wobble {
namespace {

using namespace testing;

std::int64_t pieces_in(const Playback& playback) { return playback.read<std::int64_t>("s", "pieces"); }

/// Of 100 px a side, and without its lid.
std::string open_box_in(const ScratchFolder& folder) {
  const std::string text =
      "v 0 0 0\nv 0 0 1\nv 0 1 0\nv 0 1 1\nv 1 0 0\nv 1 0 1\nv 1 1 0\nv 1 1 1\n"
      "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 1 3 7 5\nf 2 6 8 4\n";
  return "{mesh: " + folder.write("box.obj", text).string() + ", size: 100}";
}

/// A badge with a dot on it, and a bar above both.
std::string badge_in(const ScratchFolder& folder) {
  return folder
      .write("badge.svg",
             "<svg viewBox='0 0 200 200'><g><rect x='50' y='100' width='100' height='100'/><rect x='90' y='120' "
             "width='20' height='20' fill='red'/><rect x='60' y='20' width='80' height='20'/></g></svg>")
      .string();
}

TEST(SolidKind, ARingHoldsABallUntilItsGapComesRound) {
  Playback playback(
      "{world: {bounds: none}, objects: [{type: solid, position: [0, 0], shape: {ring: {radius: 200, gap: 40}}, angle: "
      "{keys: [{time: 1, value: 0}, {time: 2, value: 90}]}, friction: 0}, {type: ball, name: b, position: [0, 0], "
      "radius: 20, bounce: 0}]}");
  EXPECT_NEAR(length(playback.at(0.99).position("b")), 175, 0.1);
  EXPECT_GT(playback.at(3).position("b").y, 400);
}

TEST(SolidKind, ABallBouncesInARingWithoutLosingEnergy) {
  Playback playback(
      room("{type: solid, shape: {ring: {radius: 300, thickness: 4}}, friction: 0}, "
           "{type: ball, name: b, position: [500, 300], velocity: [900, 0], bounce: 1}"));
  const auto height = [&] { return square(length(playback.velocity("b"))) / 1960 - playback.position("b").y; };
  const double first = height();
  playback.at(5);
  EXPECT_NEAR(height(), first, 0.5);
}

TEST(SolidKind, ItsHolesWeighNothing) {
  const std::string frame = "shape: {path: 'M-50-50H50V50H-50ZM-30-30V30H30V-30Z'";
  for (const auto& [dimensions, keys, mass] : std::vector<std::tuple<int, std::string, double>>{
           {2, frame + "}, position: [300, 300]}, {type: rope, to: [300, 0]", 0.64},
           {3, frame + ", depth: 50}, position: [0, 300, 0]}, {type: rope, to: [0, 600, 0]", 0.32}}) {
    Playback playback(
        fmt::format("{{dimensions: {}, objects: [{{type: solid, name: s, motion: dynamic, {}, name: r, bodies: s}}]}}",
                    dimensions, keys));
    EXPECT_NEAR(playback.at(1).read<double>("r", "force"), 980 * mass, 1) << dimensions;
  }
}

TEST(SolidKind, AnOpenMeshStandsOnTheFloorAndCarriesABall) {
  const ScratchFolder folder;
  Playback playback(
      space("{type: solid, name: s, motion: dynamic, position: [0, 60, 0], shape: " + open_box_in(folder) +
            "}, {type: ball, name: b, radius: 10, position: [0, 130, 0], bounce: 0}"));
  EXPECT_TRUE(near(playback.at(0.6).position("s"), {0, 50, 0}, 0.5));
  EXPECT_NEAR(playback.position("b").y, 110, 3);
}

TEST(SolidKind, AnOpenMeshIsOneGel) {
  const ScratchFolder folder;
  Playback playback(space(
      "{type: gel, name: s, position: [0, 51, 0], spacing: 25, stiffness: 5, shape: " + open_box_in(folder) + "}"));
  EXPECT_NEAR(playback.at(0.5).position("s").y, 50, 3);
  EXPECT_EQ(pieces_in(playback), 1);
}

TEST(SolidKind, ItIsAPartOfADynamicGroupAndGrowsWithIt) {
  Playback playback(
      room("{type: group, name: g, motion: dynamic, position: [300, 600], scale: 2, objects: [{type: "
           "solid, shape: {path: 'M-40-20H40V20H-40Z'}}]}"));
  EXPECT_TRUE(near(playback.at(1.5).position("g"), {300, 680}, 0.1));
}

TEST(SolidKind, MistakesNameTheirCure) {
  for (const auto& [shape, message] : std::vector<std::pair<std::string, std::string>>{
           {"{path: 'M0 0 L9 9 X'}", "not SVG path data from 'X' on"},
           {"{path: 'M0 0 L9 0'}", "encloses nothing"},
           {"{polygon: [[0, 0], [1, 1], [2, 2]]}", "encloses nothing"},
           {"{ring: {radius: 9}, size: 5}", "remove 'size'"},
           {"{text: a, pieces: paths}", "only an 'svg' is cut into its paths"},
           {"{hills: {}, pieces: glyphs}", "only a 'text' has glyphs"}}) {
    EXPECT_TRUE(contains(mistakes_in(room("{type: solid, shape: " + shape + "}")), message));
  }
}

TEST(ShapePieces, AreWhatTheShapeSays) {
  for (const auto& [kind, keys, count] :
       std::vector<std::tuple<std::string, std::string, int>>{{"solid", "", 1},
                                                              {"solid", ", pieces: glyphs", 3},
                                                              {"solid", ", pieces: islands", 6},
                                                              {"gel", "", 3},
                                                              {"gel", ", pieces: one", 1},
                                                              {"gel", ", pieces: islands", 6}}) {
    const std::string object = fmt::format("{{type: {}, name: s, shape: {{text: Zëi{}", kind, keys);
    EXPECT_EQ(pieces_in(Playback(room(object + "}}"))), count) << kind << keys;
    EXPECT_EQ(pieces_in(Playback(space(object + ", depth: 30}}"))), count) << kind << keys;
  }
}

TEST(ShapePieces, AGelLetterKeepsItsDotWhenItLands) {
  Playback playback(
      room("{type: gel, name: s, shape: {text: i, font_size: 200}, position: [300, 500], angle: 90, "
           "spacing: 10, stiffness: 3}"));
  const double length = playback.read<Aabb>("s", "bounds").size().x;
  EXPECT_NEAR(playback.at(2).read<Aabb>("s", "bounds").size().x, length, 3);
}

TEST(ShapePieces, StartInReadingOrderWhereTheyAreWritten) {
  const std::string keys = "name: s, motion: dynamic, stagger: 0.1, position: [0, 0], ";
  for (const std::string kind : {"{type: solid, ", "{type: gel, "}) {
    Playback latin(weightless(kind + keys + "shape: {text: \"II\\nI\", align: left, pieces: glyphs}}"));
    const Vec3 first = latin.position("s");
    EXPECT_EQ(pieces_in(latin.at(0.099)), 1);
    EXPECT_EQ(pieces_in(latin.at(0.1)), 2);
    EXPECT_GT(latin.position("s").x, first.x + 10);
    EXPECT_NEAR(latin.position("s").y, first.y, 0.5);
    EXPECT_EQ(pieces_in(latin.at(0.2)), 3);
    EXPECT_GT(latin.position("s").y, first.y + 10);

    const Playback hebrew(weightless(
        kind + keys + "shape: {text: אבג, font: /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf, pieces: glyphs}}"));
    EXPECT_GT(hebrew.position("s").x, 50);
  }
}

TEST(ShapePieces, PathsPassThroughOnlyWhatTheyOverlap) {
  const ScratchFolder folder;
  Playback playback(room("{type: solid, name: s, motion: dynamic, position: [300, 620], shape: {pieces: paths, svg: " +
                         badge_in(folder) + "}}"));
  const std::vector<Vec3> centres = playback.at(1.5).points("s");
  ASSERT_EQ(centres.size(), 3U);
  EXPECT_TRUE(near(centres[0], {300, 670}, 0.2));
  EXPECT_TRUE(near(centres[1], {300, 710}, 0.2));
  EXPECT_TRUE(near(centres[2], {300, 610}, 0.2));
}

TEST(ShapePieces, ShareAMassAndAJointHoldsTheNearest) {
  for (const std::string kind : {"solid", "gel, stiffness: 20, damping: 1, spacing: 10"}) {
    Playback playback(
        room("{type: " + kind +
             ", name: s, motion: dynamic, mass: 10, stagger: 0.01, position: [300, 300], shape: {path: "
             "'M-90-20h60v40h-60ZM20-20h40v40h-40Z', pieces: islands}}, {type: hinge, name: h, bodies: s, "
             "position: [340, 300]}"));
    EXPECT_NEAR(playback.at(1.5).read<double>("h", "force"), 980 * 4, 40) << kind;
  }
}

TEST(ShapePieces, GelTextThatIsWiderThanTheRoomIsLeftAlone) {
  for (const std::string stagger : {"0", "0.01"}) {
    Playback playback("{size: [300, 300], world: {gravity: [0, 0]}, objects: [{type: gel, name: s, stagger: " +
                      stagger + ", shape: {text: Maximilian}}]}");
    EXPECT_LT(playback.at(0.3).read<double>("s", "stress"), 1e-4);
    EXPECT_LT(length(playback.velocity("s")), 1e-6);
  }
}

TEST(Goal, ABodyArrivesWithinHalfASecondUnderGravity) {
  Playback flat(
      room("{type: box, name: b, motion: dynamic, position: [100, 650], angle: 170, start: 0.2, goal: "
           "{position: [900, 200], angle: 30}}"));
  EXPECT_TRUE(near(flat.at(0.7).position("b"), {900, 200}, 0.01));
  EXPECT_NEAR(flat.angle("b"), 30, 0.01);

  Playback deep(
      space("{type: box, name: b, motion: dynamic, size: [20, 60, 90], position: [0, 300, 0], axis: [1, 2, 3], "
            "angle: 150, goal: {position: [200, 200, 50]}}"));
  EXPECT_TRUE(near(deep.at(0.5).position("b"), {200, 200, 50}, 0.01));
  EXPECT_TRUE(near(deep.read<Rotation>("b", "orientation").radians(), {}, 1e-4));
}

TEST(Goal, ItLetsGoAtAStrengthOfZeroAndMovesWithItsGroup) {
  Playback playback(
      room("{type: group, velocity: [100, 0], objects: [{type: ball, name: b, position: [100, 100], goal: "
           "{strength: {keys: [{time: 1, value: 1}, {time: 1, value: 0}]}}}]}"));
  EXPECT_TRUE(near(playback.at(1).position("b"), {200, 100}, 0.2));
  EXPECT_TRUE(near(playback.at(1.5).position("b"), {250, 100 + 490 / 4.0}, 0.5));
}

TEST(Goal, FallenPiecesReturnToTheShapeAsWritten) {
  for (const std::string keys :
       {"type: gel, upright: 1", "type: gel, damping: 1", "type: gel, stagger: 0.05", "type: solid, stagger: 0.05"}) {
    const std::string word = "{" + keys + ", name: s, motion: dynamic, shape: {text: No i, pieces: glyphs}, ";
    Playback fallen(room(word +
                         "position: [400, 560], angle: 160, goal: {position: [640, 300], strength: {keys: [{time: "
                         "1, value: 0}, {time: 1, value: 1}]}}}"));
    EXPECT_GT(fallen.at(1).position("s").y, 580);
    const std::vector<Vec3> returned = fallen.at(1.5).points("s");
    const std::vector<Vec3> written = Playback(weightless(word + "position: [640, 300]}")).at(0.1).points("s");
    ASSERT_EQ(returned.size(), written.size());
    for (std::size_t i = 0; i < written.size(); ++i) ASSERT_TRUE(near(returned[i], written[i], 0.05)) << keys;
  }
}

TEST(Goal, AGelIn3dTurnsBackFromUpsideDown) {
  const std::string block = "{type: gel, name: s, lattice: [3, 4, 5], ";
  const std::vector<Vec3> returned =
      Playback(space(block + "position: [0, 90, 0], axis: [1, 0, 1], angle: 180, goal: {position: [90, 200, 0]}}"))
          .at(0.5)
          .points("s");
  const std::vector<Vec3> written = Playback(space(block + "position: [90, 200, 0]}")).points("s");
  for (std::size_t i = 0; i < written.size(); ++i) ASSERT_TRUE(near(returned[i], written[i], 0.05));
}

}  // namespace
}  // namespace wobble

// How groups, `scale` and fitted text look. The camera, which has tests of its own, gives the expected pictures.
#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/cuts.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

Image afloat_picture(const std::string& objects, const std::string& settings = "", double time = 0) {
  return picture_of("{size: [200, 160], background: black, world: {bounds: none, gravity: [0, 0]}, " + settings +
                        " objects: [" + objects + "]}",
                    time);
}

/// Each is centred on the origin.
const std::vector<std::string> flat_members{
    "type: ball, radius: 20, pattern: star, stroke: white, shade: 0.5, position: [0, 0]",
    "type: box, size: [40, 24], corner_radius: 5, stroke: white, fill: {gradient: [red, blue]}, position: [0, 0]",
    "type: rod, from: [-20, -9], to: [20, 9], stroke: red",
    "type: polygon, points: [[-20, -9], [20, 0], [0, 25]], stroke: red",
    "type: text, text: Hi, font_size: 30, stroke: red, stroke_width: 4, position: [0, 0]",
    "type: chain, skin: lizard, segments: 9, spacing: 4, position: [0, 0]",
    "type: hex_spiral, rings: 1, tile: 9, gap: 2, bevel: 2, progress: 1, stroke: red, position: [0, 0]",
    "type: gel, lattice: [4, 3], spacing: 12, stroke: white, position: [0, 0]",
    "type: gel, lattice: [5], spacing: 10, position: [0, 0]",
    "type: tank, position: [0, 0]",
};

TEST(ScaleLooks, AreThoseOfACameraThatZooms) {
  for (const std::string& member : flat_members) {
    const Image zoomed = afloat_picture("{" + member + "}", "camera: {position: [0, 0], zoom: 2},");
    EXPECT_GT(blob_of(zoomed).area, 50) << member;
    EXPECT_LE(largest_difference(afloat_picture("{scale: 2, " + member + "}", "camera: {position: [0, 0]},"), zoomed),
              12)
        << member;
    EXPECT_EQ(
        blob_of(afloat_picture("{type: group, scale: 0, position: [99, 80], objects: [{scale: 9, " + member + "}]}"))
            .area,
        0)
        << member;
  }
}

// A camera would magnify the facets of its corners.
TEST(ScaleLooks, AGelIsRoundedAsFinelyAsTheLargerOne) {
  EXPECT_TRUE(afloat_picture("{type: gel, lattice: [4, 3], spacing: 12, corner_radius: 6, scale: 2}") ==
              afloat_picture("{type: gel, lattice: [4, 3], spacing: 24, corner_radius: 12}"));
}

TEST(GroupLooks, AreThoseOfACameraThatTurnsAndZooms) {
  for (const std::string& member : flat_members) {
    // A ball's light and a hexagon's come from the upper left, and a gun keeps its aim.
    if (member.starts_with("type: ball") || member.starts_with("type: hex") || member.starts_with("type: tank"))
      continue;
    const Image grouped =
        afloat_picture("{type: group, position: [100, 80], angle: 30, scale: 2, objects: [{" + member + "}]}");
    EXPECT_LE(largest_difference(
                  grouped, afloat_picture("{" + member + "}", "camera: {position: [0, 0], zoom: 2, angle: -30},")),
              12)
        << member;
  }
}

TEST(ScaleLooks, AreThoseOfTheLargerSolidIn3D) {
  const auto seen_in_3d = [](const std::string& object) {
    return picture_of(
        "{size: [160, 120], dimensions: 3, camera: {position: [90, 150, 260], target: [0, 30, 0]}, objects: [" +
        object + "]}");
  };
  for (const auto& [small, large] : std::vector<std::pair<std::string, std::string>>{
           {"type: ball, radius: 20", "type: ball, radius: 40"},
           {"type: box, size: [30, 20, 10]", "type: box, size: [60, 40, 20]"},
           {"type: rod, from: [-20, 0, 0], to: [20, 0, 0], radius: 4",
            "type: rod, from: [-40, 0, 0], to: [40, 0, 0], radius: 8, position: [0, 50, 0]"},
           {"type: gel, lattice: [3, 3, 3], spacing: 10", "type: gel, lattice: [3, 3, 3], spacing: 20"},
           {"type: hex_spiral, rings: 1, progress: 1, tile: 9, height: 5, jitter: 3, wall_height: 4",
            "type: hex_spiral, rings: 1, progress: 1, tile: 18, height: 10, jitter: 6, wall_height: 8"},
           {"type: text, text: Hi, font_size: 20", "type: text, text: Hi, font_size: 40"},
       }) {
    const std::string turn = small.starts_with("type: text") ? "" : "angle: 30, ";
    const Image written = seen_in_3d(fmt::format("{{<<: {{position: [0, 50, 0]}}, {}{}}}", turn, large));
    const Image grouped =
        seen_in_3d(fmt::format("{{type: group, position: [0, 50, 0], {}scale: 2, objects: [{{{}}}]}}", turn, small));
    EXPECT_LE(largest_difference(grouped, written), 2) << small;
  }
}

TEST(ScaleLooks, TheUsualCameraLeavesRoomToGrowAndToBeCarried) {
  const auto ball_at_the_end = [](const std::string& group) {
    return blob_of(picture_of(
        "{size: [160, 120], dimensions: 3, duration: 1, background: black, floor: none, light: {sun_strength: 0, "
        "ambient: white, ambient_strength: 4}, objects: [{type: group, " +
            group + ", objects: [{type: ball, motion: none, position: [0, 40, 0], fill: white}]}]}",
        1));
  };
  for (const char* group : {"scale: {keys: [{time: 0, value: 0}, {time: 1, value: 3}]}",
                            "position: {keys: [{time: 0, value: [0, 0, 0]}, {time: 1, value: [200, 0, 0]}]}"}) {
    const Blob ball = ball_at_the_end(group);
    EXPECT_GT(ball.area, 200) << group;
    EXPECT_NEAR(ball.long_radius / ball.short_radius, 1, 0.15) << group;
    EXPECT_LT(ball.long_radius, 55) << group;
  }
}

TEST(GroupLooks, OpacityVisibilityAndTheScreenAreSharedOut) {
  const auto centre = [](const std::string& keys) {
    return afloat_picture("{type: group, position: [100, 80], " + keys +
                              ", objects: [{type: group, objects: [{type: box, fill: white, opacity: 0.5}]}]}",
                          "camera: {position: [900, 0]},")
        .at(100, 80)
        .r;
  };
  EXPECT_NEAR(centre("on_screen: true, opacity: 0.5"), 64, 1);
  EXPECT_EQ(centre("on_screen: true, visible: false"), 0);
  EXPECT_EQ(centre("opacity: 1"), 0);
}

TEST(GroupLooks, AShadowIsThatOfAllMembersTogether) {
  const Image image = afloat_picture(
      R"({type: group, position: [60, 40], shadow: {fill: '#ff000080', offset: [0, 60], blur: 0}, objects: [
    {type: box, size: [40, 20], fill: blue}, {type: group, position: [20, 0], objects: [{type: box, size: [40, 20], fill: blue}]},
    {type: box, size: [99, 20], fill: blue, start: 1}]}, {type: box, position: [150, 40], size: [20, 20], fill: blue})");
  EXPECT_NEAR(blob_of(image).area, 60 * 20 * 128 / 255.0, 1);
  EXPECT_TRUE(near(blob_of(image).centre, {70, 100}, 0.05));
}

TEST(GroupLooks, AJumpOfAGroupIsACutForItsMembers) {
  const Scene scene = scene_from(
      "objects: [{type: group, scale: {keys: [{time: 0, value: 1}, {time: 1, value: 2, ease: step}]}, "
      "objects: [{type: group, objects: [{type: box}]}]}, {type: box}]");
  EXPECT_EQ(objects_that_cut(scene, {99, 100}, {101, 100}), (std::vector{true, true, true, false}));
}

Image caption(const std::string& keys, double time = 0) {
  return afloat_picture("{type: text, " + keys + "}", "", time);
}

TEST(FittedText, WrapsAsTheLinesThatAreBrokenByHand) {
  // At this size "one two" is about 80 px wide and "one two three" 135, and an m 18.
  for (const auto& [text, lines] : std::vector<std::pair<std::string, std::string>>{
           {"one two three four", "one two\\nthree four"},
           {"one two   three\\n\\nfour", "one two\\nthree\\n\\nfour"},
           {"a well-behaved", "a well-\\nbehaved"},
           {"one two\\u00a0three", "one\\ntwo\\u00a0three"},
           {"a mmmmmmmm", "a\\nmmmmmm\\nmm"},
           {"inter\\u00adnationally", "inter-\\nnationally"},
           {"short", "short"},
       }) {
    for (const std::string align : {"center", "right"}) {
      const std::string keys = "font_size: 20, align: " + align + ", text: \"";
      EXPECT_TRUE(caption(keys + text + "\", max_width: 115") == caption(keys + lines + "\"")) << text;
    }
  }
  const std::string narrowing =
      "font_size: 20, text: one two three, max_width: {keys: [{time: 0, value: 200}, {time: 1, value: 0}]}";
  EXPECT_TRUE(caption(narrowing, 0) == caption("font_size: 20, text: one two three"));
  EXPECT_TRUE(caption(narrowing, 0.5) == caption("font_size: 20, text: \"one two\\nthree\""));
}

TEST(FittedText, ShrinksOnlyWhenItMust) {
  // DejaVu's I advances 604 units of 2048.
  const std::string letters = "text: IIII, font: /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf, ";
  EXPECT_LE(largest_difference(caption(letters + "font_size: 400, max_width: 75.5, fit: shrink"),
                               caption(letters + "font_size: 64")),
            1);
  EXPECT_TRUE(caption(letters + "font_size: 50, max_width: 75.5, fit: shrink") == caption(letters + "font_size: 50"));
  for (const std::string fit : {"wrap", "shrink"}) {
    const Playback gel("objects: [{type: gel, name: g, shape: {text: one two three, max_width: 500, fit: " + fit +
                       "}}]");
    EXPECT_NEAR(gel.read<Aabb>("g", "bounds").size().x, 450, 50) << fit;
  }
}

TEST(FittedText, AFallbackSetsWhatTheFirstFontLacks) {
  const std::string dejavu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  const auto ink = [](const std::string& text, const std::string& font) {
    return blob_of(caption("font_size: 40, text: " + text + (font.empty() ? "" : ", font: " + font))).area;
  };
  EXPECT_NEAR(ink("Hi שלום", "[default, " + dejavu + "]"), ink("Hi", "") + ink("שלום", dejavu), 1);
  EXPECT_NEAR(ink("Hi", "[" + dejavu + "]"), ink("Hi", dejavu), 1e-9);
  EXPECT_TRUE(
      contains(mistakes_in("objects: [{type: text, text: 水, font: [" + dejavu + "]}]"), "none of the fonts has '水'"));
}

}  // namespace
}  // namespace wobble

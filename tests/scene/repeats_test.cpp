// Repeats, names and includes. Most are held against the scene that is written out in full.
#include <fmt/core.h>

#include "base/text.hpp"
#include "support/scenes.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;
using Names = std::vector<std::string>;

Names names_in(const Scene& scene) {
  Names names;
  for (const SceneObject& object : scene.objects) names.push_back(object.spec->name);
  return names;
}

Names names_in(const std::string& objects, const Names& assignments = {}) {
  return names_in(scene_from("objects: [" + objects + "]", assignments));
}

TEST(Repeats, FallAsTheObjectsThatAreWrittenOut) {
  const std::string domino = "type: box, motion: dynamic, size: [8, 60]";
  std::string written;
  for (int i = 0; i < 6; ++i)
    written +=
        fmt::format("{{{}, name: d_{}, position: [{}, 690], angle: {}}},", domino, i, 100 + i * 30, i == 0 ? 20 : 0);
  const Hash expected = Playback("objects: [" + written + "]").at(1).now().hash();
  for (const std::string keys :
       {"position: [$(100 + i * 30), 690], repeat: 6", "position: [100, 690], repeat: {count: 6, step: [30, 0]}",
        "position: [$x, 690], repeat: {each: [100, 130, 160, 190, 220, 250], as: x}"}) {
    Playback repeated(fmt::format("objects: [{{{}, name: d, angle: $((i == 0) * 20), {}}}]", domino, keys));
    EXPECT_EQ(repeated.at(1).now().hash(), expected) << keys;
    EXPECT_GT(repeated.angle("d_2"), 20);
  }
}

TEST(Repeats, NameTheirCopies) {
  EXPECT_EQ(names_in("{type: box, repeat: 2}, {type: box}, {type: box, name: one, repeat: 1}, {type: box, repeat: 0}"),
            (Names{"box1_0", "box1_1", "box2", "one_0"}));
  EXPECT_EQ(names_in("{type: box, name: key$(i + 1), repeat: 2}, {type: box, name: $item, repeat: {each: [a, b]}}"),
            (Names{"key1", "key2", "a", "b"}));
  EXPECT_EQ(names_in("{type: group, name: g, repeat: {count: 2, index: row}, objects: [{type: ball}, "
                     "{type: box, name: b, repeat: $(row + 1)}, {type: box, name: r$(row)}, {type: box, name: c$(i), "
                     "repeat: 1}]}"),
            (Names{"g_0", "ball1_0", "b_0_0", "r0", "c0_0", "g_1", "ball1_1", "b_1_0", "b_1_1", "r1", "c0_1"}));
}

TEST(Repeats, NamesInsideAGroupReferToTheirOwnCopy) {
  const Playback playback(R"(objects:
    - {type: ball, name: post, motion: none, position: [5, 5], repeat: {count: 3, step: [1, 0]}}
    - type: group
      repeat: {count: 2, step: [100, 0]}
      objects:
        - {type: text, name: label, text: a, position: {follow: head, offset: [0, -9]}}
        - {type: text, name: tip, text: a, position: {follow: link_1}}
        - {type: text, name: far, text: a, position: {follow: post_2}}
        - {type: ball, name: head, motion: none, position: [10, 20]}
        - {type: ball, name: link, motion: none, repeat: {count: 2, step: [0, 7]}}
    - {type: text, name: outside, text: a, position: {follow: link_1_0}})");
  EXPECT_EQ(playback.position("label_0"), (Vec3{10, 11}));
  EXPECT_EQ(playback.position("label_1"), (Vec3{110, 11}));
  EXPECT_EQ(playback.position("tip_1"), (Vec3{100, 7}));
  EXPECT_EQ(playback.position("far_1"), (Vec3{7, 5}));
  EXPECT_EQ(playback.position("outside"), (Vec3{100, 0}));
}

TEST(Repeats, ANameStandsForAllItsCopiesAndAGroupForItsMembers) {
  const auto pushed_by = [](const std::string& names) {
    Playback playback(fmt::format(R"(
      world: {{gravity: [0, 0], bounds: none}}
      objects:
        - {{type: disturbance, acceleration: [0, 10], affects: {}}}
        - {{type: group, name: g, repeat: {{count: 2, step: [200, 0]}},
           objects: [{{type: ball, name: b, repeat: {{count: 2, step: [50, 0]}}}}]}}
        - {{type: ball, name: none, repeat: 0}})",
                                  names));
    playback.at(1);
    std::string pushed;
    for (const char* name : {"b_0_0", "b_0_1", "b_1_0", "b_1_1"}) pushed += playback.velocity(name).y > 9 ? '1' : '0';
    return pushed + std::string(playback.scene().warnings.size(), '!');
  };
  EXPECT_EQ(pushed_by("b"), "1111");
  EXPECT_EQ(pushed_by("b_1"), "0011");
  EXPECT_EQ(pushed_by("[g_0, b_1_1]"), "1101");
  EXPECT_EQ(pushed_by("none"), "0000");
}

TEST(Repeats, AStepMovesEveryKindOfPlace) {
  for (const std::string object : {
           "type: rod, from: [0, 0], to: [9, 9]",
           "type: polygon, points: [[0, 0], [9, 0], [0, 9]]",
           "type: ball, juggle: {spots: [[9, 9], [50, 9]]}",
           "type: ball, count: 1, radius: 5, motion: none, area: [[0, 0], [10, 10]]",
           "type: text, text: a, position: {path: [[0, 0], [50, 9]], period: 1}",
           "type: disturbance, area: [[0, 0], [9, 9]], drag: 1",
           "type: chain, position: {circle: {radius: 30, period: 1}}",
           "type: gel, lattice: [2, 2], position: [9, 9], pin: [[0, 0], [30, 5]]",
           "type: hex_spiral",
           "type: tank",
       }) {
    Playback playback("world: {bounds: none}\nobjects: [{name: a, " + object +
                      ", repeat: {count: 3, step: [200, -30]}}]");
    playback.at(0.301);
    EXPECT_TRUE(near(playback.position("a_2") - playback.position("a_0"), {400, -60}, 1e-3)) << object;
  }
}

TEST(Repeats, AStaggeredCopyDoesLaterWhatTheFirstDid) {
  for (const std::string keys :
       {"position: {keys: [{time: 0.1, value: [0, 0]}, {time: 0.5, value: [90, 9], ease: in}]}",
        "position: {circle: {radius: 30, period: -1}}", "position: {path: [[0, 0], [50, 9]], period: -1}",
        "juggle: {spots: [[9, 9], [50, 9]], interval: 0.2}", "velocity: [50, 0]"}) {
    Playback playback("world: {bounds: none}\nobjects: [{type: ball, name: a, radius: 0, start: 0.1, " + keys +
                      ", repeat: {count: 3, stagger: 6f}}]");
    const Vec3 first = playback.at(0.35).position("a_0");
    EXPECT_TRUE(playback.exists("a_1"));
    EXPECT_FALSE(playback.exists("a_2"));
    EXPECT_TRUE(near(playback.at(0.75).position("a_2"), first, 1e-3)) << keys;
  }
  Playback ending("objects: [{type: box, name: a, end: 0.5, repeat: {count: 4, stagger: 0.2}}]");
  EXPECT_TRUE(ending.at(0.45).exists("a_2"));
  EXPECT_FALSE(ending.at(0.7).exists("a_2") || ending.exists("a_3"));
}

TEST(Repeats, AStaggerDelaysTracksShotsAndTiles) {
  const ScratchFolder folder;
  const std::string track = folder.write("t.csv", "time,x,y\n0,0,0\n2,100,0\n");
  const std::string twice = ", repeat: {count: 2, stagger: 0.5, step: [400, 0]}}";
  Playback playback("objects: [{type: ball, name: b, motion: none, position: {track: " + track + "}" + twice +
                    ", {type: hex_spiral, name: h, rate: 10" + twice +
                    ", {type: tank, motion: static, position: [99, 690], shots: [{time: 0.1, angle: 90, radius: 1}]" +
                    twice + "]");
  EXPECT_TRUE(near(playback.at(1).position("b_1"), {425, 0}));
  EXPECT_EQ(playback.read<std::int64_t>("h_0", "count") - playback.read<std::int64_t>("h_1", "count"), 5);
  const std::vector<Event> blasts = playback.events();
  ASSERT_EQ(blasts.size(), 2U);
  EXPECT_NEAR(blasts[1].time - blasts[0].time, 0.5, 1e-6);
}

TEST(Repeats, RandomNumbersFollowTheNameAndTheKeyAlone) {
  const std::string dot = "{type: box, name: d, position: [\"$(random(0, 99))\", \"$(random(0, 99))\"], ";
  const Playback few("objects: [" + dot + "repeat: 2}]");
  const Playback many("objects: [{type: ball}, " + dot + "angle: \"$(random(0, 99))\", repeat: 9}]");
  EXPECT_EQ(few.position("d_1"), many.position("d_1"));
  EXPECT_NE(few.position("d_0"), few.position("d_1"));
  EXPECT_NE(few.position("d_0").x, few.position("d_0").y);
  EXPECT_NE(many.position("d_0").x, many.angle("d_0"));

  const Playback shared(
      "vars: {x: '$(random(0, 99))'}\nobjects: [{type: box, name: d, position: [$x, $(x)], repeat: 2}]");
  EXPECT_EQ(shared.position("d_0").x, shared.position("d_1").y);
}

TEST(Repeats, AVariableOrAnAnchorMayUseTheIndex) {
  const Playback playback(R"(
    vars: {i: 7, k: 5, spot: [$(n * 10), $k], style: {type: box, angle: $(n)}, plain: &plain {type: box, position: [$i, 0]}}
    objects:
      - {<<: *plain, name: before}
      - {<<: *plain, name: inside, repeat: 2}
      - {<<: *plain, name: after}
      - {<<: $style, name: a, position: $spot, repeat: {count: 3, index: n}}
      - {<<: $item, type: box, repeat: {each: [{name: left, angle: 1}, {name: right, angle: 2}]}})");
  EXPECT_EQ(playback.position("before").x, 7);
  EXPECT_EQ(playback.position("inside_1").x, 1);
  EXPECT_EQ(playback.position("after").x, 7);
  EXPECT_EQ(playback.position("a_2"), (Vec3{20, 5}));
  EXPECT_EQ(playback.angle("a_2"), 2);
  EXPECT_EQ(playback.angle("right_1"), 2);
  EXPECT_EQ(playback.scene().warnings, Names{});
}

TEST(Repeats, ComputedValuesFitEveryKindOfKey) {
  const Scene scene = scene_from(
      "duration: $(0.1 * 3)\nfps: $(10 * 3)\nseed: $(2 ^ 40)\nobjects: [{type: box, "
      "visible: $(i % 2), opacity: $(i > 0), start: $(i * 3)f, repeat: $(0.1 * 3 / 0.1)}]");
  EXPECT_EQ(scene.frame_count(scene.context.fps), 9);
  ASSERT_EQ(scene.objects.size(), 3U);
  EXPECT_FALSE(scene.objects[2].spec->visible);
  EXPECT_EQ(scene.objects[1].spec->opacity.at(0), 1);
  EXPECT_EQ(scene.objects[1].spec->start, 0.1);
}

TEST(Repeats, OverridesReachAllCopiesOrOne) {
  const std::string yaml =
      "vars: {n: 3}\nobjects: [{type: group, name: g, objects: [{type: box, name: d, "
      "position: '$([i, 2 * i])', repeat: $n}]}, {type: box, name: e, position: [$(width), 0]}]";
  const Playback changed(yaml, {"d.angle=$(i * 5)", "d_1.angle=40", "d.position.y=9", "size=[99, 99]"});
  EXPECT_EQ(changed.angle("d_1"), 40);
  EXPECT_EQ(changed.angle("d_2"), 10);
  EXPECT_EQ(changed.position("d_2"), (Vec3{2, 9}));
  EXPECT_EQ(changed.position("e").x, 99);
  EXPECT_EQ(Playback(yaml, {"d_1.angle=40", "d.angle=1"}).angle("d_1"), 1);
  EXPECT_EQ(Playback(yaml, {"d.repeat.step=[10, 0]"}).position("d_2"), (Vec3{22, 4}));
  for (const char* more : {"vars.n=5", "d.repeat=5", "g.objects.0.repeat.count=5"})
    EXPECT_EQ(scene_from(yaml, {more}).objects.size(), 7U) << more;
  EXPECT_TRUE(contains(mistakes_in(yaml, {"d_3.angle=1"}), "'d_3' is neither an object nor a key"));
  EXPECT_TRUE(contains(mistakes_in(yaml, {"d_1.repeat=2"}), "set them on the object as it is written"));
}

TEST(Repeats, AMistakeIsToldOnceWhereItIsWritten) {
  for (const auto& [object, message] : std::vector<std::pair<std::string, std::string>>{
           {"type: ball, raduis: 1", "2:16: error: unknown key 'raduis'"},
           {"type: ball, radius: $(5 - i)", "2:24: error: 'radius' must be at least 0, not '-1'"},
           {"type: ball, radius: $(i / (i % 2))",
            "2:24: error: in '$(i / (i % 2))', where i is 0: this divides by zero"},
           {"type: ball, position: {follow: x$(i)}", "2:35: error: no object is called 'x0'"},
           {"type: ball, name: a, position: {follow: a}", "'a' stands for 30000 copies, and one is needed here"},
           {"type: ball, name: a$(i % 2)", "two copies are called 'a0'"},
           {"type: ball, name: a$(i / 2)", "a name is a word without dots"},
           {"type: ball, count: 2, area: [[0, 0], [$(41 + i / 9999), 41]]", "2:3: error: "},
           {"type: group, objects: [{type: box, size: [$(-1 - i), 1]}]", "2:46: error: 'size' must be at least 0"},
           {"type: ball, position: [$(max(i, 1)), 0]", "2:27: error: inside brackets, a comma or another bracket ends"},
           {"type: ball, radius: $([1][0])", "put the expression in quotes: \"$([1][0])\""},
       }) {
    const std::string mistakes = mistakes_in("objects:\n- {" + object + ", repeat: 30000}");
    EXPECT_TRUE(contains(mistakes, message));
    EXPECT_FALSE(contains(mistakes, "\n"));
  }
  EXPECT_EQ(scene_from("objects: [{type: box, gloss: $(i / 99), repeat: {count: 99, stagger: 1}}]").warnings.size(),
            2U);
}

TEST(Repeats, WhatIsWrongWithThemHasItsCure) {
  for (const auto& [repeat, message] : std::vector<std::pair<std::string, std::string>>{
           {"-1", "'repeat' must be at least 0"},
           {"2.5", "a whole number"},
           {"loop", "a count, or a map"},
           {"{step: [1, 1]}", "either a 'count'"},
           {"{count: 2, each: [a]}", "either a 'count'"},
           {"{each: [Null]}, fill: $item", "put it in quotes"},
           {"{each: 3}", "'each' must be a list"},
           {"{count: 2, index: 2nd}", "a name of letters"},
           {"{each: [a], as: i}", "different names"},
           {"{count: 2, step: [1, 1, 1]}", "'step' must be [x, y]"},
           {"{count: 2, stagger: soon}", "'stagger' must be a time"},
       }) {
    EXPECT_TRUE(contains(mistakes_in("objects: [{type: box, repeat: " + repeat + "}]"), message));
  }
}

TEST(Repeats, TheLimitsCountTheCopies) {
  const auto nested = [](const std::string& inner) {
    return mistakes_in("objects: [{type: group, repeat: 100000, objects: [" + inner + "]}]");
  };
  EXPECT_TRUE(contains(mistakes_in("objects: [{type: box, repeat: 1e9}]"),
                       "1:31: error: the scene has at least 1000000000 objects"));
  EXPECT_TRUE(contains(nested("{type: group, repeat: 100000, objects: [{type: box}]}"), "the limit is 200000"));
  std::string points;
  for (int i = 0; i < 1000; ++i) points += "[1, 2],";
  EXPECT_TRUE(contains(nested("{type: polygon, points: [" + points + "]}"), "more than 5 million values"));
  // The total is that of all copies, so it is known after the first.
  EXPECT_TRUE(contains(mistakes_in("objects: [{type: gel, lattice: [100, 100], position: [$(i), 0], repeat: 1000}]"),
                       "this makes 10000000 balls"));
  EXPECT_TRUE(contains(nested("{type: ball, position: {wander: {}}}"), "the limit is 4000000"));
  EXPECT_EQ(scene_from("objects: [{type: ball, count: '$(if(i == 0, 1000000, 1))', repeat: 9}]").parts, 1'000'008U);
  EXPECT_TRUE(
      contains(mistakes_in("vars: {a: &a {type: group, objects: [$a, $a]}}\nobjects: [*a]"), "defined by itself"));

  std::string doubling = "vars:\n  a0: $(i)\n";
  std::string text = "vars:\n  a0: abcdefgh\n";
  for (int i = 1; i < 40; ++i) {
    doubling += fmt::format("  a{}: $(a{} + a{})\n", i, i - 1, i - 1);
    text += fmt::format("  a{}: $(a{})$(a{})\n", i, i - 1, i - 1);
  }
  EXPECT_TRUE(contains(mistakes_in(doubling + "objects: [{type: box, angle: $a39, repeat: 1}]"), "million steps"));
  EXPECT_TRUE(contains(mistakes_in(text), "a text of over 1 MB"));
}

class Includes : public ::testing::Test {
 protected:
  Scene load(const std::string& yaml, const std::vector<Override>& overrides = {}) const {
    return load_scene(folder.write("main.yaml", yaml), overrides);
  }
  std::string mistakes(const std::string& yaml) const {
    return replaced(error_of([&] { load(yaml); }), folder.path().string() + "/", "");
  }

  ScratchFolder folder;
};

TEST_F(Includes, MapsMergeAndListsAreJoined) {
  folder.write("brand/base.yaml", "fps: 12\nvars: {spare: 1}\nobjects: [{type: box, name: base}]");
  folder.write("brand/a.yaml",
               "include: base.yaml\nfps: 24\nworld: {gravity: [0, 5], bounds: floor}\n"
               "vars: {look: {turn: 10, r: 5}}\nbackground: {gradient: [red, blue], angle: 3}\n"
               "objects: [{type: box, name: a, angle: $(look.turn + look.r)}]\n"
               "expect: [{value: a.angle, equals: 17}]");
  folder.write("b.yaml", "include: brand/base.yaml\nfps: 25\nobjects: [{type: box}]");
  const Scene scene = load(
      "include: [brand/a.yaml, b.yaml]\nworld: {bounds: none}\nvars: {look: {r: 7}}\n"
      "background: {radial: [lime, lime]}\nobjects: [{type: box}]\nexpect: [{value: a.angle, at_least: 0}]");
  EXPECT_EQ(names_in(scene), (Names{"base", "a", "box3", "box4"}));
  EXPECT_EQ(scene.context.fps, 25);
  EXPECT_EQ(scene.world.gravity->at(0), (Vec3{0, 5}));
  EXPECT_EQ(scene.world.bounds.room, Aabb::everywhere());
  EXPECT_EQ(scene.objects[1].spec->angle.at(0).degrees, 17);
  EXPECT_EQ(scene.background.colour(0), Colour::hex(0x00ff00));
  EXPECT_EQ(scene.expect.size(), 2U);
  EXPECT_EQ(scene.warnings, Names{});
}

TEST_F(Includes, APathBelongsToTheFileThatHoldsIt) {
  folder.write("brand/beat.wav", "");
  folder.write("brand/a.yaml", "vars: {tune: beat.wav, tunes: [beat.wav]}");
  for (const std::string use : {"$tune", "$(tune)", "$(tunes[0])"})
    EXPECT_EQ(load("include: brand/a.yaml\naudio: " + use).audio.front().file, folder / "brand/beat.wav");
}

TEST_F(Includes, AVariableOrAFlagMayChooseTheFile) {
  folder.write("slow.yaml", "fps: 5");
  folder.write("fast.yaml", "fps: 50");
  const std::string yaml = "vars: {pace: slow}\ninclude: $(pace).yaml";
  EXPECT_EQ(load(yaml).context.fps, 5);
  EXPECT_EQ(load(yaml).warnings, Names{});
  EXPECT_EQ(load(yaml, {{.variable = Override::Variable{"pace", "fast"}}}).context.fps, 50);
  EXPECT_EQ(load("fps: $(1)\n", {{"--set", "include=" + (folder / "fast.yaml").string()}}).context.fps, 1);
  EXPECT_EQ(load("seed: 1\n", {{"--set", "include=" + (folder / "fast.yaml").string()}}).context.fps, 50);
}

TEST_F(Includes, MistakesNameTheirOwnFile) {
  folder.write("a.yaml", "\ninclude: b.yaml");
  folder.write("b.yaml", "include: [./a.yaml]");
  folder.write("bad.yaml", "\n\nfps: fast\nobjects: [{type: box, name: x}]");
  folder.write("broken.yaml", "size: [1,\n");
  EXPECT_EQ(mistakes("include: a.yaml"),
            "b.yaml:1:11: error: 'a.yaml' includes 'b.yaml' includes 'a.yaml', in a loop; move "
            "what they share to a file of its own");
  EXPECT_TRUE(contains(mistakes("include: main.yaml"), "in a loop"));
  EXPECT_TRUE(mistakes("include: bad.yaml").starts_with("bad.yaml:3:6: error: 'fps' must be"));
  EXPECT_TRUE(
      contains(mistakes("include: bad.yaml\nobjects: [{type: box, name: x}]"), "on line 4 of bad.yaml is also called"));
  EXPECT_TRUE(mistakes("include: broken.yaml").starts_with("broken.yaml:1:7: error: this bracket is not closed"));
  EXPECT_EQ(mistakes("include: bda.yaml\nfps: $rate"),
            "main.yaml:1:10: error: there is no file 'bda.yaml'; did you mean 'bad.yaml'?");
  EXPECT_TRUE(contains(mistakes("include: {a: b}"), "a file's name, or a list"));
}

}  // namespace
}  // namespace wobble

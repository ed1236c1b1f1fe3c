// Rules, from their triggers to their actions.
#include <fmt/core.h>

#include "base/archive.hpp"
#include "scene/probe.hpp"
#include "scene/trace.hpp"
#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string ruled(const std::string& objects, const std::string& rules, const std::string& more = "") {
  return fmt::format(
      "{{duration: 9, world: {{bounds: none, gravity: [0, 0]}}, counters: {{n: 0}}, {} objects: [{}], rules: [{}]}}",
      more, objects, rules);
}

/// A ball that hits the right wall at 0.2 s, the left one at 0.6 s, and so on.
const std::string rally =
    "{type: box, name: left, position: [30, 90], size: [20, 180]}, {type: box, name: right, position: [290, 90], size: "
    "[20, 180]},"
    "{type: ball, name: b, position: [160, 90], velocity: [500, 0], bounce: 1}";
const std::string counts = "do: {add: n, value: 1}";

double count_by(double time, const std::string& objects, const std::string& rule, const std::string& more = "") {
  return Playback(ruled(objects, fmt::format("{{{}, {}}}", rule, counts), more)).at(time).counter();
}

TEST(RuleTriggers, HitsAreToldApartByNamesAndSpeed) {
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b}"), 5);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: [b, left]}"), 2);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: [right, b]}"), 3);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: [b, bounds]}"), 0);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b, min_speed: 501}"), 0);
}

TEST(RuleTriggers, TimesCooldownDelayAndConditionsThinThemOut) {
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b}, times: 2"), 2);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b}, cooldown: 0.5"), 3);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b}, delay: 1"), 2);
  EXPECT_EQ(count_by(1.9, rally, "when: {hit: b}, if: $(this.velocity.x > 0)"), 2);
}

TEST(RuleTriggers, RestingIsNoStreamOfHits) {
  for (const char* kind : {"ball, bounce: 0", "box, motion: dynamic", "gel, lattice: [4, 4], damping: 0.5"}) {
    Playback playback(
        fmt::format("{{counters: {{n: 0}}, objects: [{{name: b, position: [300, 620], type: {}}}], rules: [{{when: "
                    "{{hit: [b, bounds]}}, {}}}]}}",
                    kind, counts));
    const double landed = playback.at(2).counter();
    EXPECT_GE(landed, 1) << kind;
    EXPECT_EQ(playback.at(3).counter(), landed) << kind;
  }
}

TEST(RuleTriggers, TimesFireOnceEachOnTheirTick) {
  EXPECT_EQ(count_by(0, "", "when: {time: 0}"), 1);
  EXPECT_EQ(count_by(0.499, "", "when: {time: [1, 0.5]}"), 0);
  EXPECT_EQ(count_by(0.5, "", "when: {time: [1, 0.5]}"), 1);
  EXPECT_EQ(count_by(3, "", "when: {every: 0.1}"), 30);
  EXPECT_EQ(count_by(1, "", "when: {every: 1ms}"), 1000);
}

TEST(RuleTriggers, AFastBodyCrossesAThinZoneAndAJumpDoesNot) {
  const std::string objects =
      "{type: ball, name: b, position: [0, 0], velocity: [6000, 0]}, {type: disturbance, name: z, area: [[1003, -9], "
      "[1004, 9]]}";
  for (const char* way : {"enter", "leave"}) {
    Playback playback(ruled(objects, fmt::format("{{when: {{{}: [b, z]}}, do: {{add: n, value: $(time)}}}}", way)));
    EXPECT_NEAR(playback.at(1).counter(), (way[0] == 'e' ? 1003.0 : 1004.0) / 6000, 1e-9);
  }
  const std::string jump = "{when: {time: 0.1}, do: {set: b.position, value: [2000, 0]}}, ";
  EXPECT_EQ(Playback(ruled(objects, jump + "{when: {enter: [b, z]}, " + counts + "}")).at(1).counter(), 0);
}

TEST(RuleTriggers, AValueFiresEachTimeThatItComesWithinItsLimits) {
  EXPECT_EQ(count_by(1.9, rally, "when: {value: b.position.x, at_least: 200}"), 3);
  EXPECT_EQ(count_by(1.9, rally, "when: {value: b.position.x, at_least: 100, at_most: 120}"), 4);
  EXPECT_EQ(
      count_by(1, "{type: ball, name: b, position: [0, 0], velocity: [100, 0], repeat: {count: 3, step: [-50, 0]}}",
               "when: {value: b.position.x, at_least: 30}"),
      2);
}

TEST(RuleTriggers, SplashesBlastsTearsAndBreaksAreEvents) {
  EXPECT_EQ(count_by(1,
                     "{type: ball, name: b, position: [0, 0], velocity: [0, 300]}, {type: disturbance, name: w, area: "
                     "[[-99, 99], [99, 999]], water: {}}",
                     "when: {splash: w}"),
            1);
  EXPECT_EQ(count_by(1, "{type: explosion, name: e, start: 0.5}", "when: {explosion: e}"), 1);
  const std::string tethered =
      "{type: ball, name: b, position: [0, 0], velocity: [0, 900]}, {type: rope, name: r, bodies: b, to: [0, -50], "
      "break_force: 10}";
  EXPECT_EQ(count_by(1, tethered, "when: {break: r}"), 1);
  EXPECT_EQ(count_by(1, tethered, "when: {break: b}"), 1);
  EXPECT_GE(count_by(1,
                     "{type: gel, name: g, lattice: [9], spacing: 10, strength: 0.2, pin: [left], position: [0, 0]}, "
                     "{type: disturbance, acceleration: [90000, 0]}",
                     "when: {tear: g}"),
            1);
}

TEST(RuleOrder, ActionsGoAsWrittenAndAreSeenOnTheNextTick) {
  Playback playback(ruled("",
                          "{when: {time: 1}, do: [{set: n, value: 3}, {set: n, value: $(n * 2)}]}, {when: {time: 1}, "
                          "do: {add: n, value: 1}},"
                          "{when: {value: n, at_least: 7}, do: {add: n, value: 100}}"));
  EXPECT_EQ(playback.at(1).counter(), 7);
  EXPECT_EQ(playback.at_exactly({601, 600}).counter(), 107);
}

TEST(RuleChanges, GrowthBringsTheHitsForwardAndAddsNoSpeed) {
  Playback playback(ruled(rally, "{when: {hit: b}, do: {add: b.radius, value: 10}}"));
  const std::vector<Event> hits = playback.at(0.7).events();
  ASSERT_EQ(hits.size(), 2);
  // It is moved out of the wall that it has grown into, and then has 180 px to go.
  EXPECT_NEAR(hits[1].time, 0.2 + 180.0 / 500, 0.021);
  EXPECT_TRUE(near(playback.velocity("b"), {500, 0}, 1e-6));
}

TEST(RuleChanges, QuickAdditionsOverTimeLoseNothingAndStayInRange) {
  const std::string ball = "{type: ball, name: b, position: [0, 0]}";
  const std::string reads = ", {when: {time: 2}, do: {set: n, value: $(b.radius)}}";
  EXPECT_EQ(Playback(ruled(ball, "{when: {every: 0.1}, times: 5, do: {add: b.radius, value: 2, over: 1}}" + reads))
                .at(2)
                .counter(),
            30);
  EXPECT_EQ(Playback(ruled(ball, "{when: {every: 0.1}, do: {add: b.radius, value: -7}}" + reads)).at(2).counter(), 0);
  EXPECT_EQ(Playback(ruled("", "{when: {time: 1}, do: {set: n, value: 80, over: 2, ease: in}}")).at(2).counter(), 10);
}

TEST(RuleChanges, AJumpFallsBetweenNoTicksAndKeepsTheVelocity) {
  Playback playback(ruled("{type: ball, name: b, position: [0, 0], velocity: [60, 0]}",
                          "{when: {time: 1}, do: {set: b.position, value: [500, 500]}}"));
  EXPECT_TRUE(near(playback.at(0.9995).position("b"), {59.97, 0}, 1e-6));
  EXPECT_TRUE(near(playback.at(1).position("b"), {500, 500}, 1e-6));
  EXPECT_TRUE(near(playback.at(2).position("b"), {560, 500}, 1e-6));
}

TEST(RuleChanges, ADynamicBodyIsLedToItsPlaceAndLetGo) {
  for (const char* kind :
       {"ball", "gel, lattice: [3, 3]", "solid, motion: dynamic, shape: {text: AB, pieces: glyphs}"}) {
    Playback playback(ruled(fmt::format("{{name: b, position: [0, 0], velocity: [0, 50], type: {}}}", kind),
                            "{when: {time: 0}, do: {set: b.position, value: [300, 0], over: 1}}"));
    EXPECT_NEAR(playback.at(0.5).velocity("b").x, 300, 10) << kind;
    EXPECT_TRUE(near(playback.at(1.5).position("b"), {300, 0}, 0.01)) << kind;
  }
}

TEST(RuleChanges, WhatGlidesGoesOnFromWhereItIs) {
  Playback playback(
      ruled("{type: box, name: b, position: [0, 0], velocity: [100, 0], angular_velocity: 10}",
            "{when: {time: 1}, do: [{set: b.velocity, value: [0, 50]}, {add: b.angular_velocity, value: -30}]},"
            "{when: {time: 3}, do: [{set: b.position, value: [7, 7]}, {set: b.angle, value: 0}]}"));
  EXPECT_TRUE(near(playback.at(2).position("b"), {100, 50}));
  EXPECT_NEAR(playback.angle("b"), -10, 1e-9);
  EXPECT_TRUE(near(playback.at(4).position("b"), {7, 57}));
  EXPECT_NEAR(playback.angle("b"), -20, 1e-9);
}

TEST(RuleChanges, AnAnimatedBallStaysWhereItIsSetAndDoesNotFall) {
  Playback playback(
      "{objects: [{type: ball, name: b, position: {circle: {radius: 50, period: 1}}}], rules: [{when: {time: 0.5}, do: "
      "{set: b.position, value: [100, 100], over: 0.1}}]}");
  EXPECT_TRUE(near(playback.at(2).position("b"), {100, 100}));
}

TEST(RuleChanges, AGroupCarriesItsMembersAndADynamicOneTakesOnItsParts) {
  Playback carried(ruled("{type: group, name: g, objects: [{type: box, name: b, position: [100, 0]}]}",
                         "{when: {time: 1}, do: {set: g.angle, value: 90, over: 1}}"));
  EXPECT_TRUE(near(carried.at(1.5).position("b"), to_vec3(direction({45}) * 100), 1e-6));
  EXPECT_TRUE(near(carried.at(3).position("b"), {0, 100}, 1e-6));

  Playback rigid(
      "{objects: [{type: group, name: g, motion: dynamic, position: [300, 690], objects: [{type: ball, name: b, "
      "radius: 30}]}],"
      " rules: [{when: {time: 0.5}, do: {set: b.radius, value: 60, over: 0.5}}]}");
  EXPECT_NEAR(rigid.at(2).position("g").y, 660, 0.2);
}

TEST(RuleChanges, MotorsGravityAndZonesFollow) {
  Playback motor(ruled("{type: ball, name: b}, {type: hinge, name: h, bodies: b, motor: {speed: 0}}",
                       "{when: {time: 1}, do: {set: h.motor.speed, value: 90}}"));
  EXPECT_NEAR(motor.at(2).angle("b"), 90, 0.5);
  for (const char* key : {"world.gravity", "z.acceleration"}) {
    Playback pulled(ruled("{type: ball, name: b}, {type: disturbance, name: z}",
                          fmt::format("{{when: {{time: 1}}, do: {{set: {}, value: [0, 100]}}}}", key)));
    EXPECT_TRUE(near(pulled.at(2).velocity("b"), {0, 100}, 1e-6)) << key;
  }
}

TEST(RuleChanges, AnOpaqueBackgroundStaysOpaque) {
  const Playback playback(ruled("", "{when: {time: 0}, do: {set: background, value: '#0000ff80'}}"));
  EXPECT_EQ(playback.now().surroundings->background.colour(0), Colour::hex(0x0000ff));
}

TEST(RuleChanges, APushIsAnImpulseOnEveryKindAndIn3D) {
  for (const char* kind : {"ball", "gel, lattice: [3, 3]", "solid, motion: dynamic, shape: {text: AB, pieces: glyphs}",
                           "ball, count: 3, radius: 2"}) {
    Playback playback(ruled(fmt::format("{{name: b, mass: 2, type: {}}}", kind),
                            "{when: {every: 0.1}, times: 3, do: {push: b, impulse: [100, 0]}}"));
    EXPECT_TRUE(near(playback.at(0.5).velocity("b"), {150, 0}, 1e-3)) << kind;
  }
  Playback solid(
      "{dimensions: 3, world: {bounds: none, gravity: [0, 0, 0]}, objects: [{type: box, name: b, motion: dynamic, "
      "mass: 4}],"
      " rules: [{when: {time: 0.1}, do: [{push: b, impulse: [0, 0, 100]}, {set: b.angular_velocity, value: 90}]}]}");
  EXPECT_TRUE(near(solid.at(0.5).velocity("b"), {0, 0, 25}, 1e-6));
  EXPECT_TRUE(near(solid.read<Vec3>("b", "angular_velocity"), {0, -90, 0}, 1e-3));
}

TEST(RuleChanges, ThisIsOneBallOfACrowd) {
  Playback playback(
      ruled("{type: ball, name: b, count: 9, rate: 10, radius: 4, position: [0, 0], velocity: [200, 0]}, {type: box, "
            "name: w, position: [154, 0]}",
            "{when: {hit: [b, w]}, do: [{end: this}, {add: n, value: $(this.radius)}]}"));
  // Each takes half a second to the wall.
  EXPECT_EQ(playback.at(0.75).read<std::int64_t>("b", "count"), 8 - 3);
  EXPECT_EQ(playback.at(2).read<std::int64_t>("b", "count"), 0);
  EXPECT_EQ(playback.counter(), 36);
}

const std::string riser =
    "{type: box, name: f, start: never, end: 1, position: {keys: [{time: 0, value: [0, 0]}, {time: 1, value: [0, "
    "-100]}]}}";

TEST(RuleStarts, KeysAndTheEndCountFromTheStartEachTime) {
  Playback playback(ruled(riser, "{when: {time: [2, 2.5, 4]}, do: {start: f}}"));
  EXPECT_FALSE(playback.at(1.99).exists("f"));
  EXPECT_TRUE(near(playback.at(2.75).position("f"), {0, -75}));
  EXPECT_FALSE(playback.at(3).exists("f"));
  EXPECT_TRUE(near(playback.at(4.25).position("f"), {0, -25}));
}

TEST(RuleStarts, CopiesKeepTheirStaggerAndGroupsTheirMembers) {
  Playback playback(
      ruled("{type: group, name: g, start: never, repeat: {count: 2, stagger: 1}, objects: [{type: box, name: a}, "
            "{type: box, name: b, start: 0.5}]}",
            "{when: {time: 2}, do: {start: g}}, {when: {time: 3.2}, do: {end: g}}"));
  const auto present = [&](double time) {
    playback.at(time);
    return fmt::format("{:d}{:d}{:d}{:d}", playback.exists("a_0"), playback.exists("b_0"), playback.exists("a_1"),
                       playback.exists("b_1"));
  };
  EXPECT_EQ(present(1.9), "0000");
  EXPECT_EQ(present(2.1), "1000");
  EXPECT_EQ(present(2.6), "1100");
  EXPECT_EQ(present(3.1), "1110");
  EXPECT_EQ(present(3.6), "0000");
}

TEST(RuleStarts, WhatHasEndedTouchesNothingAndItsJointsLetGo) {
  Playback playback(ruled(rally, "{when: {hit: [right, b]}, do: {end: this}}"));
  EXPECT_NEAR(playback.at(2).position("b").x, 60 + 1.4 * 500, 1e-3);
  Playback held(
      ruled("{type: ball, name: b, position: [0, 0]}, {type: weld, name: w, bodies: b}, {type: disturbance, "
            "acceleration: [100, 0]}",
            "{when: {time: 1}, do: {end: w}}, {when: {time: 2}, do: {start: w}}"));
  EXPECT_NEAR(held.at(3).position("b").x, 50, 0.5);
}

TEST(RuleSpawns, CopiesAreNumberedPlacedAndStandForTheirName) {
  Playback playback(ruled(riser + ", {type: ball, name: c, start: never}, {type: box, name: c_2, position: [900, 0]}",
                          "{when: {every: 0.5}, times: 2, do: [{spawn: f, position: [$(time * 1000), 900]}, {spawn: c, "
                          "position: [0, $(time * 200)], velocity: [10, 0]},"
                          " {add: new.velocity, value: [5, 0]}]}, {when: {time: 3}, do: {end: c}}"));
  EXPECT_TRUE(near(playback.at(1.25).position("f_1"), {500, 825}));
  EXPECT_TRUE(near(playback.position("f_2"), {1000, 875}));
  EXPECT_TRUE(near(playback.at(2).position("c_3"), {15, 200}, 1e-6));
  EXPECT_FALSE(playback.exists("f_2") || playback.exists("c"));
  EXPECT_FALSE(playback.at(3).exists("c_1") || playback.exists("c_3"));
}

TEST(RuleSpawns, AGroupComesWithItsOwnJointsAndZonesKnowItsCopies) {
  Playback playback(
      ruled("{type: group, name: g, start: never, objects: [{type: rope, name: r, bodies: b, to: [0, 0], length: 100}, "
            "{type: ball, name: b, position: [0, 50]}]},"
            "{type: disturbance, affects: b, acceleration: [0, 500]}",
            "{when: {time: [0.1, 0.2]}, do: {spawn: g, position: [$(time * 3000), 0]}}"));
  EXPECT_TRUE(near(playback.at(2).position("b_1"), {300, 100}, 0.1));
  EXPECT_TRUE(near(playback.position("b_2"), {600, 100}, 0.1));
}

TEST(RuleSpawns, AnExplosionGoesOffAtOnceAndCanSetOffTheNext) {
  Playback playback(ruled("{type: explosion, name: e, start: never}",
                          "{when: {time: 1}, do: {spawn: e}}, {when: {explosion: e}, times: 4, do: {spawn: e}}"));
  const std::vector<Event> blasts = playback.at(2).events();
  ASSERT_EQ(blasts.size(), 5);
  EXPECT_NEAR(blasts.back().time, 1 + 4 * tick_seconds, 1e-9);
}

TEST(RuleTargets, AKeyOfTheSceneThatCannotChangeIsCalledSo) {
  for (const std::string key : {"floor.fill", "time_scale"})
    EXPECT_TRUE(contains(mistakes_in("rules: [{when: {time: 1}, do: {set: " + key + ", value: 1}}]"),
                         "a rule cannot change the scene's"));
}

TEST(RuleSpawns, WithoutEndTheyStopAtTheLimitWithTheirLine) {
  const Scene scene = scene_from(
      "objects: [{type: box, name: c, start: never}]\n"
      "rules:\n- {when: {every: 0.1}, do: {spawn: c}}");
  Scene crowded = scene;
  crowded.parts = Reader::max_parts - 10;
  try {
    Stepper(crowded).at(3);
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::diverged);
    EXPECT_TRUE(contains(error.what(), "s.yaml:3:36: this rule spawns 'c' too often"));
  }
}

TEST(RuleSpawns, AHeapThatFeedsOnItsOwnHitsIsStoppedEarly) {
  const std::string yaml =
      "{objects: [{type: ball, name: b, position: [640, 600], velocity: [100, 0], bounce: 1}], rules: [{when: {hit: "
      "b}, do: {spawn: b}}]}";
  EXPECT_TRUE(contains(error_of<Error>([&] { Playback(yaml).at(3); }), "of its copies lie in that one place"));
}

const std::string busy_scene = ruled(rally +
                                         ", {type: ball, name: c, start: never, radius: 3, trail: 0.2, end: 0.5}, "
                                         "{type: disturbance, name: z, area: [[100, 0], [200, 200]]}",
                                     "{when: {hit: b}, delay: 0.1, do: [{add: b.radius, value: 3, over: 0.3}, {add: "
                                     "b.velocity, value: [0, 5], over: 0.3}, {add: n, value: 1, over: 0.3},"
                                     " {spawn: c, position: [160, 20], velocity: \"$(random([-90, 0], [90, 90]))\"}, "
                                     "{shake: 4}]}, {when: {enter: [b, z]}, do: {set: b.fill, cycle: [red, blue]}}");

TEST(RuleState, DoesNotDependOnTheTimesThatAreLookedAt) {
  const Hash direct = Playback(busy_scene).at(2).now().hash();
  Playback sampled(busy_scene);
  for (int i = 0; i < 1994; ++i) sampled.at_exactly({i, 997});
  EXPECT_EQ(sampled.at(2).now().hash(), direct);
  expect_same_everywhere([&] { return Playback(busy_scene).at(2).now().hash(); });
}

TEST(RuleState, IsCopiedWithTheStepper) {
  const Scene scene = scene_from(busy_scene);
  Stepper original(scene);
  original.at({7503, 10'000});
  Stepper copy = original;
  const Hash went_on = original.at(2).hash();
  EXPECT_EQ(copy.at(2).hash(), went_on);
}

TEST(RuleState, TheHashHasCountersAndWaitingRulesButNoSoundsOrColours) {
  const auto hash_with = [](const std::string& rules) { return Playback(ruled(rally, rules)).at(0.5).now().hash(); };
  const Hash plain = hash_with("");
  EXPECT_EQ(hash_with("{when: {hit: b}, do: [{sound: pop}, {shake: 9}, {set: b.fill, value: red}]}"), plain);
  EXPECT_NE(hash_with("{when: {hit: b}, " + counts + "}"), plain);
  EXPECT_NE(hash_with("{when: {hit: b}, delay: 5, do: {end: b}}"), plain);
}

TEST(RuleState, CountersAreTracedAndProbed) {
  Playback playback(ruled(rally, "{when: {hit: b}, " + counts + "}"));
  EXPECT_TRUE(contains(trace_line(0, playback.at(1.5).now(), {}, false), R"("counters":{"n":4})"));
  for (const char* path : {"n", "counters.n"})
    EXPECT_EQ(Probe(path, playback.now()).read(playback.now()), std::vector{4.0});
}

TEST(RuleMistakes, NameTheirPlaceAndTheirCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"when: {hit: lefft}, do: {end: b}", "no object is called 'lefft'; did you mean 'left'?"},
      {"when: {hit: b, every: 1}, do: {end: b}", "has either 'hit' or 'every'"},
      {"when: {enter: [b, left]}, do: {end: b}", "'left' is no disturbance with an 'area'"},
      {"when: {value: n}, do: {end: b}", "needs 'at_least' or 'at_most'"},
      {"when: {value: b.positon.x, at_least: 1}, do: {end: b}", "'b' has no field 'positon'; did you mean 'position'?"},
      {"when: {hit: b}, do: {spwan: b}", "did you mean 'spawn'?"},
      {"when: {hit: b}, do: {add: m, value: 1}", "there is no counter 'm'"},
      {"when: {hit: b}, do: {set: b.raduis, value: 1}", "'b' has no key 'raduis'; did you mean 'radius'?"},
      {"when: {hit: b}, do: {set: b.bounce, value: 1}", "a rule cannot change 'bounce' of 'b'"},
      {"when: {hit: b}, do: {set: b.radius, value: -1}", "it must be at least 0"},
      {"when: {hit: b}, do: {set: b.radius}", "either a 'value' or a 'cycle'"},
      {"when: {hit: b}, do: {set: b.position, value: 3}", "it takes [x, y], not 3"},
      {"when: {hit: b}, do: {add: b.fill, value: red}", "nothing can be added to a colour"},
      {"when: {time: 1}, do: {end: this}", "gives no meaning to 'this'"},
      {"when: {time: 1}, do: {set: n, value: $(event.speed)}", "this rule's 'when' has no speed"},
      {"when: {hit: b}, do: {sound: plunk}", "did you mean 'pluck'?"},
      {"when: {hit: b}, do: {sound: pluck, notes: [H4]}", "notes from C0 to B8"},
      {"when: {hit: b}, cooldown: $(n), do: {end: b}", "would change while the scene runs"},
  };
  for (const auto& [rule, message] : cases) {
    const std::string mistakes = mistakes_in(ruled(rally, "\n{" + rule + "}"));
    EXPECT_TRUE(contains(mistakes, message));
    EXPECT_TRUE(mistakes.starts_with("s.yaml:2:")) << mistakes;
  }
  EXPECT_TRUE(
      contains(error_of([] { Playback(ruled(rally, "{when: {hit: b}, do: {set: b.radius, value: $(1 / n)}}")).at(1); }),
               "at 0.200 s, in '$(1 / n)': this divides by zero"));
}

TEST(RuleMistakes, WhatCannotWorkIsWarnedOfAndWhatRulesEnableIsNot) {
  const auto warnings = [](const std::string& objects, const std::string& rule) {
    std::string all;
    for (const std::string& line : scene_from(ruled(objects, rule)).warnings) all += line;
    return all;
  };
  EXPECT_TRUE(
      contains(warnings(rally, "{when: {hit: b}, do: {push: left, impulse: [1, 0]}}"), "'left' is not pushed about"));
  EXPECT_TRUE(contains(warnings(rally, "{when: {hit: b}, do: {set: b.gloss, value: 1}}"),
                       "'gloss' has no effect in a 2D scene"));
  EXPECT_TRUE(contains(warnings(rally, "{when: {time: 99}, do: {end: b}}"), "this rule first fires at 99 s"));
  EXPECT_TRUE(
      contains(warnings("{type: text, name: t, text: a}", "{when: {hit: t}, do: {end: t}}"), "'t' touches nothing"));
  EXPECT_TRUE(contains(warnings("", "{when: {time: 1}, do: {set: light.sun, value: red}}"), "no effect in a 2D scene"));
  EXPECT_TRUE(contains(warnings(riser, ""), "'f' never appears"));
  EXPECT_EQ(warnings("{type: box, name: b, stroke_width: 5, trail: 1}",
                     "{when: {time: 1}, do: [{set: b.stroke, value: red}, {add: b.position, value: [9, 0], over: 1}]}"),
            "");
}

}  // namespace
}  // namespace wobble

// Warnings of what is written and has no effect. Each claim is held against the pixels and the simulated state.
#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/scene_fields.hpp"
#include "scene/trace.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace wobble {
namespace {

using namespace testing;
using Warnings = std::vector<std::string>;

Warnings warnings_in(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
  return scene_from(yaml, assignments).warnings;
}

std::string only_warning_in(const std::string& yaml, const std::vector<std::string>& assignments = {}) {
  const Warnings warnings = warnings_in(yaml, assignments);
  return warnings.size() == 1 ? warnings.front() : fmt::format("{} warnings", warnings.size());
}

/// A map with an @ where each of `entries` has no effect.
struct Ineffective {
  int dimensions;
  std::string map;
  std::vector<std::string> entries;
};

/// The map is an object that a falling ball lands on, or else the scene's own keys.
Scene scene_around(const Ineffective& place, const std::string& entry) {
  const std::string map = replaced(place.map, "@", entry);
  const bool is_object = map.starts_with("type");
  const std::string yaml =
      fmt::format("{{size: [96, 64], duration: 0.3, dimensions: {}, {}objects: [{}{{type: ball, radius: 5, {}}}]}}",
                  place.dimensions, is_object ? "" : map + ", ", is_object ? "{" + map + "}, " : "",
                  place.dimensions == 2 ? "position: [45, 5], velocity: [20, 150]"
                                        : "position: [3, 30, 0], velocity: [20, -150, 0]");
  return read_scene({"s.yaml", yaml, project_folder() / "scenes/assets"});
}

std::pair<std::string, std::vector<Image>> traces_and_pixels(const Scene& scene, bool with_hash) {
  std::pair<std::string, std::vector<Image>> seen;
  Stepper stepper(scene);
  for (const int frame : {0, 4, 8}) {
    const Snapshot snapshot = stepper.at(frame / scene.context.fps);
    const std::string line = trace_line(frame, snapshot, {}, true);
    seen.first += with_hash ? line : replaced(line, snapshot.hash().to_string(), "");
    seen.second.push_back(render_picture(snapshot, View::scaled(scene.context.size, 1)));
  }
  return seen;
}

std::vector<Ineffective> ineffective_keys() {
  const std::string circling = "position: {circle: {radius: 9, period: 1}}";
  const std::string gel = "type: gel, lattice: [3, 3], spacing: 8, ";
  const std::string rod = "type: rod, from: [0, 0, -20], to: [0, 0, 20], ";
  const std::string wind = "type: disturbance, force: [9, 0], ";
  return {
      {2, "type: ball, @", {"gloss: 1", "stroke_width: 9", "pattern_fill: red", "max_stretch: 1", "recover: 1"}},
      {3, "type: ball, @", {"stroke: red", "shade: 1", "on_screen: true", "axis: [1, 0, 0]"}},
      {2, "type: ball, visible: false, @", {"fill: red", "opacity: 0.5", "stroke: red", "trail: 1", "shadow: true"}},
      {2, "type: ball, @", {"metal: 1"}},
      {3, "type: ball, @", {"metal: 1", "glow: 9", "blur: 9", "blend: add"}},
      {2, "type: ball, visible: false, @", {"glow: 9", "blur: 9", "blend: add"}},
      {2, "type: ball, mass: 2, @", {"density: 9"}},
      {2, "type: ball, image: logo.png, @", {"fill: red"}},
      {2, "type: ball, radius: 4, count: 2, palette: [blue], @", {"fill: red"}},
      {2, "type: ball, motion: none, @", {"bounce: 1", "friction: 9", "rolling_friction: 1", "squash: 0.5"}},
      {2, "type: ball, juggle: {spots: [[40, 50]], height: 9}, @", {"mass: 9", "motion: dynamic"}},
      {2, "type: ball, juggle: {spots: [[40, 50]], times: [0, 0.2], @}", {"interval: 0.1"}},
      {2, "type: box, size: [40, 9], @", {"mass: 9", "density: 9", "gloss: 1", "trail: 1"}},
      {2, "type: box, size: [40, 9], " + circling + ", @", {"motion: dynamic", "mass: 9"}},
      {3, "type: box, size: [20, 20, 20], @", {"stroke: red"}},
      {2, "type: polygon, points: [[0, 30], [90, 30], [50, 60]], @", {"gloss: 1", "depth: 9"}},
      {3, "type: polygon, points: [[-20, 0], [20, 0], [0, 15]], @", {"stroke: red"}},
      {2, "type: solid, shape: {ring: {radius: 20}}, @", {"gloss: 1", "bevel: 3", "stagger: 0.1", "goal: {angle: 9}"}},
      {2, "type: solid, shape: {circle: 9, @}", {"pieces: islands"}},
      {3, "type: solid, shape: {sphere: 9}, @", {"stroke: red", "bevel: 3"}},
      {2, "type: ball, radius: 4, count: 2, @", {"goal: {position: [9, 9]}"}},
      {2, gel + "pin: top, @", {"goal: {position: [9, 9]}", "stagger: 0.1"}},
      {3, rod + "@", {"stroke: red"}},
      {2,
       "type: chain, @",
       {"sway: 9", "fin_fill: red", "pattern: spots", "pattern_fill: red", "shade: 0", "gloss: 1"}},
      {2, "type: chain, skin: line, count: 1, @", {"spread: 9", "shadow_offset: [9, 9]", "sway: 9"}},
      {2, "type: chain, skin: fish, pattern: none, @", {"pattern_fill: red"}},
      {2, "type: chain, shadow_offset: [3, 3], shadow: {@}", {"offset: [9, 9]"}},
      {2, "type: hex_spiral, rings: 1, @", {"gloss: 1", "bounce: 1", "friction: 9", "trail: 1"}},
      {3, "type: hex_spiral, rings: 1, @", {"stroke: red"}},
      {2,
       "type: hex_spiral, rings: 1, walls: false, fill: red, grow: 0, @",
       {"wall_fill: blue", "wall_height: 9", "fill_by: order", "ease: in", "entrance: rise"}},
      {2, wind + "@", {"gloss: 1", "opacity: 0.5", "shadow: true", "gust_time: 0.1"}},
      {2, "type: disturbance, drag: 2, @", {"gust: 1", "air_density: 9", "turbulence: 1"}},
      {2,
       "type: liquid, pour: {position: [40, 9]}, @",
       {"gloss: 1", "angle: 30", "velocity: [90, 0]", "position: [9, 9]"}},
      {2, "type: disturbance, fill: blue, @", {"affects: ball1"}},
      {2, "type: disturbance, area: [[0, 30], [90, 60]], water: {}, fill: blue, @", {"stroke: red"}},
      {3, "type: disturbance, drag: 2, @", {"fill: red", "stroke: red"}},
      {2, "type: explosion, radius: 9, @", {"angle: 30", "stroke: red", "gloss: 1", "trail: 1"}},
      {2, "type: hinge, bodies: ball1, @", {"angle: 30", "stroke: red", "collide: true", "opacity: 0.5", "radius: 9"}},
      {2, "type: rope, bodies: ball1, to: [0, 0], @", {"gloss: 1", "stroke: red"}},
      {2, "type: box, motion: none, @", {"ignores: ball1"}},
      {2, "type: tank, @", {"gloss: 1", "blast: 900"}},
      {2, "type: text, text: a, @", {"gloss: 1", "line_spacing: 3", "trail: 1"}},
      {2, "type: text, text: a b, @", {"fit: shrink"}},
      {2, "type: disturbance, drag: 2, @", {"scale: 2"}},
      {2,
       "type: group, position: [45, 40], objects: [{type: box, size: [40, 9]}], @",
       {"fill: red", "stroke: red", "gloss: 1", "bounce: 1", "friction: 9", "mass: 9", "trail: 1"}},
      {2,
       "type: group, motion: dynamic, position: [45, 40], objects: [{type: ball, @}]",
       {"squash: 0.5", "rolling_friction: 1"}},
      {2, "type: box, size: [40, 9], repeat: {count: 1, @}", {"as: x"}},
      {3, "type: text, text: a, @", {"gloss: 1", "on_screen: true"}},
      {2, gel + "@", {"grass: red", "stress_range: 0.5", "legend: [40, 40]"}},
      {2, gel + "image: logo.png, @", {"fill: red"}},
      {2, gel + "show: springs, @", {"stroke: red", "gloss: 1"}},
      {2,
       gel + "motion: static, @",
       {"stiffness: 9", "damping: 1", "volume: foam", "strength: 0.01", "settle: true", "upright: 3", "pin: top",
        "mass: 9"}},
      {2, gel + circling + ", @", {"stiffness: 9", "settle: true", "density: 9"}},
      {3, gel + "@", {"stroke: red", "volume: foam", "volume: neighbours"}},
      {2, "type: gel, lattice: [5], @", {"volume: foam", "volume: neighbours"}},
      {2, "type: gel, spacing: 8, shape: {text: I, font_size: 40, @}", {"align: left", "line_spacing: 3"}},
      {2, "type: ball, radius: {keys: [{time: 0.1, value: 4, @}, {time: 0.2, value: 9}], repeat: loop}", {"ease: in"}},
      {2, "type: ball, radius: {keys: [{time: 0.1, value: 4}, {time: 0.1, value: 9, @}]}", {"ease: in"}},
      {2, "type: ball, radius: {keys: [{time: 0.1, value: 4}], @}", {"repeat: loop"}},
      {2, "type: ball, position: {period: 2, wander: {@}}", {"period: 5"}},
      {2, "camera: {shake: {amount: 0, @}}", {"frequency: 3", "period: 1"}},
      {2, "motion_blur: {samples: 1, @}", {"shutter: 360"}},
      {2, "motion_blur: {shutter: 0, @}", {"samples: 3"}},
      {3, "light: {sun_strength: 0, ambient_strength: 0.5, @}", {"sun: red"}},
      {3, "light: {ambient_strength: 0, shadows: 0, @}", {"ambient: red", "softness: 30"}},
      {2, "camera: {zoom: 1, @}", {"focus: 9", "aperture: 9"}},
      {3, "camera: {fov: 30, @}", {"focus: 9"}},
      {3, "floor: {tile: 0, @}", {"reflect: 1"}},
      {2, "seed: 1, @ ", {"bpm: 90"}},
  };
}

TEST(Warnings, EachKeyThatIsWarnedOfChangesNeitherPixelsNorState) {
  for (const Ineffective& place : ineffective_keys()) {
    Ineffective bare = place;
    bare.map = replaced(replaced(place.map, ", @", ""), "@", "");
    const Scene without = scene_around(bare, "");
    EXPECT_EQ(without.warnings, Warnings{}) << bare.map;
    // A gel's hash covers its masses and stiffnesses, also where nothing acts on them.
    const bool with_hash = !place.map.starts_with("type: gel");
    const auto expected = traces_and_pixels(without, with_hash);
    for (const std::string& entry : place.entries) {
      SCOPED_TRACE(replaced(place.map, "@", entry));
      const Scene with = scene_around(place, entry);
      EXPECT_EQ(with.warnings.size(), 1U);
      if (with.warnings.empty()) continue;
      EXPECT_TRUE(
          contains(with.warnings.front(), fmt::format("warning: '{}' has no effect", split(entry, ":").front())));
      EXPECT_TRUE(traces_and_pixels(with, with_hash) == expected);
    }
  }
}

TEST(Warnings, KeysThatWorkGetNone) {
  for (const char* object : {
           "type: gel, lattice: [3, 3], gloss: 1",
           "type: gel, lattice: [3, 3], pin: top, stiffness: 2, mass: 2, position: {wander: {}}",
           "type: ball, count: 3, rate: 9, mass: 2, position: {wander: {}}",
           "type: ball, mass: 2, juggle: {spots: [[9, 9]], times: [0, 1]}",
           "type: ball, image: logo.png, pattern: star, fill: red",
           "type: box, velocity: [9, 0], trail: 1, bounce: 1",
           "type: rod, from: [0, 0], to: {keys: [{time: 0, value: [9, 9]}, {time: 1, value: [90, 9]}]}, trail: 1",
           "type: text, text: \"a\\nb\", line_spacing: 2",
           "type: tank, fill: {gradient: [red, blue]}",
           "type: explosion, stroke: none, trail: none",
       }) {
    const std::string yaml = fmt::format("objects: [{{{}}}]", object);
    EXPECT_EQ(read_scene({"s.yaml", yaml, project_folder() / "scenes/assets"}).warnings, Warnings{}) << object;
  }
}

TEST(Warnings, NameThePlaceAndTheCureInTheOrderOfTheText) {
  EXPECT_EQ(warnings_in("objects:\n  - {type: box, stroke_width: 3, GLOSS: 1}", {"box1.mass=2"}),
            (Warnings{"s.yaml:2:17: warning: 'stroke_width' has no effect without a 'stroke'; remove it, or add one",
                      "s.yaml:2:34: warning: 'gloss' has no effect in a 2D scene; remove it",
                      "--set box1.mass=2: warning: 'mass' has no effect on a body that is not dynamic; remove it, or "
                      "add 'motion: dynamic'"}));
}

TEST(Warnings, ASharedKeyNeedsAnEffectInOnlyOnePlace) {
  const std::string shared = "vars: {heavy: &heavy {mass: 9}}\nobjects: [{<<: *heavy, type: box}, {<<: *heavy, type: ";
  EXPECT_EQ(warnings_in(shared + "ball}]"), Warnings{});
  EXPECT_TRUE(only_warning_in(shared + "box}]").starts_with("s.yaml:1:23: warning: 'mass' has no effect"));
}

TEST(Warnings, AGradientThatIsDrawnAsOneColour) {
  const std::string objects = "objects: [{type: ball, fill: {gradient: [red, blue]}}]";
  EXPECT_TRUE(contains(only_warning_in("dimensions: 3\n" + objects), "2:24: warning: a gradient has no effect"));
  EXPECT_EQ(warnings_in(objects), Warnings{});
}

TEST(Warnings, AffectsNamesWhatNoDisturbancePushes) {
  const auto warned = [](const std::string& object) {
    return only_warning_in("objects:\n- {type: disturbance, drag: 1, affects: [a]}\n- {name: a, type: " + object + "}");
  };
  for (const char* object : {"chain", "box", "hex_spiral", "text, text: a", "ball, position: {wander: {}}"}) {
    EXPECT_TRUE(warned(object).starts_with("s.yaml:2:42: warning: 'affects' has no effect on 'a'")) << object;
  }
  for (const char* object :
       {"chain, drift: true", "ball", "gel, lattice: [3]", "tank, motion: static, shots: [{time: 1}]"}) {
    EXPECT_EQ(warned(object), "0 warnings") << object;
  }
}

TEST(Warnings, WhatStartsAfterTheClipHasEnded) {
  const std::string keys = "{keys: [{time: 2, value: 1}, {time: 3, value: 2}]}";
  const auto late = [](const std::string& yaml) { return only_warning_in("duration: 2\n" + yaml); };
  EXPECT_EQ(late("objects: [{type: ball, start: 2}]"),
            "s.yaml:2:24: warning: this object starts at 2 s, and the clip ends at 2 s, so that has no effect; use "
            "earlier times, or lengthen 'duration'");
  EXPECT_EQ(late("objects: [{type: ball, start: 1.9}]"), "0 warnings");
  EXPECT_TRUE(contains(late("objects: [{type: ball, radius: " + keys + "}]"), "these keys start at 2 s"));
  EXPECT_TRUE(contains(late("objects: [{type: tank, shots: [{time: 1}, {time: 4}]}]"), "2:43: warning: this shot is"));
  EXPECT_TRUE(contains(late("objects: [{type: tank, end: 1, shots: [{time: 1.5}]}]"), "outside the tank's"));
  EXPECT_TRUE(contains(late("objects: [{type: ball, juggle: {spots: [[1, 1]], times: [3]}}]"), "kicks start at 3 s"));
  EXPECT_TRUE(contains(late("objects: [{type: ball, start: 1, end: 1}]"), "never shown"));

  // Objects count simulated time, and the camera the clip's.
  EXPECT_EQ(late("warmup: 1\nobjects: [{type: ball, radius: " + keys + "}]"), "0 warnings");
  EXPECT_TRUE(contains(late("warmup: 1\ncamera: {zoom: " + keys + "}"), "the clip ends at 2 s, so"));
  EXPECT_TRUE(contains(late("time_scale: 0.5\nobjects: [{type: ball, start: 1.5}]"), "ends at 1 s of simulated time"));
  EXPECT_EQ(late("warmup: 1\ntime_scale: 0\nobjects: [{type: ball, start: 1}]"), "0 warnings");

  const ScratchFolder folder;
  folder.write("late.csv", "time,x,y\n1532.5,10,20\n1533,110,20\n");
  const Scene replay = read_scene({"s.yaml", "objects: [{type: ball, position: {track: late.csv}}]", folder.path()});
  ASSERT_EQ(replay.warnings.size(), 1U);
  EXPECT_TRUE(
      contains(replay.warnings[0], "s.yaml:1:42: warning: this track starts at 1532.5 s, and the clip ends at 3 s"));
}

TEST(Warnings, AnOverrideMayCutTheClipShortOrLengthenIt) {
  const std::string yaml = "duration: 2\nobjects: [{type: ball, start: 1.5}, {type: ball, start: 4}]";
  EXPECT_TRUE(contains(only_warning_in(yaml, {"duration=1"}), "starts at 4 s"));
  EXPECT_EQ(warnings_in(yaml, {"duration=5"}), Warnings{});
}

TEST(Warnings, TagsOutsideTheCoreSchema) {
  EXPECT_EQ(
      only_warning_in("objects:\n- type: text\n  text: !wow there"),
      "s.yaml:3:9: warning: the YAML tag '!wow' has no effect; remove it, or put a text that starts with ! in quotes");
  EXPECT_TRUE(contains(only_warning_in("size: !!python/tuple [8, 8]"), "'!!python/tuple'"));
  EXPECT_TRUE(contains(only_warning_in("world: !World {bounds: none}"), "'!World'"));
  EXPECT_EQ(warnings_in("!!map {size: !!seq [!!int 8, '8'], background: !!str red}"), Warnings{});
}

TEST(Warnings, VariablesThatNothingUses) {
  EXPECT_TRUE(only_warning_in("vars: {used: 1, spare: 2}\nduration: $USED")
                  .starts_with("s.yaml:1:17: warning: the variable 'spare'"));
  EXPECT_EQ(warnings_in("vars: {homes: {peg: &peg {type: ball}}}\nobjects: [*peg]"), Warnings{});
  EXPECT_EQ(warnings_in("vars: {long: 5}", {"duration=$long"}), Warnings{});
}

TEST(Warnings, FollowTheMistakesAndAreBounded) {
  EXPECT_TRUE(contains(mistakes_in("size: !wide [8, 8]\nfps: x"), "\ns.yaml:1:7: warning: the YAML tag"));
  std::string yaml = "objects:\n";
  for (int i = 0; i < 500; ++i) yaml += "- {type: box, gloss: 1}\n";
  const Warnings warnings = warnings_in(yaml);
  ASSERT_EQ(warnings.size(), 200U);
  EXPECT_TRUE(warnings.front().starts_with("s.yaml:2:15:"));
  EXPECT_TRUE(contains(warnings.back(), "there may be more"));
}

TEST(Warnings, NoExampleOrStarterHasOne) {
  for (const char* folder : {"scenes", "src/cli/starters", "tools/benchmarks/scenes"}) {
    int scenes = 0;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(project_folder() / folder)) {
      if (path.extension() != ".yaml") continue;
      EXPECT_EQ(load_scene(path).warnings, Warnings{});
      ++scenes;
    }
    EXPECT_GT(scenes, 0) << folder;
  }
}

TEST(Suggestions, AreOnlyForNearWordsAndListsAreWhole) {
  EXPECT_TRUE(contains(mistakes_in("objects: [{type: ball, raduis: 1}]"), "did you mean 'radius'?"));
  EXPECT_TRUE(contains(mistakes_in("objects: [{type: gel, dampening: 1}]"), "did you mean 'damping'?"));
  for (const Kind& kind : kinds()) {
    for (const char* key : {"sound", "filter", "skew"}) {
      const std::string message = mistakes_in(fmt::format("objects: [{{type: {}, {}: 1}}]", kind.name(), key));
      const std::vector<std::string_view> words = split(message, " ,");
      for (const Form::Field& field : kind.form->fields) EXPECT_GT(std::ranges::count(words, field.key), 0) << message;
    }
  }
  std::string many = "camera: {position: {follow: nobody}}\nobjects:\n";
  for (int i = 0; i < 130; ++i) many += "- {type: box}\n";
  EXPECT_TRUE(mistakes_in(many).ends_with("box99, box100 or 30 more"));
}

}  // namespace
}  // namespace wobble

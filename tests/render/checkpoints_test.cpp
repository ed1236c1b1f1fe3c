#include "base/inputs.hpp"
#include "raster/rasterizer.hpp"
#include "render/rendered.hpp"
#include "scene/checkpoints/motion_key.hpp"
#include "support/program.hpp"

namespace wobble {
namespace {

using namespace testing;

Image small_picture_of(const Snapshot& snapshot) {
  DisplayList list;
  draw_frame(snapshot, View::scaled(snapshot.scene->context.size, 0.25), list);
  Image image;
  rasterize(list, image);
  return image;
}

/// `looks` is the same motion as `scene`. Both a fresh stepper of it and a running one skip to each tenth of a second
/// in `tenths`, and must then show what one that has run all the way does.
void expect_skipping_changes_nothing(const Scene& scene, const Scene& looks, std::initializer_list<int> tenths) {
  Stepper source(scene);
  Stepper plain(looks);
  Stepper running(looks);
  for (const int tenth : tenths) {
    SCOPED_TRACE(tenth);
    source.run_to({tenth, 10});
    const std::string state = source.save();
    Stepper fresh(looks);
    const Rational later = Rational(tenth, 10) + Rational(61, 1000);
    const Snapshot expected = plain.at(later);
    const Image picture = small_picture_of(expected);
    for (Stepper* stepper : {&fresh, &running}) {
      ASSERT_TRUE(stepper->load(state));
      const Snapshot actual = stepper->at(later);
      EXPECT_EQ(actual.hash(), expected.hash());
      EXPECT_TRUE(small_picture_of(actual) == picture);
    }
  }
}

Hash key_of(const Scene& scene) { return motion_key(scene, Stepper(scene).at(0).camera).value(); }

TEST(Checkpoints, EveryStarterGoesOnFromOneAsIfItHadRunAllTheWay) {
  for (const auto& file : std::filesystem::directory_iterator(project_folder() / "src/cli/starters")) {
    SCOPED_TRACE(file.path());
    const Scene scene = load_scene(file.path());
    expect_skipping_changes_nothing(scene, scene, {4, 13});
  }
}

/// Every kind, and rules that start, spawn, end and change them.
constexpr const char* tangle = R"yaml(size: [640, 360]
counters: {n: 0}
camera: {position: {follow: hero, lag: 0.3}}
objects:
  - {type: gel, name: land, lattice: [17, 3], spacing: 40, position: [320, 320], pin: [bottom], stiffness: 10}
  - {type: ball, name: hero, position: [100, 60], velocity: [260, 0], radius: 12, bounce: 0.9, trail: 0.3}
  - {type: ball, name: crowd, count: 12, radius: {min: 3, max: 6}, rate: 20, position: [420, 40], spray: 80}
  - {type: ball, name: sack, juggle: {spots: [[40, 200]]}, radius: 6}
  - {type: tank, name: tank, position: [560, 250], drive: -20, shots: [{time: 0.3, angle: 150, speed: 300}]}
  - {type: explosion, name: bang, start: never, position: [200, 290], radius: 30}
  - {type: chain, name: fish, skin: fish, count: 3, start: never, position: {wander: {period: 1}}}
  - {type: chain, name: lizard, skin: lizard, position: {wander: {}}, drift: true}
  - {type: liquid, name: water, spacing: 8, pour: {position: [60, 100], velocity: [0, 100], width: 16}}
  - {type: disturbance, name: air, wind: [60, 0], turbulence: 0.5, attract: {position: [300, 0], strength: 20}}
  - {type: disturbance, name: pond, area: [[380, 200], [480, 280]], water: {}, fill: blue}
  - {type: hex_spiral, name: tiles, rings: 1, tile: 10, position: [600, 40]}
  - {type: solid, name: word, shape: {text: ab, font_size: 30, pieces: glyphs}, motion: dynamic, position: [250, 40]}
  - {type: gel, name: blob, lattice: [3, 3], spacing: 10, start: never, end: 0.5}
  - {type: text, name: label, text: "$(n)", position: [320, 20], on_screen: true}
  - type: group
    name: rig
    position: [320, 120]
    objects:
      - {type: box, name: bob, motion: dynamic, size: [20, 20], position: [40, 0]}
      - {type: rope, name: cord, bodies: bob, to: [0, -40]}
      - {type: ball, name: chip, start: never, end: 0.2, trail: 0.6, radius: 4, motion: none, velocity: [50, 0]}
rules:
  - {when: {every: 0.25}, do: [{spawn: chip}, {add: n, value: 1, over: 0.2}, {spawn: blob, position: [150, 100]}]}
  - {when: {every: 0.7}, do: [{start: bang}, {shake: 8}, {end: bang}]}
  - {when: {time: 0.2}, do: [{set: fish.position, value: [200, 100]}, {add: rig.scale, value: 0.5, over: 1}]}
  - {when: {time: 0.35}, do: [{start: fish}, {set: world.gravity, value: [0, 700], over: 0.5}]}
  - {when: {time: 0.95}, do: {end: rig}}
  - {when: {time: 1.15}, do: [{start: rig}, {start: bang}, {add: hero.velocity, value: [0, -200], over: 0.4}]}
  - {when: {hit: crowd}, do: [{set: this.fill, value: red}, {add: this.radius, value: 0.3, over: 0.2}]}
)yaml";

TEST(Checkpoints, HoldWhatRulesHaveStartedSpawnedAndChanged) {
  const Scene scene = scene_from(tangle);
  expect_skipping_changes_nothing(scene, scene, {1, 3, 5, 7, 9, 10, 12, 14, 17});
}

TEST(Checkpoints, DebrisOfACopyThatHasEndedGoesOnFadingWithItsGroup) {
  const Scene scene = scene_from(R"(objects:
  - {type: group, name: g, objects: [{type: gel, name: jelly, lattice: [10, 10], spacing: 12, position: [400, 640],
                                      start: never, end: 0.5, fill: red}]}
  - {type: explosion, position: [400, 600], radius: 60, start: 0.4}
rules: [{when: {time: 0.1}, do: {spawn: jelly}}, {when: {time: 0.65}, do: {set: g.opacity, value: 0.1}}])");
  expect_skipping_changes_nothing(scene, scene, {7});
}

TEST(Checkpoints, ServeOtherColoursAndAnotherCamera) {
  const Scene scene = scene_from(tangle);
  const Scene recoloured =
      scene_from(tangle, {"land.fill=teal", "hero.fill=lime", "crowd.palette=[pink, tan]", "chip.fill=white",
                          "camera.zoom=1.5", "background=white", "label.text=score $(n)", "duration=20"});
  EXPECT_EQ(key_of(recoloured), key_of(scene));
  // The land's debris is in the air.
  expect_skipping_changes_nothing(scene, recoloured, {6, 13});
}

TEST(Checkpoints, NoCosmeticKeyChangesWhatIsSaved) {
  const std::string logo = (project_folder() / "scenes/assets/bloom.svg").string();
  const std::map<std::string, std::string> values{{"visible", "false"},
                                                  {"opacity", "0.5"},
                                                  {"fill", "teal"},
                                                  {"stroke", "red"},
                                                  {"stroke_width", "9"},
                                                  {"gloss", "1"},
                                                  {"metal", "1"},
                                                  {"trail", "0"},
                                                  {"shadow", "{}"},
                                                  {"glow", "9"},
                                                  {"blur", "3"},
                                                  {"blend", "add"},
                                                  {"image", logo},
                                                  {"pattern", "none"},
                                                  {"pattern_fill", "red"},
                                                  {"shade", "0.1"},
                                                  {"stretch", "1"},
                                                  {"max_stretch", "3"},
                                                  {"squash", "0.5"},
                                                  {"recover", "1"},
                                                  {"palette", "[red]"},
                                                  {"sway", "0.1"},
                                                  {"fills", "[red]"},
                                                  {"fin_fill", "red"},
                                                  {"shadow_offset", "[1, 1]"},
                                                  {"bevel", "1"},
                                                  {"wall_fill", "red"},
                                                  {"fill_by", "ring"},
                                                  {"foam", "0"},
                                                  {"text", "x"},
                                                  {"font", "[default]"},
                                                  {"font_size", "9"},
                                                  {"align", "left"},
                                                  {"line_spacing", "2"},
                                                  {"letter_spacing", "2"},
                                                  {"even_digits", "true"},
                                                  {"max_width", "9"},
                                                  {"fit", "shrink"},
                                                  {"look", "soil"},
                                                  {"grass", "red"},
                                                  {"corner_radius", "5"},
                                                  {"show", "stress"},
                                                  {"stress_range", "1"},
                                                  {"legend", "none"},
                                                  {"debug_fill", "red"},
                                                  {"radius", "9"},
                                                  {"thickness", "9"}};
  const auto expect_cosmetic = [&](const std::string& header, const std::string& object) {
    const std::string yaml =
        "{" + header + ", objects: [{type: box, name: b, motion: dynamic}, {name: it, type: " + object + "}]}";
    const auto saved = [](const Scene& scene) {
      Stepper stepper(scene);
      stepper.run_to({1, 20});
      return stepper.save();
    };
    const Scene scene = scene_from(yaml);
    const std::string state = saved(scene);
    for (const Form::Field& field : scene.objects[1].kind->form->fields) {
      const bool is_refused = (field.key == "palette" && object.find("count") == std::string::npos) ||
                              (!scene.context.flat() && (field.key == "shadow" || field.key == "look")) ||
                              (field.key == "corner_radius" && object.find("shape") != std::string::npos);
      if (!field.is_cosmetic || is_refused) continue;
      const Scene changed = scene_from(yaml, {"it." + field.key + "=" + values.at(field.key)});
      EXPECT_EQ(key_of(changed), key_of(scene)) << object << ": " << field.key;
      EXPECT_TRUE(saved(changed) == state) << object << ": " << field.key;
    }
  };
  for (const std::string object : {"ball", "ball, count: 3", "box", "gel, lattice: [3, 3]", "hex_spiral, rings: 1",
                                   "text, text: a", "explosion", "disturbance, force: [0, 0]", "hinge, bodies: b"}) {
    expect_cosmetic("dimensions: 2", object);
  }
  for (const std::string object :
       {"chain, skin: lizard, count: 2, position: {wander: {}}", "tank", "liquid, area: [[0, 0], [40, 40]]",
        "spring, bodies: b, to: [0, 0]", "group, objects: [{type: ball}]"}) {
    expect_cosmetic("dimensions: 2", object);
  }
  expect_cosmetic("dimensions: 2", "solid, motion: dynamic, shape: {size: 60, svg: " + logo + "}");
  expect_cosmetic("dimensions: 2", "gel, shape: {size: 60, svg: " + logo + "}");
  for (const std::string object : {"ball", "gel, lattice: [3, 3, 3]", "hex_spiral, rings: 1"})
    expect_cosmetic("dimensions: 3", object);
}

TEST(Checkpoints, TheKeyCoversAllThatIsRemembered) {
  const auto key = [](const std::string& rules, const std::vector<std::string>& assignments) {
    return key_of(
        scene_from("{objects: [{type: ball, name: b, trail: 1, pattern: beach, pattern_fill: red}, {type: box, name: "
                   "c}], rules: [" +
                       rules + "]}",
                   assignments));
  };
  const auto counts = [&](const std::string& rules, const std::string& assignment) {
    return key(rules, {assignment}) != key(rules, {});
  };
  for (const char* motion : {"b.radius=9", "seed=1", "size=[99, 99]", "world.gravity=[0, 0]", "c.name=d", "b.trail=2",
                             "b.visible=false", "camera.position={follow: b, lag: 1}"}) {
    EXPECT_TRUE(counts("", motion)) << motion;
  }
  for (const char* look :
       {"camera.position={follow: b}", "time_scale=2", "warmup=1", "post.bloom=1", "c.visible=false"})
    EXPECT_FALSE(counts("", look)) << look;

  const std::string on_hit = "{when: {hit: b}, ";
  EXPECT_FALSE(counts(on_hit + "do: {set: b.fill, value: red}}", "b.fill=blue"));
  EXPECT_TRUE(counts(on_hit + "do: {set: b.fill, value: red, over: 1}}", "b.fill=blue"));
  EXPECT_FALSE(counts(on_hit + "do: {set: b.fill, value: red, over: 1}}", "c.fill=blue"));
  EXPECT_TRUE(counts(on_hit + "do: {set: other.pattern_fill, value: red}}", "b.pattern_fill=blue"));
  EXPECT_TRUE(counts(on_hit + "if: $(c.opacity > 0.5), do: {end: b}}", "c.opacity=0.1"));
  EXPECT_TRUE(counts(on_hit + "do: {add: camera.zoom, value: 1}}", "camera.zoom=2"));
  EXPECT_TRUE(counts(on_hit + "do: {sound: pop}}", "camera.zoom=2"));
  EXPECT_FALSE(counts(on_hit + "do: {sound: pop, pan: 0}}", "camera.zoom=2"));
  EXPECT_TRUE(counts(on_hit + "do: {shake: 3}}", "time_scale=2"));
}

TEST(Checkpoints, TheKeyTellsATextFromANumber) {
  const auto key = [](const std::string& k) {
    return key_of(scene_from("{vars: {k: " + k + R"x(}, counters: {n: 0},
        rules: [{when: {time: 1}, if: "$(n == 0 and k == '1.1')", do: {add: n, value: 1}}]})x"));
  };
  EXPECT_NE(key("1.10"), key("'1.10'"));
}

TEST(Checkpoints, TheKeyCoversTheFilesThatMoveThings) {
  const ScratchFolder folder;
  const auto key = [&](int shape, int picture) {
    const auto disc = [](int radius) {
      return "<svg viewBox='0 0 40 40'><circle cx='20' cy='20' r='" + std::to_string(radius) + "'/></svg>";
    };
    forget_input_stamps();
    folder.write("shape.svg", disc(shape));
    folder.write("picture.svg", disc(picture));
    return key_of(
        load_scene(folder.write("s.yaml", "objects: [{type: solid, shape: {svg: shape.svg}, fill: picture.svg}]")));
  };
  EXPECT_EQ(key(9, 9), key(9, 10));
  EXPECT_NE(key(9, 9), key(10, 9));

  const Scene stale = load_scene(folder / "s.yaml");
  folder.write("shape.svg", "<svg/>");
  EXPECT_FALSE(motion_key(stale, Stepper(stale).at(0).camera));
}

}  // namespace
}  // namespace wobble

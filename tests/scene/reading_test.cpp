#include "base/files.hpp"
#include "scene/frame_list.hpp"
#include "support/scenes.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;

constexpr const char* clean = R"(size: [160, 90]
duration: 0.5
objects:
  - type: ball
    name: b
    position: [40, 20]
    radius: 10
    fill: "#ff8000"
)";

std::string edited(std::string_view from, std::string_view to) {
  std::string text = clean;
  return text.replace(text.find(from), from.size(), to);
}

TEST(Reading, DefaultsAreThoseOfTheInterface) {
  Playback playback("objects: [{type: ball}, {type: box}, {type: ball}]");
  const Scene& scene = playback.scene();
  EXPECT_EQ(scene.context.size, (Size{1280, 720}));
  EXPECT_EQ(scene.frame_count(scene.context.fps), 90);
  EXPECT_EQ(scene.world.gravity->at(0), (Vec3{0, 980}));
  EXPECT_EQ(playback.position("ball2"), (Vec3{640, 360}));
  EXPECT_EQ(scene_from("dimensions: 3").world.gravity->at(0), (Vec3{0, -980}));
}

TEST(Reading, TimesTakeUnitsAndFramesAreCountedExactly) {
  const auto frames = [](const std::string& yaml) {
    const Scene scene = scene_from(yaml);
    return scene.frame_count(scene.context.fps);
  };
  EXPECT_EQ(frames("duration: 0.1"), 3);
  EXPECT_EQ(frames("duration: 101 ms"), 4);
  EXPECT_EQ(frames("{duration: 25f, fps: 23.976}"), 25);
  EXPECT_EQ(frames("{duration: 1001s, fps: 29.97}"), 30'000);
  EXPECT_EQ(frames("{duration: 7b, bpm: 140}"), 90);
}

TEST(Reading, OrdinarySpellingsMeanTheSame) {
  const Hash expected = Playback(clean).at(0.4).now().hash();
  for (const std::string& yaml : {
           edited("type: ball", "Type: BALL"),
           edited("radius: 10", "radius: '010'"),
           "---\n# note\n" + std::string(clean) + "...\n",
           std::string(clean) + "---\n",
           "vars: {base: &base {type: ball, RADIUS: 3}}\n" + edited("type: ball", "<<: *base"),
           "vars: {r: $ten, ten: 1e1}\n" + edited("radius: 10", "radius: $r"),
           std::string(
               "{\n\t\"size\": [160, 90],\n\t\"objects\": [{\"type\":\"ball\",\"position\":[40,20],\"radius\":10}]\n}"),
       }) {
    EXPECT_EQ(Playback(yaml).at(0.4).now().hash(), expected) << yaml;
  }
  EXPECT_EQ(scene_from("objects: [{type: ball, name: $$5 or $$6}]").objects[0].spec->name, "$5 or $6");
}

TEST(Reading, EachMistakeHasItsPlaceAndCure) {
  const std::string text = clean;
  const std::vector<std::pair<std::string, std::string>> cases{
      {edited("radius", "raduis"), "s.yaml:7:5: error: unknown key 'raduis' in ball; did you mean 'radius'?"},
      {edited("type: ball", "type: bal"), "4:11: error: unknown type 'bal'; did you mean 'ball'?"},
      {edited("\"#ff8000\"", "#ff8000"), "8:5: error: YAML takes #ff8000 for a comment; put the colour in quotes"},
      {"objects: [{type: ball, fill: #f00}]\n", "1:30: error: YAML takes #f00 for a comment"},
      {"background:\n  gradient:\n    - #f00\n    - red\n", "YAML takes #f00 for a comment"},
      {edited("    radius", "\tradius"), "7:1: error: this line is indented with a tab"},
      {edited("8000\"", "8000") + "fps: 12\n", "8:11: error: this quote is not closed"},
      {edited("[40, 20]", "[40, 20"), "6:15: error: this bracket is not closed"},
      {text + "    Radius: 12\n", "9:5: error: the key 'Radius' is repeated; keep this one or the one on line 7"},
      {text + "---\nfps: 12\n", "9:1: error: the scene has ended and a second document starts here"},
      {edited("0.5", "0,5"), "with a point for decimals and no other separator, not '0,5'"},
      {edited("radius: 10", "radius: .nan"), "'radius' must be a finite decimal number, not '.nan'"},
      {edited("radius: 10", "radius: -1"), "7:13: error: 'radius' must be at least 0, not '-1'"},
      {edited("radius: 10", "radius: 1e10"), "at most a billion"},
      {edited("[40, 20]", "[1, 2, 3]"), "must be [x, y] in a scene with 'dimensions: 2'"},
      {edited("radius: 10", "radius: $size"), "7:13: error: '$size' is not declared in 'vars'"},
      {edited("0.5", "2b"), "needs a tempo"},
      {edited("0.5", "40000"), "2:1: error: 40000 s at 30 fps is 1200000 frames"},
      {edited("[160, 90]", "[16385, 90]"), "'size' must be from 1 to 16384"},
      {text + "    image: nowhere.png\n", "9:12: error: there is no file 'nowhere.png'"},
      {text + "  - {type: box, name: b}\n", "the object on line 4 is also called 'b'"},
      {edited("name: b", "name: a.b"), "without dots"},
      {edited("[40, 20]", "{follow: c}"), "6:24: error: no object is called 'c'"},
      {edited("[40, 20]", "{follow: b}"), "'b' follows 'b', in a loop"},
      {edited("10", "{keys: [{time: 2, value: 1}, {time: 1, value: 2}]}"), "in order of time"},
      {"objects: [{type: rod, from: [0, 0]}]", "this rod needs the key 'to'"},
      {"objects: [{type: ball, radius:3}]", "with a space after the colon"},
      {"objects: [{name: é, type: ball, x: 1}]", "1:33: error"},
      {edited("radius", "rotation"), "did you mean 'angle'?"},
      {edited("fill", "Color"), "did you mean 'fill'?"},
      {edited("type: ball", "type: circle"), "did you mean 'ball'?"},
      {"height: 90", "did you mean 'size'?"},
      {"gravity: [0, 9]", "did you mean it under 'world'?"},
      {"objects:\n-type: ball", "put a space after the dash"},
      {edited("10", "[{time: 0, value: 1}]"), "7:13: error: a list of keys goes under 'keys'"},
      {edited("10", "{keys: [[0, 1]]}"), "this key must be a map of keys such as 'time'"},
      {edited("duration: ", "duration:\u00a0"), "2:10: error: this is a no-break space"},
      {"fps:\u00a030", "it holds a no-break space"},
      {edited("40", "\u221240"), "it holds a typeset minus"},
      {"background: \u201c#fff\u201d", "its quotes are curly"},
      {"```yaml\n" + text + "```\n", "1:1: error: this is Markdown's fence"},
      {"{\n  // the rate\n  \"fps\": 3\n}", "2:3: error: YAML has no such comments"},
      {"{/* the rate */ fps: 3}", "a comment starts with #"},
      {"{fps: 1,\n size: 2}", "2:8: error"},
      {"{\n\"fps\": 3,\n\"seed\": \"1\"\n\"bpm\": 90\n}", "a comma is missing inside it, by line 4"},
      {edited("radius: ", "radius:"), "7:11: error: put a space after this colon"},
      {edited("- type", "\u2013 type"), "4:3: error: this is a word processor's dash"},
      {edited("duration: 0.5", "<<<<<<< HEAD\nfps: 1\n=======\nfps: 2\n>>>>>>> new"), "2:1: error: this marks a merge"},
      {R"({\rtf1\ansi objects: []})", "save it as plain text"},
      {"{fps: x}", "1:7: error"},
      {std::string(8'000'000, '['), "1:65: error"},
      {"vars: {a: $b, b: $a}", "defined by itself"},
      {"# nothing\n", "s.yaml:1:1: error: the scene is empty"},
      {"objects: &a [*a]", "inside its own anchor"},
      {"objects: " + std::string(5000, '['), "more than 64 deep"},
      {"\x89PNG\r\n\x1a\n", "is not text"},
  };
  for (const auto& [yaml, message] : cases) EXPECT_TRUE(contains(mistakes_in(yaml), message)) << yaml;
}

TEST(Reading, AllMistakesAreReportedInOrder) {
  EXPECT_EQ(mistakes_in("objects:\n  - {type: ball, bounce: 2, motion: statik}\n  - 7\nfps: fast\n"),
            "s.yaml:2:26: error: 'bounce' must be from 0 to 1, not '2'\n"
            "s.yaml:2:37: error: 'motion' cannot be 'statik'; did you mean 'static'?\n"
            "s.yaml:3:5: error: 'objects' must be a list of maps such as {type: ball}, not '7'\n"
            "s.yaml:4:6: error: 'fps' must be a rate from 0.001 to 10000, such as 30, 29.97 or 30000/1001, not 'fast'");
}

TEST(Reading, OneSlipIsOneMistake) {
  EXPECT_EQ(
      mistakes_in("objects: [{type: ball, fill: rgba(0, 0, 0, 0.5), radius: 3}]"),
      "s.yaml:1:30: error: a comma ends a value inside brackets; put the colour in quotes: \"rgba(0, 0, 0, 0.5)\"");
  EXPECT_FALSE(contains(mistakes_in("background: {gradient: [hsl(0, 50%, 50%), red]}"), "\n"));
  EXPECT_EQ(mistakes_in("vars: {rate: 1}\nfps: $rat"),
            "s.yaml:2:6: error: '$rat' is not declared in 'vars'; did you mean '$rate'?");
}

TEST(Reading, BracketsInCommentsAndQuotesAreNotNesting) {
  const std::string many(20'000, '[');
  EXPECT_EQ(mistakes_in("# " + many + "\nvars: {a: '" + many + "'}"), "no error");
}

TEST(Reading, ASingleKeyHoldsABodyAsSeveralDo) {
  Playback playback(edited("[40, 20]", "{keys: [{time: 0, value: [40, 20]}], repeat: loop}"));
  EXPECT_EQ(playback.at(0.4).position("b"), (Vec3{40, 20}));
}

TEST(Reading, ANewerVersionIsTheOnlyComplaint) {
  const std::string message = mistakes_in("version: 2\nholograms: true\n");
  EXPECT_TRUE(contains(message, "install a newer wobble"));
  EXPECT_FALSE(contains(message, "holograms"));
}

TEST(Reading, PyramidsAreRefusedBeforeTheyAreExpanded) {
  for (const std::string use : {"*", "$"}) {
    std::string yaml = "vars:\n  a0: &a0 [1, 1, 1, 1]\n";
    for (int level = 1; level < 30; ++level) {
      const std::string name = "a" + std::to_string(level);
      yaml.append("  ").append(name).append(": &").append(name).append("\n");
      for (int i = 0; i < 4; ++i) yaml.append("    - ").append(use).append("a" + std::to_string(level - 1) + "\n");
    }
    EXPECT_TRUE(contains(mistakes_in(yaml), "5 million values"));
  }
}

TEST(Reading, DamagedScenesAreReadOrRefusedWithAPlace) {
  const std::string whole = read_file(WOBBLE_SOURCE_DIR "/scenes/hacky_sack.yaml");
  const std::string letters = "{}[],:-#&*$\"' \n\t019e.";
  Random random(7);
  for (int round = 0; round < 150; ++round) {
    std::string text = whole;
    for (int edits = 1 + random.below(3); edits > 0; --edits) {
      const int at = random.below(static_cast<int>(text.size()));
      const int cut = random.below(4);
      text.replace(at, cut, 1, letters[random.below(static_cast<int>(letters.size()))]);
    }
    const std::string message = mistakes_in(text);
    ASSERT_TRUE(message == "no error" || message.starts_with("s.yaml:")) << message;
  }
}

TEST(Reading, FilesAreRelativeToTheSceneButNotInAFlag) {
  const ScratchFolder folder;
  folder.write("deep/beat.wav", "");
  const std::string path = folder.write("deep/s.yaml", "audio: {file: beat.wav}");
  EXPECT_TRUE(contains(error_of([&] { load_scene(path, {{"--set", "audio.file=beat.wav"}}); }), "no file 'beat.wav'"));
  EXPECT_EQ(load_scene(path).audio.front().file, folder / "deep/beat.wav");
}

TEST(Overrides, ReachObjectsVariablesAndKeys) {
  const std::string yaml =
      "vars: {v: [0, 0], base: &base {type: ball, position: [1, 2]}}\n"
      "objects: [*base, *base, {type: ball, name: fps, velocity: $v}]";
  const Playback playback(
      yaml, {"objects.ball1.position.y=7", "vars.v=[20, 0]", "fps.fill=#f00", "scene.fps=12", "world.bounds=none"});
  EXPECT_EQ(playback.position("ball1"), (Vec3{1, 7}));
  EXPECT_EQ(playback.position("ball2"), (Vec3{1, 2}));
  EXPECT_EQ(playback.velocity("fps"), (Vec3{20, 0}));
  EXPECT_EQ(playback.scene().objects[2].spec->fill.colour(0), Colour::hex(0xff0000));
  EXPECT_EQ(playback.scene().context.fps, 12);
  EXPECT_EQ(playback.scene().world.bounds.room, Aabb::everywhere());
}

TEST(Overrides, KeepAHashAsText) {
  for (const std::string name : {"Take #2", "#2", "a: b #c"}) {
    EXPECT_EQ(Playback(std::string(clean), {"b.name=" + name}).scene().objects[0].spec->name, name);
  }
  EXPECT_EQ(Playback(std::string(clean), {"b.name='[1] #2'"}).scene().objects[0].spec->name, "[1] #2");
  for (const std::string block : {"objects=- {type: box, fill: '#f00'}", "objects=# a remark\n- type: box"}) {
    EXPECT_EQ(Playback(std::string(clean), {block}).scene().objects[0].spec->name, "box1");
  }
  EXPECT_TRUE(contains(mistakes_in(clean, {"b.image=[1].png"}), "if it is all one text, quote it"));
}

TEST(Overrides, MistakesNameTheFlag) {
  EXPECT_TRUE(contains(mistakes_in(clean, {"nobody.radius=1"}), "--set nobody.radius=1: error: 'nobody' is neither"));
  EXPECT_TRUE(contains(mistakes_in(clean, {"b.raduis=1"}), "--set b.raduis=1: error: unknown key 'raduis'"));
  EXPECT_TRUE(contains(mistakes_in(clean, {"objects.c.radius=1"}), "no object is called 'c'; choose from b"));
  EXPECT_TRUE(contains(mistakes_in(clean, {"vars.wind=1"}), "do not declare 'wind'"));
  EXPECT_TRUE(contains(mistakes_in(clean, {"b.radius"}), "PATH=VALUE"));
  EXPECT_TRUE(contains(mistakes_in(clean, {"b.position.z=1"}), "has no 'z'"));
}

TEST(FrameList, SelectsInOrderWithoutRepeats) {
  EXPECT_EQ(parse_frame_list("7, 1-3,2,10-21:5,LAST", 30), (std::vector{1, 2, 3, 7, 10, 15, 20, 29}));
  EXPECT_EQ(parse_frame_list("010-last:9223372036854775807", 30), std::vector{10});
  EXPECT_TRUE(contains(error_of([] { parse_frame_list("9-2", 30); }), "backwards"));
  EXPECT_TRUE(contains(error_of([] { parse_frame_list("30", 30); }), "from 0 to 29"));
  for (const char* bad : {"", "1,,2", "-1", "1-", "1-2-3", "1:2", "1-5:0", "1.5"}) {
    EXPECT_TRUE(contains(error_of([&] { parse_frame_list(bad, 30); }), "is not a frame")) << bad;
  }
}

}  // namespace
}  // namespace wobble

// The pieces of a golden test: escaping, the manifest and paths into the trace.
#include <fmt/core.h>

#include "golden/annotations.hpp"
#include "golden/escape.hpp"
#include "golden/manifest.hpp"
#include "scene/test_plan.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;
using Lines = std::vector<std::string>;
using Numbers = std::vector<double>;

TEST(Escape, KeepsTextOnOneValidLine) {
  EXPECT_EQ(printable("a\n::error::\x1b[2J"), "a\\x0a::error::\\x1b[2J");
  EXPECT_EQ(printable("\xff\xfe caf\xe9 日本"), "ÿþ café 日本");
  EXPECT_EQ(html_text("<a b=\"&amp;\" c='d'>"), "&lt;a b=&quot;&amp;amp;&quot; c=&#39;d&#39;&gt;");
}

TEST(Escape, ALogLineIsNoWorkflowCommand) {
  EXPECT_EQ(log_text("  ::error::a.yaml"), "  \\x3a:error::a.yaml");
  EXPECT_EQ(log_text("a::b ##[error]c"), "a::b ##\\x5berror]c");
}

TEST(Annotations, FollowTheRunnersEscapingAndPointIntoTheCheckout) {
  const std::string path = "/checkout/a,b:c%.yaml";
  const Verdict verdict{.name = "x,y",
                        .scene_path = path,
                        .code = ExitCode::bad_input,
                        .findings = {{Finding::Kind::error, path + ":3:7: error: 100%0A", {"b\r::c"}}},
                        .warnings = {"w"}};
  EXPECT_EQ(annotations_of(verdict, "/checkout"),
            "::warning file=a%2Cb%3Ac%25.yaml,title=wobble test%3A x%2Cy::w\n"
            "::error file=a%2Cb%3Ac%25.yaml,line=3,col=7,title=wobble test%3A x%2Cy::"
            "/checkout/a,b:c%25.yaml:3:7: error: 100%250A%0Ab\\x0d::c\n");
  EXPECT_TRUE(annotations_of(verdict, "/other").starts_with("::warning file=/checkout/a%2C"));
  EXPECT_EQ(annotations_of(Verdict{.name = "fine"}, "/checkout"), "");
}

TEST(Escape, AShellReadsAnyPathBackAsItWas) {
  Lines paths{"plain/a_1.yaml", "",   "two words", "it's", "$HOME", "`echo a`", "*", "~", "a=b",
              "{a,b}",          "#a", "a\nb",      "##[a]"};
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    std::string& path = paths.emplace_back("x");
    for (int letter = 0; letter < 6; ++letter) path += static_cast<char>(1 + random.below(i % 2 == 0 ? 126 : 254));
  }
  std::string command = "printf '%s\\0'";
  std::string expected;
  for (const std::string& path : paths) {
    command += " " + shell_path(path);
    expected += path + '\0';
  }
  EXPECT_EQ(run({"bash", "-c", command}).out, expected);
  EXPECT_EQ(shell_path("-a.yaml"), "./-a.yaml");
  EXPECT_EQ(shell_path("scenes/a.yaml"), "scenes/a.yaml");
}

FrameState crowd(int count) {
  FrameState state{.hash = "0123456789abcdef", .object_count = static_cast<std::size_t>(count)};
  for (int i = 0; i < count; ++i) {
    state.objects.push_back({fmt::format("b\"{}", i), static_cast<std::uint32_t>(i), {i * 0.25, -1e-2}});
  }
  return state;
}

TEST(Manifest, ReadsBackWhatItWroteAndStaysSmall) {
  Manifest manifest{.revision = 7};
  for (const int count : {0, 3, 5000}) manifest.frames[count] = {crowd(count).condensed(), "00ff"};
  const std::string text = manifest.to_string();
  EXPECT_TRUE(Manifest::parse(text, "m") == manifest);
  EXPECT_LT(text.size(), 2000U);
}

TEST(Manifest, AnyTextStaysText) {
  // An update writes again what it read of the frames that it keeps, whoever has edited them.
  for (const char* text : {"a\"b", "a\\", "a\\n", "a\nb", R"(", "frame": 9, "was": ")", "日本"}) {
    const FrameState state{.hash = text, .object_count = 1, .objects = {{text, 1}}};
    const Manifest manifest{.frames = {{0, {state, text}}}};
    EXPECT_TRUE(Manifest::parse(manifest.to_string(), "m") == manifest) << text;
  }
}

TEST(Manifest, AnyDamageIsAnInputError) {
  const std::string text = Manifest{.frames = {{0, {crowd(2), "00"}}, {1, {crowd(50).condensed(), "00"}}}}.to_string();
  for (std::size_t at = 0; at + 2 < text.size(); at += 3) {
    EXPECT_TRUE(contains(error_of<DamagedGolden>([&] { Manifest::parse(text.substr(0, at), "m"); }), "'m' is damaged"));
    // One letter fewer may be harmless, but must not lead to a sketch that is read past its end.
    error_of([&] {
      const Manifest read = Manifest::parse(std::string(text).erase(at, 1), "m");
      for (const auto& [number, frame] : read.frames) EXPECT_FALSE(describe_change(frame.state, crowd(60)).empty());
    });
  }
  EXPECT_TRUE(contains(error_of([] { Manifest::parse("{\n<<<<<<< HEAD\n", "m"); }), "merge conflict"));
}

TEST(Manifest, ACountThatIsNotWholeOrDoesNotFitIsDamage) {
  const std::string text = Manifest{.frames = {{1, {crowd(50).condensed(), "00"}}}}.to_string();
  for (const char* key : {"version", "engine_revision", "frame", "object_count"}) {
    const std::size_t start = text.find(' ', text.find(fmt::format("\"{}\":", key))) + 1;
    const std::size_t length = text.find(',', start) - start;
    // 4294967297 would wrap round to 1.
    for (const char* number : {"1.5", "-1", "true", "4294967297", "18446744073709551615", "2e59"}) {
      const std::string changed = std::string(text).replace(start, length, number);
      EXPECT_TRUE(contains(error_of([&] { Manifest::parse(changed, "m"); }), "'m' is damaged")) << key << " " << number;
    }
  }
}

TEST(Manifest, DeepNestingIsAnInputError) {
  const std::string nest = std::string(200'000, '[') + std::string(200'000, ']');
  const std::string text = Manifest{.frames = {{0, {crowd(2), "00"}}, {1, {crowd(50).condensed(), "00"}}}}.to_string();
  for (const char* key : {"format", "version", "frames", "objects", "position", "sketch"}) {
    const std::size_t colon = text.find(':', text.find(fmt::format("\"{}\":", key)));
    const std::string changed = std::string(text).insert(colon, fmt::format(R"(: {}, "was")", nest));
    EXPECT_THROW(Manifest::parse(changed, "m"), InputError) << key;
  }
}

TEST(FrameState, NamesWhatIsNewOrGoneAndThenWhatMovedFurthest) {
  const FrameState stored{.objects = {{"still", 1, {0, 0}}, {"spun", 2, {0, 0}}, {"moved", 3, {1, 1}}, {"old", 4}}};
  const FrameState now{.objects = {{"still", 1, {0, 0}}, {"spun", 9, {0, 0}}, {"moved", 9, {4, 5}}, {"young", 4}}};
  EXPECT_EQ(describe_change(stored, now),
            (Lines{"'old' is gone", "'young' is new", "'moved' is 5.00 px away: at (4, 5), and was at (1, 1)",
                   "'spun' differs, in the same place"}));
}

TEST(FrameState, ASketchSinglesOutAFewAmongThousands) {
  FrameState now = crowd(5000);
  const FrameState stored = now.condensed();
  for (const int i : {17, 2500, 4999}) ++now.objects[i].hash;
  EXPECT_EQ(describe_change(stored, now), (Lines{"up to 3 of 5000 objects differ: 'b\"17', 'b\"2500', 'b\"4999'"}));
  EXPECT_EQ(describe_change(stored, crowd(4999)), (Lines{"the number of objects is 4999, and was 5000"}));
}

/// Has a reading of every type.
struct Specimen : Stateful<Specimen> {
  static auto members(auto& /*self*/) { return std::tie(); }
  void bind(const ObjectSpec& /*spec*/) override {}
  void revise(const StepContext& /*tick*/) override {}
  void advance(const StepContext& /*tick*/) override {}
  Whereabouts whereabouts(const World& /*world*/) const override { return {}; }
  void draw(const FrameContext& /*frame*/, Canvas /*canvas*/) const override {}
  Readings read(const FrameContext& /*frame*/) const override {
    return {{"count", std::int64_t{3}}, {"volume", 0.5},
            {"position", Vec3{1, 2}},   {"bounds", Aabb{{3, 4}, {5, 6}}},
            {"heights", Numbers{7, 8}}, {"points", std::vector<Vec3>{{9, 10}, {11, 12}}}};
  }
};

class Probing : public ::testing::Test {
 protected:
  Probing() {
    snapshot_.actors[0] = std::make_unique<Specimen>();
    snapshot_.actors[0]->keep(scene_.objects[0].spec);
  }

  Numbers read(const std::string& path) const { return Probe(path, snapshot_).read(snapshot_); }
  std::string refusal(const std::string& path) const {
    return error_of([&] { read(path); });
  }

 private:
  Scene scene_ = scene_from("objects: [{type: ball, name: jelly}]");
  Snapshot snapshot_ = Stepper(scene_).at(0);
};

TEST_F(Probing, ReadsNumbersVectorsAreasAndLists) {
  for (const auto& [path, expected] : std::map<std::string, Numbers>{{"count", {3}},
                                                                     {"volume", {0.5}},
                                                                     {"Position.Y", {2}},
                                                                     {"bounds.min.y", {4}},
                                                                     {"bounds.1.x", {5}},
                                                                     {"heights", {7, 8}},
                                                                     {"heights.0", {7}},
                                                                     {"points.x", {9, 11}},
                                                                     {"points[0].y", {10}},
                                                                     {"points.last.y", {12}},
                                                                     {"points.2.y", {}}}) {
    EXPECT_EQ(read("jelly." + path), expected) << path;
  }
}

TEST_F(Probing, SaysHowToMendAPath) {
  EXPECT_EQ(refusal("jely.count"), "no object is called 'jely'; did you mean 'jelly'?");
  EXPECT_EQ(refusal("jelly.postion.x"), "'jelly' has no field 'postion'; did you mean 'position'?");
  EXPECT_EQ(refusal("jelly.position.z"), "'jelly.position' has no component 'z'; choose from x or y");
  EXPECT_EQ(refusal("jelly.position"), "'jelly.position' is not one number; add x or y, as in 'jelly.position.x'");
  EXPECT_EQ(refusal("jelly.bounds.y"), "'jelly.bounds' has no corner 'y'; choose from min or max");
  EXPECT_EQ(refusal("jelly.volume.x"), "'jelly.volume' is a number, and has no 'x'; end there");
  for (const char* path : {"", ".", "jelly", "jelly.", "jelly.points.-1.x", "jelly.bounds.2.x"}) {
    EXPECT_NE(refusal(path), "no error") << path;
  }
}

std::string plan_mistakes(const std::string& keys) {
  return error_of([&] { plan_test(scene_from("duration: 1\nobjects: [{type: ball, name: b}]\n" + keys)); });
}

TEST(TestPlan, PicksTheFrames) {
  EXPECT_EQ(plan_test(scene_from("duration: 1")).frames, (std::vector{0, 15, 29}));
  EXPECT_EQ(plan_test(scene_from("duration: 1f")).frames, (std::vector{0}));
  EXPECT_EQ(plan_test(scene_from("{duration: 1, golden: {frames: [last, 4-8:2, 6]}}")).frames,
            (std::vector{4, 6, 8, 29}));
}

TEST(TestPlan, LocatesEveryMistakeButLetsAShortenedSceneLoad) {
  const std::string keys = "golden: {frames: [0, 30]}\nexpect: [{value: c.angle, time: 1.5, equals: 0}]";
  const std::string mistakes = plan_mistakes(keys);
  EXPECT_TRUE(contains(mistakes, "s.yaml:3:22: error: frame 30 is past the end"));
  EXPECT_TRUE(contains(mistakes, "s.yaml:4:18: error: no object is called 'c'"));
  EXPECT_TRUE(contains(mistakes, "s.yaml:4:27: error: 1.5 s is past the end"));
  EXPECT_EQ(mistakes_in("duration: 1\n" + keys), "no error");
}

TEST(TestPlan, RefusesWhatCannotBeMeant) {
  for (const auto& [keys, message] : std::map<std::string, std::string>{
           {"expect: [{value: b.angle}]", "needs one of"},
           {"expect: [{value: b.angle, equals: 1, at_most: 2}]", "only one of"},
           {"expect: [{value: b.angle, between: [2, 1]}]", "write [1, 2]"},
           {"expect: [{value: b.angle, at_least: 2, at_most: 1}]", "swap them"},
           {"expect: [{value: b.angle, at_most: 1, within: 1}]", "goes with 'equals'"},
           {"expect: [{value: b.angle, equals: 1, time: 0, until: 1}]", "one or the other"},
           {"expect: [{value: b.angle, equals: 1, from: 0.01, until: 0.02}]", "no frame falls"},
           {"expect: [{value: b.angle, equals: 1, time: 1}]", "no error"},
           {"golden: {frames: []}", "at least 1"},
           {"golden: {scale: 100}", "s.yaml:3:10: error: a scale of 100"},
           {"golden: {name: ../up}", "a folder's name"},
           {"golden: {name: a/b}", "a folder's name"}}) {
    EXPECT_TRUE(contains(plan_mistakes(keys), message)) << keys;
  }
}

}  // namespace
}  // namespace wobble

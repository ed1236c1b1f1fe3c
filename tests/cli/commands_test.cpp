#include "cli/commands.hpp"
#include "base/files.hpp"
#include "cli/helpers.hpp"
#include "cli/progress.hpp"
#include "cli/taken_files.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace {

using namespace testing;

class Commands : public ::testing::Test {
 protected:
  Commands() { folder.write("s.yaml", text); }

  Finished wobble(const Words& arguments, const std::string& input = "") const {
    return run_wobble(folder, arguments, input);
  }

  const std::string text =
      "{size: [64, 36], duration: 0.5, objects: [{type: ball, name: b, radius: 6, velocity: [90, 0], pattern: "
      "panels}]}";
  ScratchFolder folder;
};

TEST_F(Commands, RenderFeedsEveryOutputAndIsQuiet) {
  const Finished done = wobble({"render", "s.yaml", "--frames", "1-5:2", "-o", "a/", "-o", "b/shot_##.png"});
  EXPECT_EQ(done.status, 0);
  EXPECT_EQ(done.out + done.err, "");
  EXPECT_EQ(folder.list("a"), (Words{"0001.png", "0003.png", "0005.png"}));
  EXPECT_EQ(read_image(folder / "a/0003.png"), read_image(folder / "b/shot_03.png"));
}

TEST_F(Commands, ADamagedSoundIsAMistakeAtItsPlace) {
  folder.write("beat.wav", "not sound");
  folder.write("loud.yaml", "size: [16, 16]\nduration: 0.1\naudio: {start: 1, file: beat.wav}");
  const std::string complaint = "loud.yaml:3:25: error: cannot read the sound";
  EXPECT_TRUE(contains(wobble({"check", "loud.yaml"}).err, complaint));
  EXPECT_TRUE(contains(wobble({"render", "loud.yaml", "-o", "a.mp4"}).err, complaint));
  EXPECT_EQ(wobble({"render", "loud.yaml", "-o", "a.gif"}).status, 0);
  folder.write("beat.wav", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_TRUE(contains(wobble({"check", "loud.yaml"}).err, "run git lfs pull"));
}

TEST_F(Commands, NoOutputReplacesAnInput) {
  ASSERT_EQ(wobble({"render", "s.yaml", "--frames", "3", "-o", "art/"}).status, 0);
  std::filesystem::create_symlink("art/0003.png", folder / "link.png");
  const std::string picture = read_file(folder / "art/0003.png");
  for (const Words& words : std::vector<Words>{
           {"render", "s.yaml", "-o", "./s.yaml", "--format", "gif"},
           {"render", "s.yaml", "--set", "b.image=art/0003.png", "-o", "art/"},
           {"render", "s.yaml", "--set", "background=art/0003.png", "--frames", "0", "-o", "link.png"},
           {"test", "--junit", "s.yaml", "s.yaml", "--golden", "golden"},
       }) {
    EXPECT_EQ(wobble(words).status, 2) << words[3];
  }
  EXPECT_EQ(read_file(folder / "s.yaml"), text);
  EXPECT_EQ(read_file(folder / "art/0003.png"), picture);
  EXPECT_EQ(folder.list("art"), Words{"0003.png"});
}

TEST_F(Commands, FormatIsForStandardOutputWhenAFileIsWrittenToo) {
  const Finished done = wobble({"render", "s.yaml", "-o", "a.gif", "-o", "-", "--format", "y4m"});
  EXPECT_TRUE(done.out.starts_with("YUV4MPEG2"));
  EXPECT_TRUE(read_file(folder / "a.gif").starts_with("GIF89a"));
}

TEST_F(Commands, FirstAttemptsAreShownTheWay) {
  EXPECT_EQ(wobble({"help"}).out, wobble({"--help"}).out);
  EXPECT_TRUE(contains(wobble({"help", "render"}).out, "--frames"));
  EXPECT_TRUE(contains(wobble({"s.yaml"}).err, "wobble render SCENE"));
  EXPECT_TRUE(contains(wobble({"render", "s.yaml", "-o"}).err, "--output needs a value"));
  EXPECT_TRUE(contains(wobble({"diff", "a.png", "b.png", "-o", "d.jpg"}).err, "must be a PNG file"));
  EXPECT_TRUE(contains(wobble({"render", "s.yaml", "-o", "a.gif", "--set", "background=none", "--matte", "red"}).err,
                       "--matte does not show"));
}

TEST_F(Commands, AFrameIsTheSameAloneAndOnAnyMachineSetting) {
  ASSERT_EQ(wobble({"render", "s.yaml", "-o", "all/", "--threads", "3"}).status, 0);
  ASSERT_EQ(
      wobble({"render", "-", "-o", "one.png", "--frames", "28", "--fps", "60", "--threads", "1", "--simd", "off"}, text)
          .status,
      0);
  EXPECT_EQ(read_image(folder / "one.png"), read_image(folder / "all/0014.png"));
}

TEST_F(Commands, AScenesNameIsNeverAFrameNumber) {
  folder.write("take#.yaml", text);
  folder.write("100%d.yaml", text);
  const Finished done = wobble({"render", "take#.yaml", "100%d.yaml", "--frames", "7", "-o", "stills/{scene}.png", "-o",
                                "frames/##_{scene}.png", "-o", "{scene}/"});
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(folder.list("stills"), (Words{"100%d.png", "take#.png"}));
  EXPECT_EQ(folder.list("frames"), (Words{"07_100%d.png", "07_take#.png"}));
  EXPECT_EQ(folder.list("take#"), Words{"0007.png"});
}

TEST_F(Commands, OneOutputUnderTwoNamesIsRefused) {
  ASSERT_EQ(wobble({"render", "s.yaml", "-o", "frames/"}).status, 0);
  std::filesystem::create_directory_symlink(".", folder / "here");
  std::filesystem::create_symlink("a.gif", folder / "link.gif");
  for (const std::string& alias : Words{folder / "a.gif", "here/a.gif", "link.gif", "frames/../a.gif"}) {
    EXPECT_TRUE(contains(wobble({"render", "s.yaml", "-o", "a.gif", "-o", alias}).err, "written twice")) << alias;
    EXPECT_TRUE(contains(wobble({"encode", "frames", "-o", "a.gif", "-o", alias}).err, "written twice")) << alias;
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "a.gif"));
}

TEST_F(Commands, NoOutputReplacesAFrameOfAnother) {
  EXPECT_TRUE(contains(wobble({"render", "s.yaml", "-o", "a/", "-o", "a/0003.png", "--sheet", "2x2"}).err,
                       "'a/0003.png' would be written twice; give each output"));
  EXPECT_EQ(folder.list("a"), Words{});
  EXPECT_EQ(wobble({"render", "s.yaml", "-o", "a/", "-o", "a/0000.png", "--sheet", "2x2", "--frames", "3-6"}).status,
            0);

  folder.write("s1.yaml", text);
  const Finished done =
      wobble({"render", "s.yaml", "s1.yaml", "--frames", "1,11", "-o", "b/{scene}#.png", "--shard", "2/2"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "'b/s11.png' would be written twice; each scene needs"));
  EXPECT_EQ(wobble({"render", "s.yaml", "s1.yaml", "--frames", "1,11", "-o", "c/{scene}####.png"}).status, 0);
}

TEST(TakenFiles, AreFreeAgainOnceTheirSceneReleasesThem) {
  const Destination frames = Destination::parse("p#.png");
  const Destination still = Destination::parse("p10.png");
  TakenFiles taken;
  taken.take(frames, std::array{9, 10}, {.scene = 0});
  EXPECT_TRUE(contains(error_of([&] { taken.take(still, {}, {.scene = 1}); }), "'p10.png' would be written twice"));
  taken.release(0);
  EXPECT_EQ(error_of([&] { taken.take(still, {}, {.scene = 1}); }), "no error");
}

TEST_F(Commands, OneBadSceneDoesNotStopTheOthers) {
  folder.write("bad.yaml", "objects: [{type: bal}]");
  const Finished done = wobble({"render", "bad.yaml", "s.yaml", "--frames", "0", "-o", "out/{scene}.png"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(done.err.starts_with("bad.yaml:1:18: error: "));
  EXPECT_EQ(folder.list("out"), Words{"s.png"});
}

TEST_F(Commands, BadFlagsAreRefusedWithACureBeforeAnythingIsWritten) {
  const std::vector<std::pair<Words, std::string>> cases{{{"--frame", "1"}, "did you mean '--frames'?"},
                                                         {{"--frames", "500"}, "past the end"},
                                                         {{"--scale", "nan"}, "--scale must be a number"},
                                                         {{"--scale", "9000"}, "limit is 16384"},
                                                         {{"--fps", "0"}, "--fps must be a rate"},
                                                         {{"--size", "10"}, "WIDTHxHEIGHT"},
                                                         {{"--threads", "0"}, "from 1 to"},
                                                         {{"--seed", "x"}, "--seed x: error:"},
                                                         {{"--seed", ""}, "--seed must be a number"},
                                                         {{"-o", "out/"}, "written twice"},
                                                         {{"-o", "one.png"}, "--frames"},
                                                         {{"--matte", "blak"}, "'black'"},
                                                         {{"--progress"}, "--progress"}};
  for (const auto& [flags, cure] : cases) {
    Words arguments{"render", "s.yaml", "-o", "out/"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Finished done = wobble(arguments);
    EXPECT_EQ(done.status, 2) << cure;
    EXPECT_TRUE(contains(done.err, cure));
    EXPECT_EQ(folder.list("out"), Words{});
  }
  EXPECT_TRUE(contains(wobble({"rendr"}).err, "did you mean 'render'?"));
  EXPECT_EQ(wobble({}).status, 2);
}

TEST_F(Commands, InfoDescribesTheScene) {
  EXPECT_EQ(wobble({"info", "s.yaml", "--set", "fps=29.97", "--duration", "7f"}).out,
            R"({"size":[64,36],"fps":"30000/1001","frames":7,"duration":0.23356666666666667,"dimensions":2,)"
            R"("objects":[{"name":"b","type":"ball"}]})"
            "\n");
}

TEST_F(Commands, SetTakesBracketsAndCommasAsOneValue) {
  EXPECT_TRUE(contains(wobble({"trace", "--set", "b.position=[7,9]", "s.yaml", "--frames", "0"}).out, "[7.0,9.0]"));
}

TEST_F(Commands, CheckIsSilentOrListsEveryScenesMistakes) {
  EXPECT_EQ(wobble({"check", "s.yaml"}).err, "");
  const Finished done = wobble({"check", "absent.yaml", "s.yaml", "-"}, "fsp: 3");
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "absent.yaml"));
  EXPECT_TRUE(contains(done.err, "<stdin>:1:1: error: unknown key 'fsp'; did you mean 'fps'?"));
}

TEST_F(Commands, EveryHelpHasExamples) {
  for (const Command& command : commands()) {
    const Finished done = wobble({command.name, "--help"});
    EXPECT_EQ(done.status, 0);
    EXPECT_TRUE(contains(done.out, "Examples:\n"));
    EXPECT_TRUE(contains(command.examples.at(0), "wobble " + command.name));
  }
}

TEST_F(Commands, ProgressCountsFrames) {
  const Finished done = wobble({"render", "s.yaml", "-o", "a/", "--progress", "json"});
  EXPECT_TRUE(done.err.ends_with("{\"scene\":\"s.yaml\",\"done\":15,\"total\":15}\n"));
  EXPECT_EQ(progress_bar(25, 100, 30, 56), "[##------] 25/100 frames, 0.8/s, 1:30 left");
}

TEST_F(Commands, TheReferencePageIsCurrent) {
  EXPECT_TRUE(wobble({"schema", "--markdown"}).out == read_file(project_folder() / "docs/reference.md"))
      << "run: tools/wobble schema --markdown > docs/reference.md";
}

TEST_F(Commands, ADivergingSimulationExitsWithFourAndLeavesNoClip) {
  const Finished done =
      wobble({"render", "-", "-o", "out/a.gif"},
             "objects: [{type: ball, mass: 1e-6}, {type: disturbance, force: [1e9, 0]}]\nworld: {bounds: none}");
  EXPECT_EQ(done.status, 4);
  EXPECT_TRUE(contains(done.err, "'ball1' diverged"));
  EXPECT_EQ(folder.list("out"), Words{});
}

TEST_F(Commands, AnIndependentValidatorAcceptsTheExamplesAndRejectsATypo) {
  folder.write("schema.json", wobble({"schema"}).out);
  const Finished done = run({"/usr/bin/python3", "-c", R"(
import json, pathlib, sys, jsonschema, yaml
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in pathlib.Path(sys.argv[1]).glob("*.yaml"):
    validator.validate(yaml.safe_load(path.read_text()))
assert not validator.is_valid({"objects": [{"type": "ball", "raduis": 3}]})
assert not validator.is_valid({"objects": [{"type": "ball", "radius": -3}]})
)",
                             project_folder() / "scenes"},
                            folder.path());
  EXPECT_EQ(done.status, 0) << done.err;
}

}  // namespace
}  // namespace wobble

// `wobble test` and `wobble diff`, as a shell, a CI server and a browser see them.
#include <unistd.h>

#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/helpers.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
using namespace testing;

class GoldenCommands : public ::testing::Test {
 protected:
  /// Three frames of a box that covers 4x2 pixels from (10, 7).
  void write(const std::string& path, const std::string& fill = "'#c80000'", const std::string& keys = "") const {
    folder.write(path, "size: [32, 16]\nduration: 3f\nobjects: [{type: box, position: [12, 8], size: [4, 2], fill: " +
                           fill + "}]\n" + keys);
  }

  Finished wobble(const Words& arguments, const std::string& input = "") const {
    return run_wobble(folder, arguments, input);
  }
  Finished test(Words flags = {}) const {
    flags.insert(flags.begin(), {"test", "scenes", "--golden", "gold en"});
    return wobble(flags);
  }

  /// Renders `a` and `b` as folders and clips. They differ in frame 2 alone, by 5 levels.
  void render_both() const {
    write("a.yaml");
    write("b.yaml", "{keys: [{time: 0, value: '#c80000'}, {time: 2f, value: '#c80500', ease: step}]}");
    ASSERT_EQ(wobble({"render", "a.yaml", "b.yaml", "-o", "{scene}/", "-o", "{scene}.apng"}).status, 0);
  }

  const std::string odd_name = "it's <b>$x & \"y\"";
  ScratchFolder folder;
};

TEST_F(GoldenCommands, TheAcceptCommandCanBePasted) {
  write("scenes/" + odd_name + ".yaml");
  const Finished failed = test();
  EXPECT_EQ(failed.status, 1);
  const std::string command(split(trim(failed.out), "\n").back());
  EXPECT_EQ(run({"sh", "-c", command}, folder.path()).status, 0) << command;
  EXPECT_EQ(folder.list("gold en"), Words{odd_name});
  EXPECT_EQ(test().status, 0);
}

TEST_F(GoldenCommands, JunitParsesWhateverTheNames) {
  const std::string name = odd_name + "\x01\xff";
  for (const std::string& stem : {name, std::string("fine")}) write("scenes/" + stem + ".yaml");
  ASSERT_EQ(test({"--update"}).status, 0);
  write("scenes/" + name + ".yaml", "blue");
  write("scenes/broken.yaml", "blu");
  const Finished done = test({"--junit", "out/junit.xml"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(done.err.starts_with("scenes/broken.yaml:3:")) << done.err;
  const std::string script = R"(
from xml.etree import ElementTree
root = ElementTree.parse("out/junit.xml").getroot()
print(*map(root.get, ["tests", "failures", "errors"]))
for case in root.iter("testcase"):
    print(case.get("name"), *(child.tag for child in case))
)";
  EXPECT_EQ(run({"/usr/bin/python3", "-X", "utf8", "-c", script}, folder.path()).out,
            "3 1 1\nbroken error\nfine\n" + odd_name + "\\x01ÿ failure\n");
}

TEST_F(GoldenCommands, EachFailureHasItsOwnCommandAndTheReportHasOneForAll) {
  for (const std::string& stem : {odd_name, std::string("other")}) write("scenes/" + stem + ".yaml");
  const std::string log = test({"--report", "re port"}).out;
  const auto run_line_after = [&](std::string_view words) {
    const std::string command(split(std::string_view(log).substr(log.find(words)), "\n").at(1));
    return run({"sh", "-c", command}, folder.path()).status;
  };
  EXPECT_EQ(run_line_after("To accept this scene alone"), 0);
  EXPECT_EQ(folder.list("gold en"), Words{odd_name});
  EXPECT_EQ(run_line_after("without rendering"), 0);
  EXPECT_EQ(test().status, 0);
}

TEST_F(GoldenCommands, ResultsAndJunitNameTheFailingPicturesAndOrphans) {
  for (const char* path : {"scenes/gone.yaml", "scenes/a&b.yaml"}) write(path, "'#c80000'", "golden: {frames: 0}");
  ASSERT_EQ(test({"--update"}).status, 0);
  fs::remove(folder / "scenes/gone.yaml");
  write("scenes/a&b.yaml", "'#c80500'", "golden: {frames: [0, 1]}");
  EXPECT_EQ(test({"--report", "r", "--junit", "r/junit.xml", "--orphans", "fail"}).status, 1);
  const std::string script = R"(
import json
from xml.etree import ElementTree
results = json.load(open("r/results.json"))
scene, = results["scenes"]
print(scene["name"], scene["status"], *(finding["kind"] for finding in scene["findings"]), results["orphans"])
for frame in scene["frames"]:
    print(*map(frame.get, ["frame", "status", "actual", "diff", "pixels", "levels"]))
root = ElementTree.parse("r/junit.xml").getroot()
print(root.get("tests"), root.get("failures"), root.find(".//system-out").text, end="")
)";
  EXPECT_EQ(run({"/usr/bin/python3", "-c", script}, folder.path()).out,
            "a&b failed drawing missing [{'path': 'gold en/gone', 'status': 'failed'}]\n"
            "0 different a&b/0000.actual.png a&b/0000.diff.png 8 5\n"
            "1 missing a&b/0001.actual.png None None None\n"
            "2 2 [[ATTACHMENT|r/a&b/0000.actual.png]]\n[[ATTACHMENT|r/a&b/0000.diff.png]]\n"
            "[[ATTACHMENT|r/a&b/0001.actual.png]]\n");
}

TEST_F(GoldenCommands, AnErrorsReasonIsInTheLogOnceAndGitHubGetsAnAnnotation) {
  write("scenes/s.yaml", "blu");
  const auto merged_log = [&](const std::string& variable) {
    return run({"env", variable, "sh", "-c", R"("$0" test scenes --golden g 2>&1)", wobble_program()}, folder.path())
        .out;
  };
  const std::string log = merged_log("GITHUB_ACTIONS=");
  EXPECT_TRUE(log.starts_with("ERROR   s (scenes/s.yaml)\n        scenes/s.yaml:3:62: error: ")) << log;
  EXPECT_EQ(log.find("error: "), log.rfind("error: "));
  EXPECT_TRUE(contains(merged_log("GITHUB_ACTIONS=true"), "scenes/s.yaml,line=3,col=62,title=wobble test%3A s::"));
}

TEST_F(GoldenCommands, FlagsThatCannotGoTogetherAreRefused) {
  write("scenes/s.yaml");
  ASSERT_EQ(test({"--report", "r"}).status, 1);
  for (const Words& flags : {Words{"--orphans", "prune"}, Words{"--orphans", "drop"},
                             Words{"--accept", "r", "--update"}, Words{"--accept", "r", "--report", "r"},
                             Words{"--accept", "scenes"}, Words{"--shard", "3/2"}, Words{"--only", "t"}}) {
    EXPECT_EQ(test(flags).status, 2) << flags.front();
  }
  EXPECT_FALSE(fs::exists(folder / "gold en"));
}

TEST_F(GoldenCommands, DiffCountsTheFramesThatAClipHasMerged) {
  // Of its six frames, the middle two and the last three are equal.
  write("a.yaml",
        "{keys: [{time: 0, value: red}, {time: 1f, value: blue, ease: step}, {time: 3f, value: lime, ease: step}]}");
  write("still.yaml");
  ASSERT_EQ(
      wobble({"render", "a.yaml", "still.yaml", "--duration", "6f", "-o", "{scene}/", "-o", "{scene}.webp"}).status, 0);
  const std::string script = R"(
from PIL import Image
frames = [Image.open(f"a/{frame:04}.png").convert("RGB") for frame in range(6)]
for name in "a.gif", "a.apng":
    frames[0].save(name, save_all=True, append_images=frames[1:], duration=[40] * 6)
    assert Image.open(name).n_frames == 3
)";
  ASSERT_EQ(run({"/usr/bin/python3", "-c", script}, folder.path()).status, 0);
  const Words clips{"a.webp", "a.gif", "a.apng"};
  for (const std::string& clip : clips) {
    EXPECT_EQ(wobble({"diff", "a", clip}).status, 0) << clip;
    EXPECT_EQ(wobble({"diff", clip, "a.webp"}).status, 0) << clip;
  }
  EXPECT_EQ(wobble({"diff", "still.webp", "still"}).status, 0);

  fs::copy_file(folder / "a/0002.png", folder / "a/0003.png", fs::copy_options::overwrite_existing);
  for (const std::string& clip : clips)
    EXPECT_TRUE(wobble({"diff", "a", clip}).out.starts_with("0003.png: 8 pixels")) << clip;
  fs::remove(folder / "a/0005.png");
  EXPECT_TRUE(contains(wobble({"diff", "a", "a.webp"}).out, "frame 0005: only in 'a.webp'\n2 of 6 frames differ"));
}

TEST_F(GoldenCommands, AGoldenIsTheFrameThatRenderWrites) {
  write("scenes/s.yaml", "red", "golden: {frames: 1, scale: 0.7}");
  ASSERT_EQ(wobble({"test", "-", "--golden", "g", "--update"}, read_file(folder / "scenes/s.yaml")).status, 0);
  ASSERT_EQ(wobble({"render", "scenes/s.yaml", "--frames", "1", "--scale", "0.7", "-o", "s.png"}).status, 0);
  EXPECT_EQ(read_image(folder / "g/stdin/0001.png"), read_image(folder / "s.png"));
}

TEST_F(GoldenCommands, AnInterruptedUpdateLeavesWholeFilesAndCanBeRunAgain) {
  folder.write("scenes/s.yaml", "{size: [32, 16], duration: 1000, golden: {frames: 0-last}}");
  Process update({wobble_program(), "test", "scenes", "--golden", "gold en", "--update"}, folder.path());
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "gold en/s/0002.png"); }));
  update.send(SIGTERM);
  ASSERT_EQ(update.wait().status, 143);
  const Words left = folder.list("gold en/s");
  for (const std::string& name : left) EXPECT_EQ(read_image(folder / "gold en/s" / name).size(), (Size{32, 16}));

  const std::string last = fs::path(left.back()).stem();
  folder.write("scenes/s.yaml", "{size: [32, 16], duration: 1000, golden: {frames: 0-" + last + "}}");
  EXPECT_EQ(test({"--update"}).status, 0);
  EXPECT_EQ(test().status, 0);
}

TEST_F(GoldenCommands, BadPlacesAreNamed) {
  write("scenes/s.yaml", "red", "expect: [{value: box1.positon.x, at_least: 0}]");
  EXPECT_TRUE(contains(wobble({"check", "scenes/s.yaml"}).err, "s.yaml:4:18: error: 'box1' has no field 'positon'"));
  write("scenes/s.yaml");
  EXPECT_EQ(wobble({"test", "nowhere", "--golden", "g"}).status, 2);
  EXPECT_EQ(wobble({"test", "scenes", "--golden", "", "--update"}).status, 2);
  EXPECT_EQ(wobble({"test", "scenes", "--golden", "scenes/s.yaml"}).status, 2);
  EXPECT_EQ(test({"--report", "scenes/s.yaml"}).status, 3);
}

TEST_F(GoldenCommands, DiffNamesEachFrameOfFoldersAndClips) {
  render_both();
  const std::string found = ": 8 pixels (1.56%) differ by up to 5 levels, in 4x2 at (10, 7)\n1 of 3 frames differs\n";
  EXPECT_EQ(wobble({"diff", "a", "b"}).out, "0002.png" + found);
  EXPECT_EQ(wobble({"diff", "a.apng", "b"}).out, "0002.png" + found);
  fs::rename(folder / "b.apng", folder / "animated.png");
  EXPECT_EQ(wobble({"diff", "a.apng", "animated.png"}).out, "frame 0002" + found);
  EXPECT_EQ(wobble({"diff", "a", "b", "--tolerance", "4", "--max-pixels", "7"}).status, 1);
  EXPECT_EQ(wobble({"diff", "a", "b", "--tolerance", "5"}).status, 0);
  EXPECT_EQ(wobble({"diff", "a", "b", "--max-pixels", "8"}).status, 0);

  fs::remove(folder / "a/0001.png");
  fs::remove(folder / "b/0002.png");
  EXPECT_EQ(wobble({"diff", "a", "b"}).out, "0001.png: only in 'b'\n0002.png: only in 'a'\n2 of 3 frames differ\n");
  EXPECT_EQ(wobble({"diff", "b", "a.apng"}).out, "frame 0002: only in 'a.apng'\n1 of 3 frames differs\n");
}

TEST_F(GoldenCommands, DiffDrawsSheetsAndSparesItsInputs) {
  render_both();
  EXPECT_EQ(wobble({"diff", "a", "b", "-o", "sheets/"}).status, 1);
  EXPECT_EQ(folder.list("sheets"), Words{"0002.png"});
  EXPECT_EQ(wobble({"diff", "a/0002.png", "b/0002.png", "-o", "one.png"}).status, 1);
  const Image sheet = read_image(folder / "one.png");
  EXPECT_EQ(sheet, read_image(folder / "sheets/0002.png"));
  EXPECT_EQ(sheet.at(50, 7), (Pixel{200, 5, 0, 255}));

  for (const char* out : {"b/", "./a/0000.png", "d.mp4"}) {
    EXPECT_EQ(wobble({"diff", "a", "b", "-o", out}).status, 2) << out;
  }
  EXPECT_EQ(wobble({"diff", "one.png", "a/0000.png", "-o", "one.png"}).status, 2);
  folder.write("b/0001.png", read_file(folder / "a/0001.png").substr(0, 60));
  EXPECT_EQ(wobble({"diff", "a", "b"}).status, 2);
  EXPECT_EQ(wobble({"diff", "a", "nowhere"}).status, 2);
  fs::create_directory(folder / "empty");
  EXPECT_EQ(wobble({"diff", "empty", "empty"}).status, 2);
}

TEST_F(GoldenCommands, TheReportWorksInABrowser) {
  if (run({"sh", "-c", "command -v chromium"}).status != 0) GTEST_SKIP() << "chromium is not on PATH";
  for (const std::string& stem : {odd_name, std::string("fine")}) write("scenes/" + stem + ".yaml");
  ASSERT_EQ(test({"--update"}).status, 0);
  write("scenes/" + odd_name + ".yaml", "'#c80500'");
  ASSERT_EQ(test({"--report", "report"}).status, 1);
  ASSERT_EQ(folder.list("report"), (Words{"index.html", odd_name, "results.json"}));
  const fs::path page =
      folder.write("driven.html", read_file(folder / "report/index.html") + "<script>" +
                                      read_file(project_folder() / "tests/cli/drive_report.js") + "</script>");

  Words command{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1200,900",
                "--dump-dom",
                "--user-data-dir=" + (folder / "profile").string(),
                "file://" + page.string()};
  if (::geteuid() == 0) command.emplace_back("--no-sandbox");
  const Finished browser = run(command);
  EXPECT_TRUE(contains(browser.out, R"(<pre>names: it's &lt;b&gt;$x &amp; "y", fine
pictures: 10 of 10
side: expected actual marks in 3 places
slider: expected actual in 1 places
blink: expected actual in 1 places
difference: marks in 1 places
zoom: 200 0 0 | 200 5 0 | (10, 7) | 0 +5 0 | drawn 200,5,0,255
left: (9, 7) same
slider: inset(0px 0px 0px 25%)
blink: visible hidden
</pre>)"))
      << browser.err;
}

}  // namespace
}  // namespace wobble

#include "golden/suite.hpp"

#include <fmt/core.h>

#include <map>

#include "base/files.hpp"
#include "encode/png.hpp"
#include "golden/log.hpp"
#include "golden/report.hpp"
#include "golden/results.hpp"
#include "image/read_image.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
using namespace testing;
using Words = std::vector<std::string>;

class Goldens : public ::testing::Test {
 protected:
  Goldens() { write("drop"); }

  /// A ball that falls from y = 10 by 50 t², over frames 0 to 4, and a box that stays.
  void write(const std::string& name, const std::string& ball = "", const std::string& keys = "") const {
    folder.write("scenes/" + name + ".yaml",
                 fmt::format("size: [48, 32]\nfps: 10\nduration: 0.5\nworld: {{gravity: [0, 100], bounds: none}}\n"
                             "objects:\n- {{type: box, name: wall, position: [44, 16], size: [4, 20]}}\n"
                             "- {{type: ball, name: b, position: [12, 10], radius: 4, {}}}\n{}\n",
                             ball, keys));
  }

  void edit(const std::string& file, const std::string& old_text, const std::string& new_text) const {
    std::string text = read_file(folder / file);
    folder.write(file, text.replace(text.find(old_text), old_text.size(), new_text));
  }

  /// The exit status. `log` then holds all that was said.
  int test(bool update = false, const std::string& target = "scenes") {
    log.clear();
    suite.targets = {folder / target};
    suite.update = update;
    outcome = run_suite(suite, [&](const Verdict& verdict) { log += log_entry(verdict); });
    if (suite.report) suite.report->finish(outcome);
    log += log_ending(outcome);
    return static_cast<int>(outcome.code());
  }
  int update() { return test(true); }

  /// Takes the pictures of the last report.
  int accept(const std::string& target = "scenes") {
    std::swap(suite.report, suite.accept);
    const int status = test(false, target);
    std::swap(suite.report, suite.accept);
    return status;
  }

  Words tested() const {
    Words names;
    for (const Verdict& verdict : outcome.verdicts) names.push_back(verdict.name);
    return names;
  }

  /// Each file under golden/, with its bytes and when it was written.
  std::map<fs::path, std::pair<std::string, fs::file_time_type>> files() const {
    decltype(files()) all;
    for (const auto& entry : fs::recursive_directory_iterator(folder / "golden")) {
      if (entry.is_regular_file()) all[entry] = {read_file(entry), entry.last_write_time()};
    }
    return all;
  }

  void nudge(const std::string& file, int levels) const {
    Image image = read_image(folder / file);
    image.at(30, 3).g += levels;
    folder.write(file, encode_png(image, PngEffort::fast));
  }

  ScratchFolder folder;
  Suite suite{.golden = folder / "golden", .report = ReportFolder(folder / "report")};
  Outcome outcome;
  std::string log;
};

TEST_F(Goldens, MissingOnesFailUntilTheyAreStored) {
  EXPECT_EQ(test(), 1);
  EXPECT_TRUE(contains(log, "no golden for frames 0, 2, 4"));
  EXPECT_FALSE(fs::exists(folder / "golden"));
  EXPECT_EQ(update(), 0);
  EXPECT_EQ(folder.list("golden/drop"), (Words{"0000.png", "0002.png", "0004.png", "manifest.json"}));
  EXPECT_EQ(test(), 0);
  EXPECT_EQ(log, "ok      drop (3 frames)\n\n1 scene: 1 passed\n");
}

TEST_F(Goldens, AnotherMotionIsBlamedOnTheSimulation) {
  update();
  edit("scenes/drop.yaml", "[0, 100]", "[0, 200]");
  EXPECT_EQ(test(), 1);
  EXPECT_TRUE(contains(log, "simulation changed by frame 2 (it is the same at frame 0)\n          'b' is 2.0"));
  EXPECT_FALSE(contains(log, "wall") || contains(log, "drawing changed") || contains(log, "revision"));
}

TEST_F(Goldens, AnotherColourIsBlamedOnTheDrawing) {
  edit("scenes/drop.yaml", "name: wall,", "name: wall, fill: '#ff9f43',");
  update();
  edit("scenes/drop.yaml", "#ff9f43", "#ff9f44");
  edit("golden/drop/manifest.json", "\"engine_revision\": ", "\"engine_revision\": 9");
  EXPECT_EQ(test(), 1);
  EXPECT_TRUE(contains(log, "drawing changed in frames 0, 2, 4"));
  EXPECT_TRUE(contains(log, "frame 2: 80 pixels (5.21%) differ by up to 1 level, in 4x20 at (42, 6)"));
  EXPECT_TRUE(contains(log, "the goldens are from engine revision 9"));
  EXPECT_FALSE(contains(log, "simulation changed"));
}

TEST_F(Goldens, NeitherAHashNorTheRevisionDecides) {
  write("drop", "visible: false");
  update();
  write("drop", "visible: false, velocity: [5, 0]");
  edit("golden/drop/manifest.json", "\"engine_revision\": ", "\"engine_revision\": 9");
  EXPECT_EQ(test(), 0);
  EXPECT_EQ(update(), 0);
  EXPECT_TRUE(contains(log, "stored the manifest; the pictures are the same"));
  fs::remove(folder / "golden/drop/manifest.json");
  EXPECT_EQ(test(), 0);
  write("drop");
  EXPECT_EQ(test(), 1);
  EXPECT_TRUE(contains(log, "no manifest has the state"));
}

TEST_F(Goldens, OneLevelFailsUnlessTheSceneAllowsIt) {
  update();
  nudge("golden/drop/0002.png", 1);
  EXPECT_EQ(test(), 1);
  EXPECT_TRUE(contains(log, "1 pixel differs by 1 level, at (30, 3); its golden was altered"));
  const std::string nudged = read_file(folder / "golden/drop/0002.png");
  for (const char* allowance : {"golden: {tolerance: 1}", "golden: {max_pixels: 1}"}) {
    write("drop", "", allowance);
    EXPECT_EQ(test(), 0);
    update();
    EXPECT_EQ(read_file(folder / "golden/drop/0002.png"), nudged);
  }
}

TEST_F(Goldens, UpdateTouchesOnlyWhatIsItsOwnAndWrong) {
  write("gone");
  update();
  fs::remove(folder / "scenes/gone.yaml");
  for (const char* name : {"notes.txt", "7.png", "00007.png", "0007.png.orig", "0009.png/inside"}) {
    folder.write(fmt::format("golden/drop/{}", name), "mine");
  }
  auto before = files();
  EXPECT_EQ(update(), 0);
  EXPECT_TRUE(files() == before);
  ASSERT_EQ(outcome.orphans.size(), 1U);
  EXPECT_EQ(outcome.orphans[0].folder, folder / "golden/gone");

  write("drop", "", "golden: {frames: [0, 4]}");
  EXPECT_EQ(test(), 0);
  EXPECT_TRUE(contains(log, "no longer asks for golden frame 2"));
  update();
  auto after = files();
  before.erase(folder / "golden/drop/0002.png");
  for (auto* all : {&before, &after}) all->erase(folder / "golden/drop/manifest.json");
  EXPECT_TRUE(after == before);
}

TEST_F(Goldens, UpdateRefusesFoldersThatAreNotItsOwn) {
  const auto refuses = [&](const std::string& file, const std::string& text, const std::string& message) {
    fs::remove_all(folder / "golden");
    folder.write("golden/drop/" + file, text);
    EXPECT_EQ(update(), 2);
    EXPECT_TRUE(contains(log, message));
    EXPECT_EQ(folder.list("golden/drop"), Words{file});
    EXPECT_EQ(read_file(folder / "golden/drop" / file), text);
  };
  refuses("0001.png", "a rendered frame", "may not be goldens");
  refuses("manifest.json", R"({"name": "an app"})", "not a manifest of wobble's");
  refuses("manifest.json", R"({"format": "wobble goldens", "version": 2})", "install a newer wobble");
}

TEST_F(Goldens, UpdateDoesNotWriteThroughALink) {
  update();
  fs::remove(folder / "golden/drop/0002.png");
  fs::create_symlink(folder.write("elsewhere.png", "mine"), folder / "golden/drop/0002.png");
  EXPECT_EQ(update(), 0);
  EXPECT_EQ(read_file(folder / "elsewhere.png"), "mine");
  EXPECT_EQ(test(), 0);
}

TEST_F(Goldens, DamageIsAnErrorThatUpdateMends) {
  update();
  for (const std::string file : {"golden/drop/0002.png", "golden/drop/manifest.json"}) {
    const std::string whole = read_file(folder / file);
    folder.write(file, whole.substr(0, whole.size() - 20));
    EXPECT_EQ(test(), 2);
    EXPECT_TRUE(contains(log, file));
    EXPECT_EQ(update(), 0);
    EXPECT_EQ(read_file(folder / file), whole);
  }
}

TEST_F(Goldens, AFailingSceneIsNotStored) {
  write("drop", "", "expect: [{value: b.position.y, at_most: 11}]");
  EXPECT_EQ(update(), 1);
  EXPECT_TRUE(contains(log, "were not updated"));
  EXPECT_FALSE(fs::exists(folder / "golden"));
  EXPECT_EQ(test(), 1);
  EXPECT_EQ(outcome.accept_command, "");
}

TEST_F(Goldens, ExpectationsFollowTheMotion) {
  const auto expects = [&](const std::string& expectation, const std::string& ball = "") {
    write("drop", "velocity: [10, 0], " + ball, "expect: [{value: b.position.x, " + expectation + "}]");
    return update() == 0 ? "ok" : log;
  };
  EXPECT_EQ(expects("time: 0.125, equals: 13.25, within: 1e-6"), "ok");
  EXPECT_EQ(expects("time: 0.5, at_least: 16.9"), "ok");
  EXPECT_EQ(expects("between: [12, 16.01]"), "ok");
  EXPECT_EQ(expects("from: 0.15, until: 0.3, between: [13.9, 15.1]"), "ok");
  EXPECT_EQ(expects("at_most: 13.1", "end: 0.15"), "ok");
  EXPECT_TRUE(contains(expects("at_most: 13.5"), "drop.yaml:8:18: b.position.x should be at most 13.5"));
  EXPECT_TRUE(contains(log, "it is 14 at 0.2 s (frame 2)"));
  EXPECT_TRUE(contains(log, "it fails on 3 of 5 frames; the worst is 16 at 0.4 s (frame 4)"));
  EXPECT_TRUE(contains(expects("time: 0.1, at_least: 0", "start: 0.3"), "the object does not exist at 0.1 s"));
  EXPECT_TRUE(contains(expects("at_least: 0", "start: 9"), "does not exist on any"));
}

TEST_F(Goldens, ScenesAreFoundAtAnyDepthAndNamedOnce) {
  write("deep/er/drop");
  EXPECT_TRUE(contains(error_of([&] { update(); }), "would share the goldens 'drop'"));
  EXPECT_FALSE(fs::exists(folder / "golden"));
  write("deep/er/drop", "", "golden: {name: other}");
  write(".hidden/drop");
  folder.write("scenes/data.json", "[1, 2]");
  folder.write("scenes/third.json", R"({"size": [8, 8], "duration": 0.1, "objects": []})");
  EXPECT_EQ(update(), 0);
  EXPECT_EQ(folder.list("golden"), (Words{"drop", "other", "third"}));

  fs::create_directory(folder / "empty");
  EXPECT_TRUE(contains(error_of([&] { test(false, "empty"); }), "there is no scene"));
  write("..");
  EXPECT_TRUE(contains(error_of([&] { test(true, "scenes/...yaml"); }), "hidden"));
}

TEST_F(Goldens, TestingOneSceneDoesNotCallItsNeighboursOrphans) {
  write("other");
  for (const char* name : {"scenes/third.json", "scenes/fourth.YML"}) {
    folder.write(name, R"({"size": [8, 8], "duration": 0.1, "objects": []})");
  }
  update();
  EXPECT_EQ(test(false, "scenes/drop.yaml"), 0);
  EXPECT_TRUE(outcome.orphans.empty());
}

TEST_F(Goldens, ABrokenSceneStopsNoOtherAndTheResultsKeepTheirOrder) {
  for (const char* name : {"a", "b", "c", "e"}) write(name);
  update();
  write("a", "fill: red");
  write("b", "radiu: 3");
  write("e", "velocity: [3, 0]");
  expect_same_everywhere([&] {
    EXPECT_EQ(test(), 2);
    return log;
  });
  EXPECT_TRUE(contains(log, "5 scenes: 2 passed, 2 failed, 1 could not be tested"));
  const std::string page = report_page(outcome);
  EXPECT_LT(page.find("<h3>e</h3>"), page.find("<b>c</b>"));
}

TEST_F(Goldens, AReportHoldsEveryFailingFrameOfTheLastRunAndNoOther) {
  write("drop", "fill: red", "golden: {frames: [0, 1]}");
  update();
  folder.write("report/drop/0001.png", "mine");
  write("drop", "fill: blue", "golden: {frames: [0, 1, 2]}");
  write("many", "", "golden: {frames: 0-last}");
  edit("scenes/many.yaml", "duration: 0.5", "duration: 0.9");
  EXPECT_EQ(test(), 1);
  EXPECT_EQ(folder.list("report/drop"), (Words{"0000.actual.png", "0000.diff.png", "0001.actual.png", "0001.diff.png",
                                               "0001.png", "0002.actual.png"}));
  EXPECT_EQ(folder.list("report/many").size(), 9U);
  EXPECT_EQ(read_image(folder / "report/drop/0000.actual.png").at(12, 10), (Pixel{0, 0, 255, 255}));

  fs::remove(folder / "scenes/many.yaml");
  write("drop", "fill: red", "golden: {frames: [0, 1]}");
  EXPECT_EQ(test(), 0);
  EXPECT_EQ(folder.list("report"), (Words{"drop", "index.html", "results.json"}));
  EXPECT_EQ(folder.list("report/drop"), Words{"0001.png"});
}

TEST_F(Goldens, AcceptStoresWhatUpdateWouldHaveWithoutTheScene) {
  const auto bytes = [&] {
    std::map<fs::path, std::string> all;
    for (const auto& [path, file] : files()) all[path] = file.first;
    return all;
  };
  update();
  fs::copy(folder / "golden", folder / "old", fs::copy_options::recursive);
  write("drop", "velocity: [9, 0]");
  write("new \xff");
  update();
  const auto updated = bytes();
  fs::remove_all(folder / "golden");
  fs::rename(folder / "old", folder / "golden");

  EXPECT_EQ(test(), 1);
  write("drop", "image: missing.png");
  EXPECT_EQ(accept("scenes/drop.yaml"), 0);
  EXPECT_TRUE(contains(log, "updated drop (stored frames 2, 4)"));
  EXPECT_EQ(folder.list("golden"), Words{"drop"});
  EXPECT_EQ(accept(), 0);
  EXPECT_TRUE(bytes() == updated);
  const auto accepted = files();
  EXPECT_EQ(accept(), 0);
  EXPECT_TRUE(files() == accepted);
}

TEST_F(Goldens, AcceptStoresNothingOfAFailedExpectationOrADamagedReport) {
  write("drop", "", "expect: [{value: b.position.y, at_most: 11}]");
  test();
  EXPECT_EQ(accept(), 1);
  write("drop");
  test();
  nudge("report/drop/0004.actual.png", 1);
  EXPECT_EQ(accept(), 2);
  EXPECT_TRUE(contains(log, "0004.actual.png' is not the picture"));
  EXPECT_FALSE(fs::exists(folder / "golden"));

  const std::string results = read_file(folder / "report/results.json");
  const auto refusal = [&](const std::string& text) {
    folder.write("report/results.json", text);
    return error_of([&] { read_results(folder / "report/results.json"); });
  };
  EXPECT_TRUE(contains(refusal(results.substr(0, 300)), "is damaged"));
  EXPECT_TRUE(
      contains(refusal(std::string(results).replace(results.find("\"frame\": 0"), 10, "\"frame\": 3")), "is damaged"));
  EXPECT_TRUE(contains(refusal(R"({"format": "wobble results", "version": 2})"), "install a newer wobble"));
  EXPECT_TRUE(contains(error_of([&] { read_results(folder / "none/results.json"); }), "there is no"));
}

TEST_F(Goldens, ASelectionLeavesNoOrphans) {
  for (const char* name : {"a1", "a2", "sub/a3", "b[1]"}) write(name);
  update();
  suite.orphans = Suite::Orphans::fail;
  const auto selected = [&](const CaseSelection& selection) {
    suite.selection = selection;
    EXPECT_EQ(test(), 0);
    return tested();
  };
  EXPECT_EQ(selected({{"a*"}}), (Words{"a1", "a2", "a3"}));
  EXPECT_EQ(selected({{"*/sub/*", "b[1]", "drop.yaml"}}), (Words{"b[1]", "drop", "a3"}));
  EXPECT_EQ(selected({{}, 1, 2}), (Words{"a1", "b[1]", "a3"}));
  EXPECT_EQ(selected({{}, 2, 2}), (Words{"a2", "drop"}));
  EXPECT_EQ(selected({{"a?"}, 2, 2}), Words{"a2"});
  EXPECT_EQ(selected({{}, 9, 9}), Words{});
  EXPECT_TRUE(contains(error_of([&] { selected({{"dorp"}}); }), "did you mean 'drop'?"));
}

TEST_F(Goldens, PruningRemovesOnlyWhatIsCertainlyAnOrphan) {
  for (const char* name : {"gone", "noted", "linked", "deep/kept"}) write(name);
  write("renamed", "", "golden: {name: alias}");
  update();
  for (const char* name : {"gone", "noted", "linked"}) fs::remove(folder / fmt::format("scenes/{}.yaml", name));
  folder.write("golden/noted/notes.txt", "mine");
  folder.write("golden/photos/0001.png", "mine");
  folder.write("golden/app/manifest.json", "{}");
  fs::rename(folder / "golden/linked", folder / "elsewhere");
  fs::create_directory_symlink(folder / "elsewhere", folder / "golden/linked");
  const Words before = folder.list("golden");

  suite.orphans = Suite::Orphans::fail;
  EXPECT_EQ(test(), 1);
  suite.orphans = Suite::Orphans::prune;
  write("broken", "radiu: 1");
  EXPECT_EQ(test(true, "scenes/drop.yaml"), 0);
  EXPECT_TRUE(contains(log, "broken.yaml' cannot be read"));
  EXPECT_EQ(update(), 2);
  EXPECT_EQ(folder.list("golden"), before);

  fs::remove(folder / "scenes/broken.yaml");
  EXPECT_EQ(test(true, "scenes/drop.yaml"), 0);
  EXPECT_EQ(folder.list("golden"), (Words{"alias", "app", "drop", "kept", "noted", "photos"}));
  EXPECT_EQ(folder.list("golden/noted"), Words{"notes.txt"});
  EXPECT_EQ(folder.list("elsewhere").size(), 4U);
}

}  // namespace
}  // namespace wobble

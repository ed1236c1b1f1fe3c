// --var and --data, and what --resume and --watch know of includes and tables.
#include "cli/helpers.hpp"

namespace wobble {
namespace {

using namespace testing;

class Variants : public ::testing::Test {
 protected:
  Variants() { folder.write("s.yaml", card("$name", "$size") + "vars: {name: x, size: 1}\n"); }

  static std::string card(const std::string& text, const std::string& radius) {
    return "size: [200, 60]\nduration: 2f\nobjects:\n- {type: text, font_size: 20, text: " + text + "}\n" +
           "- {type: ball, motion: none, position: [9, 9], radius: " + radius + "}\n";
  }
  Finished render(Words flags) const {
    flags.insert(flags.begin(), {"render", "s.yaml"});
    return run_wobble(folder, flags);
  }
  Finished render_rows(const std::string& table, const std::string& out = "out/{row}.png", Words flags = {}) const {
    folder.write("rows.csv", table);
    flags.insert(flags.end(), {"--data", "rows.csv", "--frames", "0", "-o", out});
    return render(flags);
  }
  bool shows(const std::string& picture, const std::string& scene) const {
    run_wobble(folder, {"render", "-", "--frames", "0", "-o", "expected.png"}, scene);
    return run_wobble(folder, {"diff", picture, "expected.png"}).status == 0;
  }

  ScratchFolder folder;
};

TEST_F(Variants, TextStaysTextInAFlagAndInACell) {
  const std::vector<std::pair<std::string, std::string>> typed_and_written{{"Null", "'Null'"},
                                                                           {"$5 Deal", "$$5 Deal"},
                                                                           {"Sale: 50%", "'Sale: 50%'"},
                                                                           {"[VIP] #1", "'[VIP] #1'"},
                                                                           {"$(1 + 1)", "$$(1 + 1)"},
                                                                           {"$size $$", "$$size $$$$"},
                                                                           {"007", "'007'"},
                                                                           {"a=b", "a=b"},
                                                                           {"", "''"}};
  std::string table = "Name,size\n";
  for (const auto& [typed, written] : typed_and_written) table += typed + ",7\n";
  const Finished done = render_rows(table, "out/{row}.png", {"--threads", "3"});
  EXPECT_EQ(done.status, 0);
  EXPECT_EQ(done.err, "");
  int row = 0;
  for (const auto& [typed, written] : typed_and_written) {
    EXPECT_TRUE(shows("out/" + std::to_string(++row) + ".png", card(written, "7"))) << typed;
    EXPECT_EQ(render({"--var", "name=" + typed, "--var", "size=7", "--frames", "0", "-o", "flag.png"}).err, "");
    EXPECT_TRUE(shows("flag.png", card(written, "7"))) << typed;
  }
}

TEST_F(Variants, AFlagMustFitWhatIsDeclared) {
  folder.write("t.yaml", "vars: {n: 1, list: [1]}\nduration: $(n + len(list))");
  for (const auto& [flag, message] : std::vector<std::pair<std::string, std::string>>{
           {"n=$(2)", "--var n=$(2): error: the variable 'n' is declared as a number"},
           {"list=[2]", "change it with --set"},
           {"lists=1", "did you mean 'list'?"},
           {"n", "--var must be NAME=TEXT"}}) {
    const Finished done = run_wobble(folder, {"check", "t.yaml", "--var", flag});
    EXPECT_EQ(done.status, 2);
    EXPECT_TRUE(contains(done.err, message));
  }
  EXPECT_TRUE(contains(run_wobble(folder, {"info", "t.yaml", "--var", "N=2.5"}).out, "\"frames\":105"));
}

TEST_F(Variants, ABadRowIsNamedAndStopsNoOther) {
  const std::string table = "name,size\na,1\nb,big\n\n水,1\nd,-1\ne,1,2\nf,2\n水,2\n";
  const Finished done = render_rows(table, "out/{row}.png", {"--threads", "1"});
  EXPECT_EQ(done.status, 2);
  EXPECT_EQ(folder.list("out"), (Words{"1.png", "6.png"}));
  for (const char* message :
       {"rows.csv:3: error: row 2 is not rendered:\nrows.csv:3: column 'size': error: the variable",
        "rows.csv:5: error: row 3 is not rendered:\ns.yaml:4:31: error: the built-in font has no",
        "rows.csv:6: column 'size': error: 'radius' must be at least 0",
        "row 5 is not rendered: it has 3 cells under 2 headings", "row 7 is not rendered, for the same reason as row 3",
        "5 of 7 rows in rows.csv failed"}) {
    EXPECT_TRUE(contains(done.err, message));
  }
  const Finished checked = run_wobble(folder, {"check", "s.yaml", "--data", "rows.csv"});
  EXPECT_EQ(checked.status, 2);
  EXPECT_TRUE(contains(checked.err, "5 of 7 rows"));
}

TEST_F(Variants, ACellCannotLeadOutOfItsFolder) {
  const Finished done =
      render_rows("name,file\na,../up\nb,..\nc,\nd,/abs\ne,{row}##\nf,a\\b\ng,../up\n", "out/{file}/{Name}{scene}.png");
  EXPECT_EQ(done.err, "");
  EXPECT_EQ(folder.list(), (Words{"out", "rows.csv", "s.yaml"}));
  EXPECT_EQ(folder.list("out"), (Words{"_", "__", "___up", "_abs", "a_b", "{row}##"}));
  EXPECT_EQ(folder.list("out/___up"), (Words{"as.png", "gs.png"}));
}

TEST_F(Variants, NoRowOverwritesAnother) {
  const std::string table = "name,size\na,5\nb,6\na,7\n";
  EXPECT_TRUE(contains(render_rows(table, "one.png").err, "every row would write 'one.png'"));
  EXPECT_TRUE(contains(render_rows(table, "{nmae}.png").err, "no column is called 'nmae'"));
  EXPECT_EQ(folder.list(), (Words{"rows.csv", "s.yaml"}));
  const Finished done = render_rows(table, "{name}.png");
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "row 3 is not rendered: row 1 writes 'a.png' too"));
  EXPECT_TRUE(shows("a.png", card("a", "5")));
}

TEST_F(Variants, AColumnForOtherUsesIsOnlyAWarningButASlipIsAMistake) {
  const Finished spare = render_rows("name,email\na,b\nc,d\n");
  EXPECT_EQ(spare.status, 0);
  EXPECT_EQ(spare.err, "rows.csv:1:1: warning: the column 'email' has no effect; remove it, or declare it in 'vars'\n");
  EXPECT_EQ(render_rows("name,email\na,b\n", "{row}.png", {"--strict"}).status, 2);
  EXPECT_TRUE(contains(render_rows("name,szie\na,1\n").err, "do not declare the column 'szie'; did you mean 'size'?"));
  EXPECT_EQ(render_rows("Ann\nBob\n").status, 2);
}

TEST_F(Variants, ACellsFileIsBesideTheTableAndASceneMayComeFromAPipe) {
  const std::string red = "{size: [8, 8], background: red}";
  run_wobble(folder, {"render", "-", "--frames", "0", "-o", "data/red.png"}, red);
  folder.write("data/rows.csv", "logo\nred.png\nred.png\n");
  const Finished done = run_wobble(
      folder, {"render", "-", "--data", "data/rows.csv", "--frames", "0", "-o", "{row}.png", "--progress", "json"},
      "{size: [8, 8], vars: {logo: ''}, background: {image: $logo}}");
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_TRUE(contains(done.err, R"("done":1,"total":1,"row":2})"));
  EXPECT_TRUE(shows("2.png", red));
}

TEST_F(Variants, ResumeKeepsOnlyTheFramesThatWouldBeTheSame) {
  folder.write("s.yaml",
               "include: brand.yaml\nvars: {gap: 1, copies: 2}\nobjects: [{type: box, repeat: {count: $copies, step: "
               "[$gap, 0]}}]");
  const auto drawn = [&](const std::string& brand, const std::string& table) {
    folder.write("brand.yaml", "size: [8, 8]\nduration: 1f\n" + brand);
    folder.write("rows.csv", table);
    std::string rows;
    const auto stamp = [&](const std::string& row) {
      std::error_code missing;
      return std::filesystem::last_write_time(folder / row / "0000.png", missing);
    };
    for (const char* row : {"1", "2"}) {
      std::error_code missing;
      std::filesystem::last_write_time(folder / row / "0000.png", {}, missing);
    }
    EXPECT_EQ(render({"--data", "rows.csv", "--resume", "-o", "{row}/"}).status, 0);
    for (const char* row : {"1", "2"}) rows += stamp(row) != std::filesystem::file_time_type() ? row : "";
    return rows;
  };
  EXPECT_EQ(drawn("", "gap,copies\n1,2\n2,2"), "12");
  EXPECT_EQ(drawn("# a remark", "gap,copies\n1,2\n2,2"), "");
  EXPECT_EQ(drawn("", "gap,copies\n1,2\n3,2"), "2");
  EXPECT_EQ(drawn("", "gap,copies\n1,3\n3,2"), "1");
  EXPECT_EQ(drawn("background: red", "gap,copies\n1,3\n3,2"), "12");
}

TEST_F(Variants, AnIncludedFileIsATestOnlyIfItAsksToBe) {
  folder.write("scenes/brand/style.yaml", "size: [8, 8]\nbackground: $ink");
  folder.write("scenes/base.yaml", "include: brand/style.yaml\nvars: {ink: red}\ngolden: {frames: 0}");
  folder.write("scenes/blue.yaml", "include: base.yaml\nvars: {ink: blue}");
  const Finished done = run_wobble(folder, {"test", "scenes", "--golden", "golden", "--update"});
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(folder.list("golden"), (Words{"base", "blue"}));
}

TEST_F(Variants, WatchSeesIncludesAndTheTable) {
  folder.write("s.yaml", "include: brand.yaml\nbackground: $ink");
  folder.write("rows.csv", "ink\nred\n");
  const Process watch(
      {wobble_program(), "render", "s.yaml", "--watch", "--data", "rows.csv", "--frames", "0", "-o", "{ink}.png"},
      folder.path());
  ASSERT_TRUE(eventually([&] { return watch.errors_so_far().find("failed") != std::string::npos; }));
  folder.write("brand.yaml", "size: [8, 8]\nvars: {ink: black}");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "red.png"); }));
  folder.write("rows.csv", "ink\nred\nblue\n");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "blue.png"); }));
  EXPECT_TRUE(shows("blue.png", "{size: [8, 8], background: blue}"));
}

}  // namespace
}  // namespace wobble

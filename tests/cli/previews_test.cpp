#include <csignal>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "cli/helpers.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
using namespace testing;
using Json = nlohmann::ordered_json;

Image part_of(const Image& image, int left, int top, Size size) {
  Image part(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) part.at(x, y) = image.at(left + x, top + y);
  }
  return part;
}

class Previews : public ::testing::Test {
 protected:
  Previews() {
    // Nothing shows in the first two frames, and from frame 10 on the ball only moves by whole pixels.
    folder.write("s.yaml", R"({size: [80, 40], duration: 16f, background: transparent, world: {gravity: [0, 0]},
      objects: [{type: ball, start: 2f, position: [15, 20], velocity: [60, 0],
                 radius: {keys: [{time: 0, value: 2}, {time: 10f, value: 12}]}}]})");
  }

  Finished render(Words flags) const {
    flags.insert(flags.begin(), {"render", "s.yaml"});
    return run_wobble(folder, flags);
  }
  Image frame(int number) const { return read_image(folder / "all" / (std::to_string(number) + ".png")); }

  ScratchFolder folder;
};

TEST_F(Previews, ASheetHoldsEvenlyPickedFramesUntouchedWithLabelsBetween) {
  ASSERT_EQ(render({"--sheet", "3x2", "-o", "sheet.png"}).status, 0);
  ASSERT_EQ(render({"--sheet", "3x2", "-o", "beside.png", "-o", "all/%d.png"}).status, 0);
  const Image sheet = read_image(folder / "sheet.png");
  EXPECT_EQ(sheet, read_image(folder / "beside.png"));
  ASSERT_EQ(sheet.size(), (Size{6 + 3 * 86, 6 + 2 * 64}));
  Image label_before;
  for (int cell = 0; cell < 6; ++cell) {
    const int left = 6 + cell % 3 * 86;
    const int top = 6 + cell / 3 * 64;
    EXPECT_EQ(part_of(sheet, left, top, {80, 40}), frame(3 * cell)) << cell;
    const Image label = part_of(sheet, left, top + 40, {20, 24});
    EXPECT_NE(label, label_before);
    label_before = label;
  }
}

TEST_F(Previews, ASheetsLabelsKeepClearOfTheNextCells) {
  for (const int width : {52, 56, 60, 64}) {
    ASSERT_EQ(render({"--sheet", "2x1", "--set", "size=[" + std::to_string(width) + ", 40]", "-o", "sheet.png"}).status,
              0);
    const Image sheet = read_image(folder / "sheet.png");
    EXPECT_EQ(part_of(sheet, width - 5, 46, {16, 24}), Image({16, 24}, sheet.at(0, 0))) << width;
  }
}

TEST_F(Previews, AnAtlasRebuildsEveryFrame) {
  ASSERT_EQ(render({"-o", "art/hop.png", "--atlas", "data/hop.json", "-o", "all/%d.png"}).status, 0);
  const Json atlas = Json::parse(read_file(folder / "data/hop.json"));
  EXPECT_EQ(atlas["meta"]["image"], "../art/hop.png");
  const Image sheet = read_image(folder / "art/hop.png");
  EXPECT_EQ(atlas["meta"]["size"], (Json{{"w", sheet.width()}, {"h", sheet.height()}}));

  int number = 0;
  int milliseconds = 0;
  for (const Json& name : atlas["animations"]["hop"]) {
    const Json& entry = atlas["frames"].at(name.get<std::string>());
    const Json& from = entry["frame"];
    const Json& to = entry["spriteSourceSize"];
    const Image sprite = part_of(sheet, from["x"], from["y"], {from["w"], from["h"]});
    Image whole({entry["sourceSize"]["w"], entry["sourceSize"]["h"]});
    for (int y = 0; y < sprite.height(); ++y) {
      std::ranges::copy(sprite.row(y), &whole.at(to["x"], to["y"].get<int>() + y));
    }
    EXPECT_EQ(whole, frame(number++)) << name;
    milliseconds += entry["duration"].get<int>();
  }
  EXPECT_EQ(number, 16);
  EXPECT_EQ(milliseconds, 533);
  EXPECT_EQ(atlas["frames"]["hop_0015"]["frame"]["w"], 24);
  EXPECT_EQ(atlas["frames"]["hop_0015"]["frame"], atlas["frames"]["hop_0011"]["frame"]);

  ASSERT_EQ(render({"-o", "hop.png", "--atlas", "list.json", "--atlas-format", "array"}).status, 0);
  Json last = Json::parse(read_file(folder / "list.json"))["frames"].at(15);
  EXPECT_EQ(last["filename"], "hop_0015");
  last.erase("filename");
  EXPECT_EQ(last, atlas["frames"]["hop_0015"]);
}

TEST_F(Previews, AnAsepriteAtlasNamesFramesByTheirPlaceInTheTag) {
  for (const std::string layout : {"hash", "aseprite"}) {
    ASSERT_EQ(render({"-o", "hop.png", "--frames", "3,7,12", "--atlas", layout, "--atlas-format", layout}).status, 0);
  }
  const Json named = Json::parse(read_file(folder / "hash"))["frames"];
  const Json atlas = Json::parse(read_file(folder / "aseprite"));
  EXPECT_EQ(atlas["frames"], (Json{{"0", named["hop_0003"]}, {"1", named["hop_0007"]}, {"2", named["hop_0012"]}}));
  EXPECT_EQ(atlas["meta"]["frameTags"],
            Json::parse(R"([{"name": "hop", "from": 0, "to": 2, "direction": "forward"}])"));
  EXPECT_EQ(atlas["animations"]["hop"], Json::array({"0", "1", "2"}));
}

TEST_F(Previews, BadFlagsSayWhatToDoAndWriteNothing) {
  for (const auto& [flags, cure] : std::vector<std::pair<Words, std::string>>{
           {{"--sheet", "3", "-o", "a.png"}, "COLSxROWS"},
           {{"--sheet", "3x2", "-o", "a.gif"}, "-o sheet.png"},
           {{"--sheet", "999x2", "-o", "a.png"}, "--scale"},
           {{"--sheet", "3x2", "--atlas", "a.json", "-o", "a.png"}, "give one of them"},
           {{"--padding", "3", "-o", "a/"}, "add --atlas"},
           {{"--atlas", "a.png", "-o", "a.png"}, "written twice"},
           {{"--atlas", "s.yaml", "-o", "a.png"}, "would be lost"},
           {{"--watch", "-o", "-", "--format", "png"}, "name a file"},
           {{"-", "--watch", "-o", "{scene}.gif"}, "name the scene's file"}}) {
    const Finished done = render(flags);
    EXPECT_EQ(done.status, 2);
    EXPECT_TRUE(contains(done.err, cure));
  }
  EXPECT_EQ(folder.list(), Words{"s.yaml"});
}

class Watching : public ::testing::Test {
 protected:
  /// Waits for the next report of `news`.
  ::testing::AssertionResult says(const std::string& news) {
    const auto report = [&] { return process->errors_so_far().find(news, heard_); };
    if (!eventually([&] { return report() != std::string::npos; })) {
      return ::testing::AssertionFailure() << process->errors_so_far();
    }
    heard_ = report() + news.size();
    return ::testing::AssertionSuccess();
  }

  /// As editors do, under another name first.
  void save(const std::string& keys) const {
    fs::rename(folder.write("draft", "{size: [8, 8], " + keys + "}"), folder / "s.yaml");
  }
  void start(Words flags) {
    flags.insert(flags.begin(), {wobble_program(), "render", "s.yaml", "--watch"});
    process.emplace(flags, folder.path());
  }
  Pixel shown() const { return read_image(folder / "out.png").at(4, 4); }

  ScratchFolder folder;
  std::optional<Process> process;

 private:
  std::size_t heard_ = 0;
};

TEST_F(Watching, SurvivesBrokenSavesAndMissingFiles) {
  const auto paint = [&](const std::string& colour) {
    run_wobble(folder, {"render", "-", "--frames", "0", "-o", "art/sky.png"},
               "{size: [8, 8], background: " + colour + "}");
  };
  start({"--frames", "0", "-o", "out.png"});
  ASSERT_TRUE(says("failed"));
  save("background: red");
  ASSERT_TRUE(says("is rendered"));
  save("background: [");
  ASSERT_TRUE(says("failed"));
  save("background: art/sky.png");
  ASSERT_TRUE(says("there is no file"));
  EXPECT_EQ(shown(), (Pixel{255, 0, 0, 255}));

  paint("blue");
  ASSERT_TRUE(says("is rendered"));
  EXPECT_EQ(shown(), (Pixel{0, 0, 255, 255}));
  paint("lime");
  ASSERT_TRUE(says("is rendered"));
  EXPECT_EQ(shown(), (Pixel{0, 255, 0, 255}));

  process->send(SIGINT);
  EXPECT_EQ(process->wait().status, 130);
  EXPECT_EQ(folder.list(), (Words{"art", "out.png", "s.yaml"}));
}

TEST_F(Watching, ASaveCutsALongRenderShort) {
  save("duration: 30000, objects: [{type: ball, radius: 1, bounce: 1, count: 4}]");
  start({"-o", "out.y4m", "--progress", "json"});
  ASSERT_TRUE(says("done"));
  save("duration: 1f");
  ASSERT_TRUE(says("starting again"));
  ASSERT_TRUE(says("is rendered"));
  EXPECT_EQ(folder.list(), (Words{"out.y4m", "s.yaml"}));
}

}  // namespace
}  // namespace wobble

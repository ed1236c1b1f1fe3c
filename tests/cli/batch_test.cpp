// Shards, resuming and `encode`, through the whole program.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <csignal>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "batch/shard.hpp"
#include "cli/helpers.hpp"
#include "encode/clip_reader.hpp"
#include "encode/frame_record.hpp"
#include "encode/png.hpp"
#include "encode/png_chunks.hpp"
#include "image/read_image.hpp"
#include "scene/frame_list.hpp"

namespace wobble::testing {
namespace {

namespace fs = std::filesystem;

const std::string scene = R"(
size: [64, 40]
fps: 25
duration: 0.4
objects:
  - {type: ball, name: b, radius: 8, image: skin.png, position: [10, 10], velocity: [100, 0]}
)";

std::string plain_png(Pixel colour, Size size = {64, 40}) { return encode_png(Image(size, colour), PngEffort::fast); }

class Batch : public ::testing::Test {
 protected:
  void SetUp() override {
    folder_.write("s.yaml", scene);
    folder_.write("skin.png", plain_png({255, 128, 0, 255}));
  }

  Finished wobble(Words words, const Words& more = {}) const {
    words.insert(words.end(), more.begin(), more.end());
    return run_wobble(folder_, words);
  }
  void succeed(const Words& words, const Words& more = {}) const {
    const Finished done = wobble(words, more);
    EXPECT_EQ(done.status, 0) << done.err;
  }
  void render(const Words& flags = {}) const { succeed({"render", "s.yaml", "-o", "a/"}, flags); }

  /// How many frames `--resume` finds to be good.
  int kept(const Words& flags = {}) const {
    const Finished done = wobble({"render", "s.yaml", "-o", "a/", "--resume", "--progress", "json"}, flags);
    EXPECT_EQ(done.status, 0) << done.err;
    const std::size_t first = done.err.find("\"done\":");
    return std::stoi(done.err.substr(first + 7)) - 1;
  }

  /// What `encode` says in refusing.
  std::string refusal(const Words& flags = {}) const {
    const Finished done = wobble({"encode", "a", "-o", "refused.gif"}, flags);
    EXPECT_EQ(done.status, 2);
    EXPECT_FALSE(fs::exists(folder_ / "refused.gif"));
    return done.err;
  }

  std::string bytes(std::string_view name) const { return read_file(folder_ / name); }

  std::vector<Image> frames_of(std::string_view clip) const {
    ClipReader reader(folder_ / clip);
    std::vector<Image> frames;
    for (Image image; reader.read(image);) frames.push_back(image);
    return frames;
  }

  /// Puts another picture under a frame's record, as an editor that keeps text chunks does.
  void retouch(const std::string& name) const {
    const std::string frame = bytes(name);
    const std::string record(png_chunks(frame)[1].bytes);
    folder_.write(name, plain_png({1, 2, 3, 255}).insert(frame.find(record), record));
  }

  ScratchFolder folder_;
};

TEST(Shards, HoldEachFrameOnceInNearEqualRuns) {
  const std::vector<int> frames = parse_frame_list("0-6,10-50:5", 51);
  for (int count = 1; count < 20; ++count) {
    std::vector<int> all;
    for (int number = 1; number <= count; ++number) {
      const std::vector<int> part = Shard{number, count}.part_of(frames);
      EXPECT_LT(std::abs(std::ssize(part) - 16.0 / count), 1);
      all.insert(all.end(), part.begin(), part.end());
    }
    EXPECT_EQ(all, frames);
  }
}

TEST(FrameLists, AreWrittenAsTheyAreRead) {
  EXPECT_EQ(format_frame_list(std::vector{1, 2, 3, 7, 10, 15, 20}), "1-3,7,10-20:5");
  for (unsigned bits = 1; bits < 1024; ++bits) {
    std::vector<int> frames;
    for (int frame = 0; frame < 10; ++frame) {
      if ((bits >> frame & 1) != 0) frames.push_back(frame);
    }
    EXPECT_EQ(parse_frame_list(format_frame_list(frames), 10), frames);
  }
}

TEST_F(Batch, AnotherReaderFindsTheRecord) {
  render({"--frames", "2-8:2", "--shard", "2/2", "--fps", "29.97"});
  const Finished read = run({"/usr/bin/python3", "-c",
                             "import json, PIL.Image; r = json.loads(PIL.Image.open('a/0008.png').info['wobble']);"
                             "print(r['frame'], r['frames'], r['selection'], r['fps'])"},
                            folder_.path());
  EXPECT_EQ(read.out, "8 12 2-8:2 30000/1001\n") << read.err;
}

TEST_F(Batch, EveryCutAndEveryChangedByteIsNoticed) {
  render({"--frames", "3"});
  const std::string frame = bytes("a/0003.png");
  ASSERT_EQ(inspect_png(frame)->record->frame, 3);
  for (std::size_t at = 0; at < frame.size(); ++at) {
    std::string changed = frame;
    changed[at] ^= 0x10;
    EXPECT_FALSE(inspect_png(changed)) << at;
    EXPECT_FALSE(inspect_png(frame.substr(0, at))) << at;
  }
}

TEST_F(Batch, ShardsSideBySideMakeTheFramesAndClipsOfOneRender) {
  const Words look{"--set", "background=transparent", "--frames", "1-last"};
  succeed({"render", "s.yaml", "-o", "whole/", "-o", "whole.mp4", "-o", "whole.mov", "-o", "whole.gif"}, look);
  std::vector<std::unique_ptr<Process>> shards;
  for (int number = 12; number > 0; --number) {
    Words command{
        wobble_program(), "render", "s.yaml", "-o", "a/", "--resume", "--shard", fmt::format("{}/12", number)};
    command.insert(command.end(), look.begin(), look.end());
    shards.push_back(std::make_unique<Process>(command, folder_.path()));
  }
  for (const auto& shard : shards) EXPECT_EQ(shard->wait().status, 0);
  ASSERT_EQ(folder_.list("a"), folder_.list("whole"));
  for (const std::string& name : folder_.list("a")) EXPECT_TRUE(bytes("a/" + name) == bytes("whole/" + name));

  succeed({"encode", "a", "-o", "a.mp4", "-o", "a.mov", "-o", "a.gif"});
  for (const std::string type : {".mp4", ".mov", ".gif"}) {
    EXPECT_TRUE(bytes("a" + type) == bytes("whole" + type)) << type;
  }
}

TEST_F(Batch, ShardsAreForSequences) {
  EXPECT_TRUE(contains(wobble({"render", "s.yaml", "-o", "a.mp4", "--shard", "1/2"}).err, "wobble encode"));
  for (const char* shard : {"0/4", "5/4", "1", "1/0", "1/2/3", "a/b", "1/99999999999"}) {
    EXPECT_EQ(wobble({"render", "s.yaml", "-o", "a/", "--shard", shard}).status, 2) << shard;
  }
}

TEST_F(Batch, ResumeRedrawsWhatIsMissingDamagedOrForeign) {
  render();
  succeed({"render", "s.yaml", "-o", "truth/"});
  fs::remove(folder_ / "a/0001.png");
  folder_.write("a/0002.png", bytes("a/0002.png").substr(0, 300));
  folder_.write("a/0003.png", bytes("a/0004.png"));
  folder_.write("a/0005.png", plain_png({}));
  retouch("a/0006.png");
  const auto written = fs::last_write_time(folder_ / "a/0004.png");
  EXPECT_EQ(kept(), 5);
  EXPECT_TRUE(fs::last_write_time(folder_ / "a/0004.png") == written);
  for (const std::string& name : folder_.list("truth")) EXPECT_TRUE(bytes("a/" + name) == bytes("truth/" + name));
}

TEST_F(Batch, ResumeNoticesWhateverChangesPixelsAndNothingElse) {
  for (const Words& flags : {Words{"--set", "b.radius=9"}, Words{"--seed", "3"}, Words{"--scale", "2"},
                             Words{"--size", "64x41"}, Words{"--fps", "24"}, Words{"--debug", "1"}}) {
    render();
    EXPECT_EQ(kept(flags), 0) << flags[0];
  }
  render();
  folder_.write("skin.png", plain_png({0, 0, 255, 255}));
  EXPECT_EQ(kept(), 0);

  folder_.write("s.yaml", "# a remark\nvars: {unused: 1}\ngolden: {scale: 0.5}" + scene);
  fs::remove(folder_ / "a/0009.png");
  EXPECT_EQ(kept({"--threads", "3", "--simd", "off", "--set", "b.radius=8"}), 9);
}

TEST_F(Batch, ResumeStillGivesAClipEveryFrame) {
  render({"--frames", "0-4"});
  const auto written = fs::last_write_time(folder_ / "a/0004.png");
  render({"--resume", "-o", "a.mkv"});
  EXPECT_TRUE(fs::last_write_time(folder_ / "a/0004.png") == written);
  EXPECT_EQ(frames_of("a.mkv").size(), 10);
}

TEST_F(Batch, AShardOfKeptFramesStillRecordsTheWholeSelection) {
  render({"--frames", "0-4"});
  render({"--resume", "--shard", "1/2"});
  EXPECT_TRUE(contains(refusal(), "missing frames 5-9"));
}

TEST_F(Batch, ResumeAfterAKillClearsOnlyItsOwnLeftovers) {
  // The first frame's file is open while the scene warms up.
  Process killed({wobble_program(), "render", "s.yaml", "-o", "a/", "--set", "warmup=86400"}, folder_.path());
  ASSERT_TRUE(eventually([&] { return !folder_.list("a").empty(); }));
  killed.send(SIGKILL);
  const Finished end = killed.wait();
  ASSERT_EQ(end.status, 128 + SIGKILL) << end.err;
  ASSERT_EQ(folder_.list("a").size(), 1);
  ASSERT_TRUE(contains(folder_.list("a").front(), ".0000.png."));

  const AtomicFile in_use(folder_ / "a/0001.png");
  for (const char* name : {"a/.0007.png.1-0.part", "a/.0002.png.mine.part", "a/notes.part"}) folder_.write(name, "");
  Words expected = folder_.list("a");
  expected.erase(expected.begin());
  expected.insert(expected.end() - 1, {"0000.png", "0001.png", "0002.png", "0003.png", "0004.png"});
  render({"--resume", "--shard", "1/2"});
  EXPECT_EQ(folder_.list("a"), expected);
}

TEST_F(Batch, ResumeClearsTheLeftoversOfASpriteSheetAndItsAtlas) {
  for (const char* name : {"art/.hop.png.1-0.part", "art/.hop.json.1-1.part"}) folder_.write(name, "");
  succeed({"render", "s.yaml", "-o", "art/hop.png", "--atlas", "art/hop.json", "--resume"});
  EXPECT_EQ(folder_.list("art"), (Words{"hop.json", "hop.png"}));
}

TEST_F(Batch, EncodeMissesEvenTheLastFrame) {
  render({"--frames", "1-9:2"});
  fs::remove(folder_ / "a/0009.png");
  EXPECT_TRUE(contains(refusal(),
                       "missing frame 9; finish the render, as --resume does, or encode a part with --frames 1-7:2"));
  EXPECT_TRUE(contains(refusal({"--frames", "1-3"}), "missing frame 2"));
  succeed({"encode", "a", "-o", "a.mkv", "--frames", "3-7:2"});
  const std::vector<Image> expected{read_image(folder_ / "a/0003.png"), read_image(folder_ / "a/0005.png"),
                                    read_image(folder_ / "a/0007.png")};
  EXPECT_TRUE(frames_of("a.mkv") == expected);
}

TEST_F(Batch, EncodeTakesTheListThatWasRendered) {
  render({"--frames", "0-9:2"});
  for (const char* list : {"0-9:2", "0-last:2"}) {
    succeed({"encode", "a", "-o", "a.mkv", "--frames", list});
    EXPECT_EQ(frames_of("a.mkv").size(), 5) << list;
  }
  EXPECT_TRUE(contains(refusal({"--frames", "8,9"}), "missing frame 9"));
  EXPECT_TRUE(contains(refusal({"--frames", "10"}), "past the end"));
}

TEST_F(Batch, EncodeRefusesAMixUnlessAWholeSetIsPicked) {
  render();
  render({"--duration", "7f"});
  EXPECT_TRUE(contains(refusal(), "mix of renders: frames 0-6"));
  succeed({"encode", "a", "-o", "a.gif", "--frames", "0-6"});
  succeed({"encode", "a", "-o", "a.gif", "--ignore-records"});
}

TEST_F(Batch, EncodeNamesAFrameThatDoesNotBelong) {
  render();
  const std::string frame = bytes("a/0004.png");
  retouch("a/0004.png");
  EXPECT_TRUE(contains(refusal(), "changed by another program), such as '0004.png'"));
  for (const std::string& wrong : {frame.substr(0, 300), std::string(), plain_png({}), bytes("a/0005.png")}) {
    folder_.write("a/0004.png", wrong);
    EXPECT_TRUE(contains(refusal(), "0004.png"));
  }
}

TEST_F(Batch, EncodeTakesFramesThatWereAllRenumberedOrAllRetouched) {
  render();
  for (int frame = 0; frame < 10; ++frame) {
    const std::string name = fmt::format("a/v2.{}.png", 1001 + frame);
    fs::rename(folder_ / fmt::format("a/{:04}.png", frame), folder_ / name);
    retouch(name);
  }
  succeed({"encode", "a", "-o", "a.gif"});
  fs::remove(folder_ / "a/v2.1010.png");
  EXPECT_TRUE(contains(refusal(), "missing frame 9"));
}

TEST_F(Batch, EncodeTakesOtherProgramsFrames) {
  std::vector<Image> pictures;
  for (int frame = 8; frame <= 11; ++frame) {
    pictures.emplace_back(Size{40, 40}, Pixel{static_cast<std::uint8_t>(20 * frame), 0, 0, 255});
    if (frame == 11) pictures.back().at(0, 0).a = 7;
    folder_.write(fmt::format("a/take2_{}_v3.PNG", frame), encode_png(pictures.back(), PngEffort::small));
  }
  folder_.write("a/cover.png", "no frame");
  succeed({"encode", "a", "-o", "a.mkv", "-o", "a.fli", "--matte", "blue"});
  EXPECT_TRUE(frames_of("a.mkv") == pictures);
  const Image fitted = frames_of("a.fli").front();
  EXPECT_EQ(fitted.at(59, 100), (Pixel{0, 0, 255, 255}));
  EXPECT_NEAR(fitted.at(60, 100).r, 160, 3);

  folder_.write("a/other_1.png", plain_png({}));
  EXPECT_TRUE(contains(refusal(), "'a/take2_####_v3.PNG'"));
  succeed({"encode", "a/take2_####_v3.png", "-o", "a.gif"});
  fs::remove(folder_ / "a/other_1.png");
  folder_.write("a/take2_12_v3.PNG", plain_png({}));
  EXPECT_TRUE(contains(refusal(), "frame 12 (64x40"));
  fs::remove(folder_ / "a/take2_9_v3.PNG");
  EXPECT_TRUE(contains(refusal({"--frames", "8-11"}), "missing frame 9; finish the render, or"));
}

TEST_F(Batch, EncodeFindsTheRecordedSound) {
  ASSERT_EQ(run({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "beep.wav"}, folder_.path()).status, 0);
  render({"--set", "audio={file: beep.wav, start: 0.2}", "--frames", "3-8", "-o", "whole.mkv"});
  succeed({"encode", "a", "-o", "a.mkv"});
  EXPECT_TRUE(bytes("a.mkv") == bytes("whole.mkv"));

  fs::rename(folder_ / "beep.wav", folder_ / "moved.wav");
  EXPECT_TRUE(contains(wobble({"encode", "a", "-o", "b.mkv"}).err, "--audio none"));
  succeed({"encode", "a", "-o", "b.gif"});
  succeed({"encode", "a", "-o", "b.mkv", "--audio", "moved.wav"});
  EXPECT_TRUE(bytes("b.mkv") == bytes("whole.mkv"));
  succeed({"encode", "a", "-o", "b.mkv", "--audio", "none"});
  EXPECT_LT(bytes("b.mkv").size(), bytes("whole.mkv").size());
}

TEST_F(Batch, ResumeRecordsTheNewWayToASound) {
  ASSERT_EQ(run({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "beep.wav"}, folder_.path()).status, 0);
  succeed({"render", "s.yaml", "--set", "audio=beep.wav", "-o", "deep/a/"});
  fs::rename(folder_ / "deep/a", folder_ / "a");
  EXPECT_EQ(kept({"--set", "audio=beep.wav"}), 9);
  succeed({"encode", "a", "-o", "a.mkv", "--frames", "2-8"});
}

TEST_F(Batch, EncodeNotesAPartThatNoRenderWasAskedFor) {
  const auto notes = [&] { return wobble({"encode", "a", "-o", "a.gif"}).err; };
  render({"--frames", "0-4"});
  render({"--frames", "2"});
  EXPECT_EQ(notes(), "");
  render({"--frames", "7-9"});
  EXPECT_TRUE(contains(notes(), "note: the clip skips frames 5-6"));
  render({"--frames", "5-6"});
  EXPECT_EQ(notes(), "");
}

TEST_F(Batch, EncodeSparesItsFrames) {
  render();
  EXPECT_EQ(wobble({"encode", "a", "-o", "a/"}).status, 2);
  EXPECT_TRUE(contains(wobble({"encode", "a", "-o", "a/0001.png", "--format", "apng"}).err, "would be lost"));
}

TEST_F(Batch, ThePaletteHasItsOwnProgress) {
  const Finished done = wobble({"render", "s.yaml", "-o", "a.gif", "--frames", "0,1", "--progress", "json"});
  EXPECT_EQ(done.err, R"({"scene":"s.yaml","done":0,"total":2,"palette":[1,2]}
{"scene":"s.yaml","done":0,"total":2,"palette":[2,2]}
{"scene":"s.yaml","done":1,"total":2}
{"scene":"s.yaml","done":2,"total":2}
)");
}

}  // namespace
}  // namespace wobble::testing

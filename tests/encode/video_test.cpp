// What goes through the libav module: video, sound, and reading clips back.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/files.hpp"
#include "base/math.hpp"
#include "encode/bytes.hpp"
#include "encode/clips.hpp"
#include "encode/sound.hpp"
#include "support/checks.hpp"
#include "support/fsync_spy.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

constexpr Pixel orange{255, 128, 32, 255};
constexpr Pixel slate{40, 60, 90, 255};
constexpr Pixel white{255, 255, 255, 255};

class Video : public ::testing::Test {
 protected:
  void ffmpeg(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error"});
    ASSERT_EQ(run(arguments, folder_.path()).err, "");
  }

  ScratchFolder folder_;
};

/// For each of several formats, by extension.
class FormatTest : public Video, public ::testing::WithParamInterface<std::string> {
 protected:
  std::filesystem::path clip_ = folder_ / ("take:1 é 100%d #2." + GetParam());
};

std::string by_extension(const ::testing::TestParamInfo<std::string>& parameter) { return parameter.param; }

TEST_F(Video, Mp4HasTrueColoursEveryFrameAndItsIndexFirst) {
  for (const int count : {1, 7}) {
    const Frames frames(count, Image({64, 48}, {0, 200, 0, 255}));
    EXPECT_TRUE(write_clip(folder_ / "a.mp4", frames, {.fps = {30000, 1001}}).empty());
    const std::string facts = probe(folder_ / "a.mp4");
    for (const char* fact : {"codec_name=h264", "pix_fmt=yuv420p\n", "color_space=bt709", "color_range=tv",
                             "color_primaries=bt709", "r_frame_rate=30000/1001", "avg_frame_rate=30000/1001"}) {
      EXPECT_TRUE(contains(facts, fact));
    }
    EXPECT_LE(largest_difference(decode_with_ffmpeg(folder_ / "a.mp4", {64, 48}), frames), 2);
    const std::string bytes = read_file(folder_ / "a.mp4");
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
  }
}

TEST_F(Video, Mp4GrowsOddSidesAndShowsTheMatte) {
  const auto notes =
      write_clip(folder_ / "a.mp4", {Image({33, 17})}, {.transparent = true, .matte = Colour::hex(0xff8020)});
  ASSERT_EQ(notes.size(), 1);
  EXPECT_TRUE(contains(notes[0], "34x18"));
  EXPECT_LE(largest_difference(read_clip(folder_ / "a.mp4"), {Image({34, 18}, orange)}), 2);
}

TEST_F(Video, Mp4NotesALevelAboveThatOfMostPlayers) {
  // Table A-1 of H.264: level 5.2 allows 2,073,600 macroblocks a second, and sqrt(8 * 36,864) = 543 along a side.
  const auto notes = [&](Size size, int fps) {
    return write_clip(folder_ / "a.mp4", {Image(size, slate)}, {.fps = fps});
  };
  EXPECT_TRUE(notes({543 * 16, 16}, 30).empty());
  EXPECT_TRUE(contains(notes({544 * 16, 16}, 30).at(0), "needs H.264 level 6.0"));
  EXPECT_TRUE(contains(probe(folder_ / "a.mp4"), "level=60"));
  EXPECT_TRUE(notes({256, 256}, 8100).empty());
  EXPECT_TRUE(contains(notes({256, 256}, 8101).at(0), "needs H.264 level 6.0"));
}

TEST_F(Video, TheTransferTagChangesNoSample) {
  const Frames frames = rolling_disc({32, 32}, 2, orange, slate);
  for (const char* name : {"a.mp4", "a.webm"}) {
    for (const bool transparent : {false, true}) {
      write_clip(folder_ / name, frames, {.transparent = transparent});
      EXPECT_TRUE(contains(probe(folder_ / name), "color_transfer=bt709")) << name;
      const Frames usual = read_clip(folder_ / name);
      EXPECT_TRUE(write_clip(folder_ / name, frames, {.transparent = transparent, .transfer = Transfer::srgb}).empty());
      EXPECT_TRUE(contains(probe(folder_ / name), "color_transfer=iec61966-2-1")) << name;
      EXPECT_TRUE(read_clip(folder_ / name) == usual) << name;
    }
  }
  EXPECT_TRUE(contains(write_clip(folder_ / "a.mov", frames, {.transfer = Transfer::srgb}).at(0), "--transfer"));
  EXPECT_TRUE(contains(probe(folder_ / "a.mov"), "color_transfer=bt709"));
}

TEST_F(Video, AStillIsFlushedAndTheFramesOfASequenceAreNot) {
  const FsyncSpy spy;
  write_clip(folder_ / "frames/", Frames(2, Image({4, 4}, slate)));
  EXPECT_TRUE(spy.flushed.empty());
  write_clip(folder_ / "still.png", {Image({4, 4}, slate)});
  EXPECT_FALSE(spy.flushed.empty());
}

TEST_F(Video, MovPicksItsProfileByTransparency) {
  write_clip(folder_ / "a.mov", {Image({16, 16}, orange)});
  EXPECT_TRUE(contains(probe(folder_ / "a.mov"), "profile=HQ"));
  write_clip(folder_ / "a.mov", {Image({16, 16})}, {.transparent = true});
  const std::string facts = probe(folder_ / "a.mov");
  EXPECT_TRUE(contains(facts, "profile=4444"));
  EXPECT_TRUE(contains(facts, "color_space=bt709"));
}

TEST_F(Video, CrfTradesQualityForSize) {
  const Frames frames = rolling_disc({96, 64}, 4, orange, slate);
  for (const char* name : {"a.mp4", "a.webm", "a.webp"}) {
    write_clip(folder_ / name, frames, {.crf = 4, .preset = "Fast"});
    const auto fine_size = file_size(folder_ / name);
    const double fine_error = mean_difference(read_clip(folder_ / name), frames);
    write_clip(folder_ / name, frames, {.crf = 50, .preset = "fast"});
    EXPECT_LT(file_size(folder_ / name), fine_size) << name;
    EXPECT_GT(mean_difference(read_clip(folder_ / name), frames), fine_error) << name;
  }
  EXPECT_TRUE(contains(write_clip(folder_ / "a.mkv", frames, {.crf = 20}).at(0), "--crf"));
}

TEST_F(Video, RefusesBadSettingsBeforeMakingAnything) {
  const auto complaint = [&](const char* name, const ClipSettings& settings) {
    return error_of([&] { write_clip(folder_ / "out" / name, {Image({2, 2})}, settings); });
  };
  EXPECT_TRUE(contains(complaint("a.mp4", {.crf = 52}), "to 51"));
  EXPECT_TRUE(contains(complaint("a.webm", {.crf = 64}), "63"));
  EXPECT_TRUE(contains(complaint("a.webm", {.crf = -1}), "--crf -1"));
  EXPECT_TRUE(contains(complaint("a.mp4", {.preset = "quick"}), "ultrafast"));
  EXPECT_TRUE(contains(complaint("a.mp4", {.matte = colours::transparent}), "--matte"));
  EXPECT_TRUE(contains(complaint("a.mkv", {.fps = 1001}), "milliseconds"));
  EXPECT_TRUE(contains(complaint("a.mp4", {.soundtrack = Soundtrack{"absent.wav"}}), "absent.wav"));
  EXPECT_TRUE(folder_.list().empty());
}

TEST_F(Video, NamesAMissingEncoder) {
  const VideoRecipe recipe{.muxer = "mp4", .encoder = "libabsent"};
  EXPECT_TRUE(
      contains(error_of<VideoFailure>([&] { video_module("test").write_video(-1, recipe); }), "no libabsent encoder"));
}

TEST_F(Video, AnimatedImagesLoopAndKeepTime) {
  const Frames frames = rolling_disc({40, 24}, 6, orange, {});
  for (const char* name : {"a.apng", "a.webp"}) {
    write_clip(folder_ / name, frames, {.transparent = true});
    const PillowClip clip = decode_with_pillow(folder_ / name, {40, 24});
    EXPECT_TRUE(clip.loops_for_ever) << name;
    EXPECT_NEAR(std::accumulate(clip.milliseconds.begin(), clip.milliseconds.end(), 0.0), 200, 1.5) << name;
    EXPECT_EQ(largest_difference(clip.frames, frames), 0) << name;
  }
}

TEST_F(Video, ReaderHonoursAnotherProgramsColourMatrix) {
  ffmpeg({"-f", "lavfi", "-i", "color=0x00c800:s=32x32:r=5:d=1", "-c:v", "mpeg4", "-q:v", "1", "a.avi"});
  EXPECT_LE(largest_difference(read_clip(folder_ / "a.avi"), Frames(5, Image({32, 32}, {0, 200, 0, 255}))), 3);
}

TEST_F(Video, NeitherReaderFollowsAPlaylist) {
  ffmpeg({"-f", "lavfi", "-i", "color=s=16x16:d=0.2", "-f", "lavfi", "-i", "sine=d=0.2", "part.ts"});
  EXPECT_EQ(read_clip(folder_ / "part.ts").size(), 5);
  check_sound_file(folder_ / "part.ts");
  const std::string part = (folder_ / "part.ts").string();
  for (const std::string& list : {std::string("ffconcat version 1.0\nfile part.ts\n"),
                                  "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + part + "\n#EXT-X-ENDLIST\n"}) {
    const auto file = folder_.write("list.m3u8", list);
    EXPECT_TRUE(contains(error_of([&] { read_clip(file); }), "playlist"));
    EXPECT_TRUE(contains(error_of([&] { check_sound_file(file); }), "playlist"));
  }
  EXPECT_TRUE(contains(error_of([&] { check_sound_file("file://" + part); }), "only local files"));
  EXPECT_TRUE(contains(error_of([&] { check_sound_file("concat:" + part); }), "no such file"));
}

using EveryClip = FormatTest;
INSTANTIATE_TEST_SUITE_P(, EveryClip,
                         ::testing::Values("mp4", "webm", "mov", "mkv", "apng", "webp", "y4m", "gif", "flc"),
                         by_extension);

TEST_P(EveryClip, ReadsBackAndRepeatsItsBytes) {
  const Frames frames = rolling_disc({66, 48}, 5, orange, slate);
  write_clip(clip_, frames);
  EXPECT_LT(mean_difference(read_clip(clip_), frames), 4);
  expect_same_everywhere([&] {
    write_clip(clip_, frames);
    return read_file(clip_);
  });
  EXPECT_EQ(folder_.list().size(), 1);
}

TEST_P(EveryClip, TakesOneFrameAndTinySizes) {
  for (const Size size : {Size{1, 1}, Size{2, 2}, Size{3, 17}, Size{17, 3}, Size{19, 17}}) {
    write_clip(clip_, {Image(size, orange)});
    const Frames frames = read_clip(clip_);
    ASSERT_EQ(frames.size(), 1);
    EXPECT_LE(largest_difference(frames, {Image(frames[0].size(), orange)}), 4) << size.width << "x" << size.height;
  }
}

TEST_P(EveryClip, IsAnInputErrorWhenCutShort) {
  write_clip(clip_, rolling_disc({66, 48}, 5, orange, slate));
  const std::string whole = read_file(clip_);
  for (std::size_t tenths = 0; tenths < 10; ++tenths) {
    const auto cut = folder_.write("cut", whole.substr(0, whole.size() * tenths / 10 + tenths % 4));
    EXPECT_TRUE(contains(error_of([&] { read_clip(cut); }), "cannot read the clip")) << tenths;
  }
}

TEST_P(EveryClip, LeavesTheEarlierFileUntilItIsFinished) {
  folder_.write(clip_.filename().string(), "earlier");
  const Image image({16, 16}, orange);
  {
    const auto output = open_output(Destination::parse(clip_.string()), {.size = image.size(), .frames = {0, 1}});
    output->study(image);
    output->finish_studying();
    OutgoingFrame frame{.image = &image};
    output->prepare(frame);
    output->write(frame);
  }
  EXPECT_EQ(read_file(clip_), "earlier");
  EXPECT_EQ(folder_.list().size(), 1);
}

TEST_P(EveryClip, IsFlushedBeforeItTakesItsName) {
  const FsyncSpy spy;
  write_clip(clip_, {Image({16, 16}, orange)});
  EXPECT_EQ(spy.flushed.at(0).extension(), ".part");
}

TEST_P(EveryClip, ReportsAFullDisk) {
  std::filesystem::create_symlink("/dev/full", clip_);
  const std::string complaint =
      error_of<OutputError>([&] { write_clip(clip_, rolling_disc({32, 32}, 3, orange, slate)); });
  EXPECT_TRUE(contains(complaint, "no space left"));
  EXPECT_TRUE(contains(complaint, "take:1"));
}

using TransparentClip = FormatTest;
INSTANTIATE_TEST_SUITE_P(, TransparentClip, ::testing::Values("webm", "mov", "mkv", "apng", "webp"), by_extension);

TEST_P(TransparentClip, HasStraightAlphaWithoutAFringe) {
  const bool lossy = GetParam() == "webm" || GetParam() == "mov";
  for (const Pixel colour : {white, orange}) {
    const Frames frames = rolling_disc({65, 49}, 4, colour, {});
    write_clip(clip_, frames, {.transparent = true});
    Frames decoded = read_clip(clip_);
    EXPECT_LE(mean_difference(decoded, frames), lossy ? 1.5 : 0);
    for (std::size_t frame = 0; frame < decoded.size(); ++frame) {
      for (std::size_t i = 0; i < decoded[frame].pixels().size(); ++i) {
        decoded[frame].pixels()[i].a = frames.at(frame).pixels()[i].a;
      }
    }
    EXPECT_LE(largest_difference(decoded, frames), lossy ? 3 : 0);
  }
}

/// Its sound file lasts one second, and is silent but for a short beep whose middle is at 0.5 s.
class ClipWithSound : public FormatTest {
 protected:
  void SetUp() override {
    std::vector<float> samples(44100);
    for (int i = -220; i <= 220; ++i) {
      samples[22050 + i] = static_cast<float>(0.8 * sin(Angle{i * 18.0}) * square(cos(Angle{i * 90.0 / 220})));
    }
    // A Sun audio file: header size, unknown length, 32-bit floats, 44100 Hz, one channel, all big-endian.
    std::string bytes(as_text(std::span<const float>(samples)));
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
    sound_ = folder_.write("beep: 1%.au",
                           std::string(".snd\0\0\0\x18\xff\xff\xff\xff\0\0\0\6\0\0\xac\x44\0\0\0\1", 24) + bytes);
  }

  struct Heard {
    double seconds = 0;
    double beep = 0;
  };

  /// Writes these frames at 25 fps, and listens to the result with ffmpeg.
  Heard listen(const std::vector<int>& numbers, Rational start) const {
    write_clip(clip_, Frames(numbers.size(), Image({16, 16}, slate)),
               {.fps = 25, .frames = numbers, .soundtrack = Soundtrack{sound_, start}});
    const std::string raw = run({"ffmpeg", "-v", "error", "-i", "file:" + clip_.string(), "-f", "f32le", "-"}).out;
    std::vector<float> samples(raw.size() / sizeof(float));
    std::memcpy(samples.data(), raw.data(), raw.size());
    double energy = 0;
    double moment = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      energy += square(samples[i]);
      moment += square(samples[i]) * static_cast<double>(i);
    }
    EXPECT_NEAR(energy, 0.32 * 0.375 * 480, 9) << "the beep's loudness";
    return {static_cast<double>(samples.size()) / sound_rate, moment / energy / sound_rate};
  }

  static std::vector<int> from_to(int first, int end) {
    std::vector<int> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
  }

  std::filesystem::path sound_;
  /// ffmpeg decodes AAC in whole blocks.
  double slack_ = GetParam() == "mp4" ? 1024.0 / sound_rate : 0.001;
};
INSTANTIATE_TEST_SUITE_P(, ClipWithSound, ::testing::Values("mp4", "webm", "mov", "mkv"), by_extension);

TEST_P(ClipWithSound, PadsItBeforeAndAfter) {
  const Heard heard = listen(from_to(0, 40), {1, 4});
  EXPECT_NEAR(heard.seconds, 1.6, slack_);
  EXPECT_NEAR(heard.beep, 0.75, 0.0005);
  const std::string first = read_file(clip_);
  listen(from_to(0, 40), {1, 4});
  EXPECT_TRUE(read_file(clip_) == first);
}

TEST_P(ClipWithSound, CutsItWhenTheFramesStartLate) {
  const Heard heard = listen(from_to(5, 15), {-1, 10});
  EXPECT_NEAR(heard.seconds, 0.4, slack_);
  EXPECT_NEAR(heard.beep, 0.2, 0.0005);
}

TEST_P(ClipWithSound, FollowsTheFramesAcrossAGap) { EXPECT_NEAR(listen({0, 1, 11, 12, 13, 14}, 0).beep, 0.14, 0.0005); }

TEST_F(Video, CompressedAndSurroundSoundKeepsItsTime) {
  ffmpeg({"-f", "lavfi", "-i", "aevalsrc='0.8*gte(t,0.1)':d=0.2:s=44100:c=stereo", "a.mp3", "a.m4a", "a.ogg", "-ac",
          "6", "a.flac"});
  for (const char* name : {"a.mp3", "a.m4a", "a.ogg", "a.flac"}) {
    Sound sound(folder_ / name);
    ASSERT_EQ(sound.channels(), 2);
    std::vector<float> samples(sound_rate);
    sound.read(0, samples);
    const auto step = std::ranges::find_if(samples, [](float sample) { return sample > 0.2; }) - samples.begin();
    EXPECT_NEAR(static_cast<double>(step) / 2 / sound_rate, 0.1, 0.001) << name;
  }
}

TEST_F(Video, SaysWhyASoundFileIsUseless) {
  write_clip(folder_ / "mute.mp4", {Image({16, 16}, slate)});
  const auto complaint = [](const std::filesystem::path& file) { return error_of([&] { check_sound_file(file); }); };
  EXPECT_TRUE(contains(complaint(folder_ / "mute.mp4"), "holds no sound"));
  EXPECT_TRUE(contains(complaint(folder_.write("empty.wav", "")), "is empty"));
  EXPECT_TRUE(contains(complaint(folder_.write("words.mp3", "not sound")), "unknown format"));
  EXPECT_TRUE(contains(complaint(folder_.path()), "folder"));
}

}  // namespace
}  // namespace wobble::testing

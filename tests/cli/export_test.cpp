// The whole program, when writing goes wrong and when it is given sound, pipes and awkward names.
#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/helpers.hpp"
#include "encode/clip_reader.hpp"
#include "image/read_image.hpp"

namespace wobble::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view exported_scene = R"(
size: [160, 90]
fps: 25
duration: 0.4
background: transparent
objects:
  - {type: ball, radius: 12, fill: "#ff8020", position: {circle: {center: [80, 45], radius: 25, period: 1}}}
)";

class Export : public ::testing::Test {
 protected:
  void SetUp() override { folder_.write("scene.yaml", exported_scene); }

  static Words render_command(const Words& flags) {
    Words command{wobble_program(), "render", "scene.yaml"};
    command.insert(command.end(), flags.begin(), flags.end());
    return command;
  }

  Finished render(const Words& flags) const { return run(render_command(flags), folder_.path()); }

  /// In the script, "$@" is the command.
  Finished render_in_shell(const std::string& script, const Words& flags) const {
    Words command = render_command(flags);
    command.insert(command.begin(), {"bash", "-c", script, "bash"});
    return run(command, folder_.path());
  }

  ScratchFolder folder_;
};

/// `out_` exists already, and must survive.
class FailedExport : public Export, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    Export::SetUp();
    folder_.write(out_, "earlier");
  }

  void TearDown() override {
    EXPECT_EQ(folder_.list("out"), Words{"a." + GetParam()});
    EXPECT_EQ(read_file(folder_ / out_), "earlier");
  }

  std::string out_ = "out/a." + GetParam();
};
INSTANTIATE_TEST_SUITE_P(, FailedExport,
                         ::testing::Values("mp4", "webm", "mov", "mkv", "gif", "apng", "webp", "flc", "fli", "y4m"),
                         [](const auto& parameter) { return parameter.param; });

TEST_P(FailedExport, StopsOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Process child(render_command({"--duration", "2400", "--size", "640x360", "-o", out_}), folder_.path());
    ASSERT_TRUE(eventually([&] { return folder_.list("out").size() == 2; })) << "the unfinished file";
    child.send(signal);
    EXPECT_EQ(child.wait().status, 128 + signal);
  }
}

TEST_P(FailedExport, RunsOutOfRoom) {
  const Finished done = render_in_shell("ulimit -f 1; exec \"$@\"", {"--duration", "2", "-o", out_});
  EXPECT_EQ(done.status, 3);
  EXPECT_TRUE(contains(done.err, "cannot write '" + out_ + "': file too large"));
}

TEST_P(FailedExport, SharesARenderWithAnOutputThatCannotBeOpened) {
  const Finished done = render({"-o", out_, "-o", "scene.yaml/b.gif"});
  EXPECT_EQ(done.status, 3);
  EXPECT_TRUE(contains(done.err, "scene.yaml/b.gif"));
}

TEST_F(Export, ASchedulersSignalLeavesNoTemporaryFile) {
  for (const int signal : {SIGUSR1, SIGALRM}) {
    folder_.write("out/a.gif", "earlier");
    Process child(render_command({"--duration", "2400", "-o", "out/a.gif"}), folder_.path());
    ASSERT_TRUE(eventually([&] { return folder_.list("out").size() == 2; })) << "the unfinished file";
    child.send(signal);
    EXPECT_EQ(child.wait().status, 128 + signal);
    EXPECT_EQ(folder_.list("out"), Words{"a.gif"});
  }
}

TEST_F(Export, ManyThreadsFitUnderAMemoryLimit) {
#ifdef WOBBLE_SANITIZED
  GTEST_SKIP() << "the sanitizer reserves terabytes";
#endif
  const Finished done = render_in_shell("ulimit -v 1000000; exec \"$@\"", {"--threads", "256", "-o", "frames/"});
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(folder_.list("frames").size(), 10);
}

TEST_F(Export, ALackOfMemoryInLibavIsCalledSo) {
#ifdef WOBBLE_SANITIZED
  GTEST_SKIP() << "the sanitizer reserves terabytes";
#endif
  for (const std::string clip : {"a.mp4", "a.webm", "a.mkv"}) {
    const Finished done = render_in_shell("ulimit -v 500000; exec \"$@\"",
                                          {"--size", "3840x2160", "--frames", "0", "--threads", "1", "-o", clip});
    EXPECT_EQ(done.status, 3);
    EXPECT_TRUE(contains(done.err, "cannot write '" + clip + "': out of memory"));
    EXPECT_EQ(folder_.list(), Words{"scene.yaml"});
  }
  const Finished unloaded = render_in_shell("ulimit -v 100000; exec \"$@\"", {"--threads", "1", "-o", "a.mp4"});
  EXPECT_TRUE(contains(unloaded.err, "allow more memory"));
}

TEST_F(Export, AClipThatDoesNotFitInMemoryIsNotCalledDamaged) {
#ifdef WOBBLE_SANITIZED
  GTEST_SKIP() << "the sanitizer reserves terabytes";
#endif
  ASSERT_EQ(render({"--size", "8000x4500", "--frames", "0", "--preset", "ultrafast", "-o", "a.webp"}).status, 0);
  const Finished done = run(
      {"sh", "-c", "ulimit -v 450000; exec \"$0\" diff a.webp a.webp --threads 1", wobble_program()}, folder_.path());
  EXPECT_TRUE(contains(done.err, "'a.webp' is too large for the memory"));
}

TEST_F(Export, TheTransferFlagReachesTheClip) {
  ASSERT_EQ(render({"-o", "a.mp4", "--transfer", "sRGB"}).status, 0);
  EXPECT_TRUE(contains(run({"ffprobe", "-show_streams", "a.mp4"}, folder_.path()).out, "color_transfer=iec61966-2-1"));
  EXPECT_TRUE(contains(render({"-o", "a.mp4", "--transfer", "linear"}).err, "--transfer must be bt709 or srgb"));
}

TEST_F(Export, AHugeJsonListIsReadUnderAMemoryLimit) {
#ifdef WOBBLE_SANITIZED
  GTEST_SKIP() << "the sanitizer reserves terabytes";
#endif
  std::string list = "[";
  for (int i = 0; i < 1'000'000; ++i) list += "1,";
  folder_.write("list.json", list + "1]");
  const Finished done =
      render_in_shell("ulimit -v 250000; exec \"$@\"", {"list.json", "-o", "{scene}.gif", "--threads", "1"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(done.err.starts_with("list.json:1:1: error:")) << done.err;
}

TEST_F(Export, AWrongAssetIsNamedUnderAMemoryLimit) {
#ifdef WOBBLE_SANITIZED
  GTEST_SKIP() << "the sanitizer reserves terabytes";
#endif
  std::filesystem::resize_file(folder_.write("fits_once", ""), 120 << 20);
  std::filesystem::resize_file(folder_.write("too_much", ""), 600 << 20);
  std::filesystem::resize_file(folder_.write("past_limit", ""), std::uintmax_t{3} << 30);
  folder_.write("pointer", "version https://git-lfs.github.com/spec/v1\n");
  for (const std::string use :
       {"background={image: @}", "ball1.position={track: @}", "objects=[{type: text, text: a, font: @}]"}) {
    for (const auto& [file, cause] :
         {std::pair("fits_once", "fits_once"), std::pair("too_much", "'too_much' is too large for the memory"),
          std::pair("past_limit", "'past_limit' is larger than the limit"), std::pair("pointer", "git lfs pull")}) {
      const Finished done = render_in_shell("ulimit -v 250000; exec \"$@\"",
                                            {"--set", replaced(use, "@", file), "-o", "a.gif", "--threads", "1"});
      EXPECT_EQ(done.status, 2) << use;
      EXPECT_TRUE(contains(done.err.substr(done.err.find("error:") + 1), cause)) << use;
    }
  }
}

TEST_F(Export, AnExceptionOnAnotherThreadLeavesNoTemporaryFile) {
  const auto fail = [&] {
    clean_up_on_signals();
    const AtomicFile file(folder_ / "out/a.gif");
    std::thread([] { throw std::runtime_error("no more threads"); }).join();
  };
  EXPECT_EXIT(fail(), ::testing::ExitedWithCode(3), "no more threads");
  EXPECT_EQ(folder_.list("out"), Words{});
}

TEST_F(Export, AClosedPipeIsAFailedWrite) {
  for (const char* format : {"y4m", "rgba", "png"}) {
    const Finished done = render_in_shell("\"$@\" | head -c 10; exit ${PIPESTATUS[0]}",
                                          {"--duration", "600", "-o", "-", "--format", format});
    EXPECT_EQ(done.status, 3) << format;
    EXPECT_TRUE(contains(done.err, "standard output: broken pipe"));
  }
}

TEST_F(Export, StandardOutputCarriesTheFramesAndNothingElse) {
  ASSERT_EQ(render({"--frames", "3,4", "-o", "frames/"}).status, 0);
  EXPECT_TRUE(render({"--frames", "3,4", "-o", "-", "--format", "png"}).out ==
              read_file(folder_ / "frames/0003.png") + read_file(folder_ / "frames/0004.png"));
  const Image image = read_image(folder_ / "frames/0003.png");
  EXPECT_TRUE(render({"--frames", "3", "-o", "-", "--format", "rgba"}).out ==
              std::string_view(reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes()));
}

TEST_F(Export, Mp4GoesDownANamedPipe) {
  const Finished done = render_in_shell("mkfifo pipe.mp4; cat pipe.mp4 > a.mp4 & \"$@\" && wait", {"-o", "pipe.mp4"});
  ASSERT_EQ(done.status, 0) << done.err;
  ClipReader reader(folder_ / "a.mp4");
  int frames = 0;
  for (Image image; reader.read(image);) ++frames;
  EXPECT_EQ(frames, 10);
}

TEST_F(Export, NamesStandForThemselves) {
  const Words names{"100%d.webp", "file:a.mkv", "pipe:1.mp4", "take #2 é.gif"};
  Words flags;
  for (const std::string& name : names) flags.insert(flags.end(), {"-o", name});
  ASSERT_EQ(render(flags).status, 0);
  for (const std::string& name : names) EXPECT_GT(file_size(folder_ / name), 200) << name;
  EXPECT_EQ(folder_.list().size(), names.size() + 1);
}

TEST_F(Export, TheMatteShowsInOpaqueFormats) {
  ASSERT_EQ(render({"--matte", "#3060c0", "-o", "a.flc", "-o", "a.mkv"}).status, 0);
  Image image;
  ClipReader(folder_ / "a.flc").read(image);
  EXPECT_EQ(image.at(0, 0), (Pixel{0x30, 0x60, 0xc0, 255}));
  ClipReader(folder_ / "a.mkv").read(image);
  EXPECT_EQ(image.at(0, 0).a, 0);
}

TEST_F(Export, WithoutTheModuleVideoFailsAtOnceAndTheRestWorks) {
  const fs::path copy = folder_ / "bin/wobble";
  create_directories(copy.parent_path());
  copy_file(wobble_program(), copy);
  const Finished done = run({copy.string(), "render", "scene.yaml", "-o", "out/a.mp4"}, folder_.path());
  EXPECT_EQ(done.status, 3);
  EXPECT_TRUE(contains(done.err, "out/a.mp4': the video module"));
  EXPECT_EQ(folder_.list("out"), Words{});
  EXPECT_EQ(
      run({copy.string(), "render", "scene.yaml", "-o", "a.gif", "-o", "a.flc", "-o", "a/"}, folder_.path()).status, 0);
}

TEST_F(Export, SoundStartsOnItsBeatAlsoInAPartOfTheClip) {
  // A Sun audio file of 16-bit samples at 48000 Hz in one channel: a single click.
  folder_.write("click.au", std::string(".snd\0\0\0\x18\0\0\0\2\0\0\0\3\0\0\xbb\x80\0\0\0\1\x41\x41", 26));
  folder_.write("scene.yaml", std::string(exported_scene) + "bpm: 240\naudio: {file: click.au, start: 1b}\n");
  ASSERT_EQ(render({"--frames", "5-9", "-o", "a.mkv"}).status, 0);
  std::string expected(2 * 9600, '\0');
  expected.replace(2 * 2400, 2, "AA");
  EXPECT_TRUE(run({"ffmpeg", "-v", "error", "-i", "a.mkv", "-f", "s16le", "-"}, folder_.path()).out == expected);
}

TEST_F(Export, CheckOpensTheSound) {
  folder_.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\npart.ts\n#EXT-X-ENDLIST\n");
  folder_.write("scene.yaml", "audio: {file: list.m3u8}\n");
  const Finished done = run_wobble(folder_, {"check", "scene.yaml"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "playlist"));
}

}  // namespace
}  // namespace wobble::testing

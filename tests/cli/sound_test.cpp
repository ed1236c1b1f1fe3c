// The mix, through the whole program.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "base/files.hpp"
#include "cli/helpers.hpp"

namespace wobble::testing {
namespace {

class Mix : public ::testing::Test {
 protected:
  /// A ball that hits the right wall at 0.2004 s, between two ticks, the left one 0.4 s later, and so on.
  void write_scene(const std::string& action, const std::string& more = "") const {
    folder_.write("s.yaml",
                  "size: [320, 180]\nduration: 1.2\nworld: {gravity: [0, 0], bounds: [[40, 0], [280, 180]]}\n"
                  "objects: [{type: ball, name: b, position: [159.8, 90], velocity: [500, 0], bounce: 1}]\n"
                  "rules: [{when: {hit: b}, do: {" +
                      action + "}}]\n" + more);
  }

  /// Five samples at half of full scale.
  void write_click() const {
    const std::array<std::uint32_t, 11> header{0x46464952, 46,    0x45564157, 0x20746d66, 16, 0x10001,
                                               48000,      96000, 0x100002,   0x61746164, 10};
    std::string bytes(sizeof header, '\0');
    std::memcpy(bytes.data(), header.data(), sizeof header);
    for (int i = 0; i < 5; ++i) bytes += std::string("\0\x40", 2);
    folder_.write("click.wav", bytes);
  }

  void wobble(const Words& words) const {
    const Finished done = run_wobble(folder_, words);
    EXPECT_EQ(done.status, 0) << done.err;
  }

  std::vector<std::int16_t> mix(Words flags = {}) const {
    flags.insert(flags.begin(), {"render", "s.yaml", "-o", "mix.wav"});
    wobble(flags);
    const std::string bytes = read_file(folder_ / "mix.wav").substr(44);
    std::vector<std::int16_t> samples(bytes.size() / 2);
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  static std::vector<int> onsets(const std::vector<std::int16_t>& samples) {
    std::vector<int> found;
    for (int i = 0; i < std::ssize(samples); i += 2) {
      if (samples[i] != 0 && (i == 0 || samples[i - 2] == 0)) found.push_back(i / 2);
    }
    return found;
  }

  ScratchFolder folder_;
};

TEST_F(Mix, ASoundStartsAtItsEventsSampleOnItsSide) {
  write_click();
  write_scene("sound: click.wav");
  const std::vector<std::int16_t> samples = mix();
  EXPECT_EQ(samples.size(), 2 * 57'600);
  EXPECT_EQ(onsets(samples), (std::vector{9619, 28'819, 48'019}));
  // At 500 px/s, and 0.75 of the way from the middle to the edge.
  EXPECT_NEAR(samples[2 * 9619], 16384 * std::sqrt(0.5) * std::sqrt(1 - 0.6), 1);
  EXPECT_NEAR(samples[2 * 9619 + 1], 16384 * std::sqrt(0.5) * std::sqrt(1 + 0.6), 1);
}

TEST_F(Mix, KeepsStepWithSlowMotionAndAFreezeInsideATick) {
  write_click();
  write_scene("sound: click.wav");
  EXPECT_EQ(onsets(mix({"--set", "time_scale=0.5"})), std::vector{19'238});
  const std::string freeze = "time_scale={keys: [{time: 0.2008, value: 1}, {time: 0.2008, value: 0}]}";
  EXPECT_EQ(onsets(mix({"--set", freeze})), std::vector{9619});
}

TEST_F(Mix, TracksAreAddedAtTheirVolumes) {
  write_click();
  write_scene("shake: 1",
              "audio: [{file: click.wav, volume: 0.5}, {file: click.wav, start: 0.5}, {file: click.wav, start: 0.5, "
              "volume: 0.25}]");
  const std::vector<std::int16_t> samples = mix();
  EXPECT_EQ(samples[0], 8192);
  EXPECT_EQ(samples[48'001], 20'480);
}

TEST_F(Mix, IsTheSameAtAnyRateWithBlurAndInParts) {
  write_scene("sound: bell, notes: [C4, [E4, G4], rest], volume: 4");
  const std::vector<std::int16_t> whole = mix();
  EXPECT_TRUE(mix({"--fps", "1000", "--threads", "1"}) == whole);
  EXPECT_TRUE(mix({"--set", "motion_blur=true", "--scale", "0.1", "-o", "a.gif"}) == whole);
  EXPECT_TRUE(std::ranges::equal(mix({"--frames", "20-29"}), std::span(whole).subspan(2 * 32'000, 2 * 16'000)));
}

TEST_F(Mix, ShardsMakeTheSameClipAsAWholeRender) {
  write_scene("sound: pluck, notes: [C4, G4], volume: 3", "fps: 29.97");
  for (const char* shard : {"3/3", "1/3", "2/3"})
    wobble({"render", "s.yaml", "--scale", "0.2", "-o", "frames/", "--shard", shard});
  wobble({"encode", "frames", "-o", "joined.mp4", "-o", "joined.wav"});
  wobble({"render", "s.yaml", "--scale", "0.2", "-o", "whole.mp4", "-o", "whole.wav"});
  EXPECT_TRUE(read_file(folder_ / "joined.wav") == read_file(folder_ / "whole.wav"));
  EXPECT_TRUE(read_file(folder_ / "joined.mp4") == read_file(folder_ / "whole.mp4"));
}

TEST_F(Mix, CheckNamesAFileThatIsNoSound) {
  folder_.write("bad.wav", "not a sound");
  write_scene("sound: bad.wav");
  const Finished done = run_wobble(folder_, {"check", "s.yaml"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "s.yaml:5:38: error:"));
}

}  // namespace
}  // namespace wobble::testing

#include "golden/frame_holds.hpp"

#include <gtest/gtest.h>

namespace wobble {
namespace {

ClipTiming delays_in(double unit, std::vector<double> delays) {
  for (double& delay : delays) delay *= unit;
  return {delays, unit};
}
ClipTiming webp_of(const std::vector<double>& milliseconds) { return delays_in(0.001, milliseconds); }
ClipTiming gif_of(const std::vector<double>& centiseconds) { return delays_in(0.01, centiseconds); }

Holds against_files(const ClipTiming& clip, std::size_t files, double fps = 0) {
  return match_holds({ClipTiming{std::vector(files, fps > 0 ? 1 / fps : 0)}, clip})[1];
}

TEST(FrameHolds, FollowFromTheDelaysWhateverTheOtherSideHas) {
  const ClipTiming clip = webp_of({33, 34, 33, 1900});
  for (const std::size_t files : {60, 59, 61, 4})
    EXPECT_EQ(against_files(clip, files, 30), (Holds{1, 1, 1, 57})) << files;
  for (const std::size_t files : {60, 59, 61}) EXPECT_EQ(against_files(clip, files), (Holds{1, 1, 1, 57})) << files;
  // Encoded at another rate than the frames record.
  EXPECT_EQ(against_files(clip, 60, 24), (Holds{1, 1, 1, 57}));
}

TEST(FrameHolds, NeedNoSingleFrame) {
  EXPECT_EQ(against_files(webp_of({200, 400}), 18), (Holds{6, 12}));
  EXPECT_EQ(against_files(webp_of({0}), 7), Holds{7});
}

TEST(FrameHolds, AllowForAWriterThatCutsEachDelayShort) {
  // 33 ms become 3 cs, and thirty of them 99 cs.
  EXPECT_EQ(against_files(gif_of({3, 3, 99}), 32, 30), (Holds{1, 1, 30}));
}

TEST(FrameHolds, LeaveAsManyPicturesOneToOne) {
  EXPECT_EQ(against_files(gif_of({3, 4, 3}), 3, 45), Holds{});
  EXPECT_EQ(against_files(gif_of({10, 10, 200}), 3), Holds{});
  EXPECT_EQ(match_holds({gif_of({10, 30}), webp_of({50, 150})}), (std::array<Holds, 2>{}));
}

TEST(FrameHolds, TellTwoMergedClipsApartByTheirHolds) {
  EXPECT_EQ(match_holds({webp_of({40, 120}), gif_of({4, 20})}), (std::array{Holds{1, 3}, Holds{1, 5}}));
  EXPECT_EQ(match_holds({webp_of({40, 120}), gif_of({4, 4, 4, 4})}), (std::array{Holds{1, 3}, Holds{1, 1, 1, 1}}));
}

TEST(FrameHolds, NeverMakeMoreFramesThanAClipMayHave) { EXPECT_EQ(against_files(webp_of({1, 16e6}), 5), Holds{}); }

}  // namespace
}  // namespace wobble

#include "base/files.hpp"
#include "cli/helpers.hpp"

namespace wobble {
namespace {

using namespace testing;

TEST(Cache, ChangesNoTracePictureOrSound) {
  const ScratchFolder folder;
  folder.write("s.yaml", R"({size: [400, 300], duration: 12, motion_blur: {samples: 2},
    objects: [{type: rod, name: paddle, from: [60, 200], to: [340, 200], angular_velocity: 120},
              {type: ball, name: b, count: 500, radius: 4, area: [[0, 0], [400, 150]]}],
    rules: [{when: {hit: paddle}, cooldown: 0.1, do: {sound: pop}}]})");
  const auto results = [&](const Words& flags) {
    const auto run_with_flags = [&](Words words) {
      words.insert(words.end(), flags.begin(), flags.end());
      const Finished done = run_wobble(folder, words);
      EXPECT_EQ(done.err, "");
      return done.out;
    };
    run_with_flags({"render", "s.yaml", "--shard", "90/90", "-o", "frames/"});
    return run_with_flags({"trace", "s.yaml", "--frames", "100,last"}) + read_file(folder / "frames/0358.png");
  };
  const std::string plain = results({});
  EXPECT_TRUE(results({"--cache", "c"}) == plain);
  EXPECT_FALSE(folder.list("c").empty());
  EXPECT_TRUE(results({"--cache", "c", "--simd", "off", "--threads", "1"}) == plain);
}

TEST(Cache, MustBeAFolder) {
  const ScratchFolder folder;
  folder.write("s.yaml", "duration: 1");
  const Finished done = run_wobble(folder, {"trace", "s.yaml", "--cache", "s.yaml"});
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(contains(done.err, "--cache takes a folder"));
}

}  // namespace
}  // namespace wobble

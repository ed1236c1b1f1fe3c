// Warnings and --strict, as each command shows them.
#include "cli/helpers.hpp"

namespace wobble {
namespace {

using namespace testing;

TEST(Strict, EveryCommandThatReadsASceneWarnsAlikeAndFailsOnlyWhenAsked) {
  const ScratchFolder folder;
  folder.write("s.yaml", "{size: [8, 8], duration: 1f, objects: [{type: box, gloss: 1}]}");
  const std::string warning = "s.yaml:1:52: warning: 'gloss' has no effect in a 2D scene; remove it\n";
  for (const Words& command :
       {Words{"check", "s.yaml"}, Words{"info", "s.yaml"}, Words{"trace", "s.yaml"},
        Words{"render", "s.yaml", "-o", "out/"}, Words{"test", "s.yaml", "--golden", "golden", "--update"}}) {
    SCOPED_TRACE(command.front());
    const Words before = folder.list();
    Words strict = command;
    strict.emplace_back("--strict");
    const Finished refused = run_wobble(folder, strict);
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(refused.err.starts_with(warning + "wobble: error: --strict")) << refused.err;
    EXPECT_EQ(folder.list(), before);

    const Finished done = run_wobble(folder, command);
    EXPECT_EQ(done.status, 0);
    EXPECT_EQ(done.err, warning);
  }
}

TEST(StaleFrames, AreThoseOfAnotherRenderThatThisOneLeaves) {
  const ScratchFolder folder;
  folder.write("s.yaml", "{size: [8, 8], duration: 6f}");
  const auto render = [&](Words flags) {
    flags.insert(flags.begin(), {"render", "s.yaml", "-o", "f/take2_##.png"});
    return run_wobble(folder, flags);
  };
  for (const char* name : {"f/take2_9.png", "f/take3_09.png", "f/take2_09.png.bak"}) folder.write(name, "mine");
  EXPECT_EQ(render({"--frames", "0-2"}).err, "");
  EXPECT_EQ(render({"--frames", "3-5"}).err, "");
  // The other shard will replace the rest.
  EXPECT_EQ(render({"--seed", "1", "--shard", "1/2"}).err, "");
  EXPECT_TRUE(
      contains(render({"--seed", "1", "--frames", "3-4"}).err, "warning: 'f/take2_05.png' is left from another"));

  const Finished shorter = render({"--duration", "3f"});
  EXPECT_EQ(shorter.status, 0);
  EXPECT_TRUE(contains(shorter.err, "warning: 3 frames from 'f/take2_03.png' to 'f/take2_05.png' are left"));
  EXPECT_EQ(render({"--duration", "3f", "--strict"}).status, 2);
  EXPECT_EQ(folder.list("f").size(), 9U);
}

}  // namespace
}  // namespace wobble

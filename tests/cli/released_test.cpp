// Each folder of tests/released/ holds what a released wobble read and wrote. Its files never change.
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/helpers.hpp"
#include "golden/store.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
using namespace testing;

class Released : public ::testing::TestWithParam<std::string> {
 protected:
  Released() { fs::copy(project_folder() / "tests/released" / GetParam(), folder.path(), fs::copy_options::recursive); }

  ::testing::AssertionResult succeeds(const Words& arguments) const {
    const Finished done = run_wobble(folder, arguments);
    return ::testing::AssertionResult(done.status == 0) << done.out << done.err;
  }

  ScratchFolder folder;
};

TEST_P(Released, ScenesWithoutContactsKeepTheirPixels) {
  EXPECT_TRUE(succeeds({"test", "scenes", "--golden", "golden"}));
  EXPECT_TRUE(succeeds({"render", "scenes/keys.yaml", "--frames", "0-2", "--scale", "0.5", "-o", "now/"}));
  EXPECT_TRUE(succeeds({"diff", "frames", "now"}));
}

// A later engine may resolve contacts otherwise, which is a difference and never an error.
TEST_P(Released, ScenesWithContactsRunAndTheirGoldensCanBeUpdated) {
  const Finished done = run_wobble(folder, {"test", "contacts", "--golden", "golden"});
  EXPECT_LE(done.status, 1) << done.err;
  EXPECT_FALSE(contains(done.out, "no golden for") || contains(done.out, "no manifest"));
  EXPECT_TRUE(succeeds({"test", "contacts", "--golden", "golden", "--update"}));
  EXPECT_TRUE(succeeds({"test", "contacts", "--golden", "golden"}));
}

TEST_P(Released, ManifestsAreWrittenBackByteForByteAndMatchTheirPictures) {
  for (const std::string& name : folder.list("golden")) {
    const GoldenStore store(folder / "golden" / name);
    const Manifest manifest = store.read_manifest().value_or(Manifest{});
    EXPECT_EQ(manifest.to_string(), read_file(store.folder() / "manifest.json"));
    for (const auto& [frame, entry] : manifest.frames) {
      EXPECT_EQ(pixel_hash(store.read_frame(frame).value_or(Image())), entry.pixels) << name << " " << frame;
    }
  }
}

TEST_P(Released, FramesAreEncodedAtTheRateThatTheyRecord) {
  EXPECT_TRUE(succeeds({"encode", "frames", "-o", "clip.apng", "-o", "clip.y4m"}));
  EXPECT_TRUE(contains(split(read_file(folder / "clip.y4m"), "\n").front(), "W80 H45 F10:1"));
  EXPECT_TRUE(succeeds({"diff", "clip.apng", "frames"}));
  EXPECT_TRUE(succeeds({"diff", "clip.webp", "frames"}));
}

INSTANTIATE_TEST_SUITE_P(Versions, Released, ::testing::Values("0.1.0"));

}  // namespace
}  // namespace wobble

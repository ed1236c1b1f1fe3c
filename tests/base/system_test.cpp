#include <atomic>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "support/checks.hpp"
#include "support/fsync_spy.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
using testing::contains;
using testing::error_of;
using Names = std::vector<std::string>;

TEST(AtomicFile, ReplacesOnlyOnCommit) {
  const testing::ScratchFolder folder;
  const fs::path path = folder.write("a/b.txt", "earlier");
  AtomicFile(path).write("abandoned");
  EXPECT_EQ(read_file(path), "earlier");
  EXPECT_EQ(folder.list("a"), Names{"b.txt"});
  write_file(path, "later");
  EXPECT_EQ(read_file(path), "later");
  EXPECT_EQ(folder.list("a"), Names{"b.txt"});
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const testing::ScratchFolder folder;
  fs::permissions(folder.write("real", "earlier"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "later");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "real"), "later");
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(AtomicFile, IsFlushedBeforeTheRenameAndItsFolderAfter) {
  const testing::ScratchFolder folder;
  const testing::FsyncSpy spy;
  write_file(folder / "quick", "bytes", Durability::cached);
  write_file("/dev/null", "bytes");
  EXPECT_TRUE(spy.flushed.empty());
  write_file(folder / "safe", "bytes");
  ASSERT_EQ(spy.flushed.size(), 2);
  EXPECT_EQ(spy.flushed[0].extension(), ".part");
  EXPECT_TRUE(fs::equivalent(spy.flushed[1], folder.path()));
}

TEST(AtomicFile, KeepsTheEarlierFileIfTheDiskFails) {
  const testing::ScratchFolder folder;
  const fs::path path = folder.write("a", "earlier");
  testing::FsyncSpy spy;
  spy.failure = EIO;
  EXPECT_TRUE(contains(error_of<OutputError>([&] { write_file(path, "later"); }), "a': input/output error"));
  EXPECT_EQ(read_file(path), "earlier");
  EXPECT_EQ(folder.list(), Names{"a"});
  spy.failure = EINVAL;  // the file system cannot flush
  write_file(path, "later");
  EXPECT_EQ(read_file(path), "later");
}

TEST(Files, FailuresNameTheFileAndTheReason) {
  const testing::ScratchFolder folder;
  folder.write("plain", std::string(3 << 20, 'x'));
  EXPECT_TRUE(
      contains(error_of<OutputError>([&] { write_file(folder / "plain/a", ""); }), "plain/a': not a directory"));
  EXPECT_TRUE(contains(error_of<OutputError>([&] { write_file(folder.path(), ""); }), "is a directory"));
  EXPECT_TRUE(contains(error_of([&] { read_file(folder / "absent"); }), "absent': no such file"));
  EXPECT_TRUE(contains(error_of([&] { read_file(folder / "plain", 2 << 20); }), "limit of 2 MB"));
}

TEST(Parallel, ChunksCoverEveryItemOnce) {
  with_threads(3, [] {
    std::vector<std::atomic<int>> visits(1001);
    parallel_chunks(visits.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) ++visits[i];
    });
    for (const auto& count : visits) ASSERT_EQ(count, 1);
  });
}

TEST(Parallel, PipelineKeepsOrderAndPassesFailuresOn) {
  with_threads(4, [] {
    std::vector<int> slots(3);
    int made = 0;
    int taken = 0;
    const auto produce = [&](std::size_t slot) {
      slots[slot] = made++;
      return made < 5000;
    };
    const auto consume = [&](std::size_t slot) {
      ASSERT_EQ(slots[slot], 2 * taken);
      if (++taken == 2000) throw OutputError("full");
    };
    const auto transform = [&](std::size_t slot) { slots[slot] *= 2; };
    EXPECT_EQ(error_of<OutputError>([&] { run_pipeline(slots.size(), produce, transform, consume); }), "full");
    EXPECT_EQ(taken, 2000);
  });
}

}  // namespace
}  // namespace wobble

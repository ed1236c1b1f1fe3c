// What the simulation's state is kept in, saved with and worked on by.
#include <atomic>

#include "base/archive.hpp"
#include "base/ids.hpp"
#include "base/team.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

enum class ItemId : std::uint32_t {};

TEST(Pool, UsesIdsAgainAndNeverGivesZero) {
  Pool<ItemId, int> pool;
  const ItemId first = pool.add(10);
  const ItemId second = pool.add(20);
  EXPECT_NE(first, ItemId{});
  pool.remove(first);
  EXPECT_EQ(pool.size(), 1);
  EXPECT_EQ(pool.add(30), first);
  EXPECT_EQ(pool[first] + pool[second], 50);
}

struct Padded {
  char letter = 0;
  double number = 0;

  friend bool operator==(const Padded&, const Padded&) = default;
};

struct Nested {
  std::vector<Padded> list;
  std::optional<Vec2> maybe;
  std::variant<int, Padded> either;
  std::map<int, std::array<bool, 2>> table;

  friend bool operator==(const Nested&, const Nested&) = default;
};

TEST(Archive, WritesNumbersWithoutPaddingAndReadsThemBack) {
  const Nested value{{{'a', 1}, {'b', 2}}, Vec2{3, 4}, Padded{'c', 5}, {{6, {true, false}}}};
  ArchiveWriter writer;
  writer.write(value);
  EXPECT_EQ(writer.bytes.size(), (8 + 2 * 9) + (1 + 16) + (1 + 9) + (8 + 4 + 2));
  Nested copy;
  ArchiveReader(writer.bytes).read(copy);
  EXPECT_TRUE(copy == value);
  for (std::size_t size = 0; size < writer.bytes.size(); ++size)
    EXPECT_THROW(ArchiveReader(std::string_view(writer.bytes).substr(0, size)).read(copy), InputError);
}

TEST(Team, VisitsEachItemOnceInEachLoopAndFinishesOneLoopBeforeTheNext) {
  for (const int threads : {1, 2, 5}) {
    std::vector<int> visits(1000);
    std::atomic<int> out_of_turn = 0;
    with_threads(threads, [&] {
      Team::run(8, [&](Team& team) {
        for (int loop = 0; loop < 300; ++loop) {
          team.for_each(visits.size(), 1 + loop % 70, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) out_of_turn += visits[i]++ == loop ? 0 : 1;
          });
        }
      });
    });
    EXPECT_EQ(out_of_turn, 0);
    EXPECT_EQ(visits, std::vector<int>(1000, 300));
  }
}

TEST(Team, PassesOnAnException) {
  const auto fail_late = [](std::size_t /*begin*/, std::size_t end) {
    if (end == 100) throw InputError("late");
  };
  const auto work = [&] { Team::run(2, [&](Team& team) { team.for_each(100, 1, fail_late); }); };
  with_threads(2, [&] { EXPECT_EQ(testing::error_of(work), "late"); });
}

}  // namespace
}  // namespace wobble

#include "base/files.hpp"
#include "support/scenes.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;

std::vector<Tick> ticks_in(CheckpointStore& store, std::uint64_t motion) {
  std::vector<Tick> ticks;
  for (const CheckpointId& id : store.find(motion)) ticks.push_back(id.tick);
  return ticks;
}

std::unique_ptr<CheckpointStore> store_in(const ScratchFolder& folder,
                                          CheckpointStore::Policy policy = CheckpointStore::for_folder) {
  return CheckpointStore::in_folder(folder.path(), [](const std::string& reason) { ADD_FAILURE() << reason; }, policy);
}

TEST(CheckpointStore, MakesRoomFromOtherMotionsFirstAndThenThinsEvenly) {
  const ScratchFolder folder;
  folder.write("notes.checkpoint", std::string(9000, 'n'));
  const CheckpointStore::Policy room_for_four{4500, 1};
  for (const auto& store : {CheckpointStore::in_memory(room_for_four), store_in(folder, room_for_four)}) {
    const auto put = [&](std::uint64_t motion, Tick tick) { store->put({motion, tick}, std::string(1000, 'x')); };
    put(1, 100);
    for (const Tick tick : {100, 200, 300}) put(2, tick);
    EXPECT_EQ(ticks_in(*store, 1).size(), 1);
    put(2, 400);
    EXPECT_TRUE(ticks_in(*store, 1).empty());
    for (const Tick tick : {500, 600, 700, 800}) put(2, tick);
    EXPECT_EQ(ticks_in(*store, 2), (std::vector<Tick>{200, 400, 600, 800}));
    store->put({2, 900}, std::string(5000, 'x'));
    EXPECT_EQ(ticks_in(*store, 2).size(), 4);
  }
  EXPECT_EQ(read_file(folder / "notes.checkpoint").size(), 9000);
}

TEST(CheckpointStore, DropsWhatIsDamagedCutShortOrRenamed) {
  const ScratchFolder folder;
  const auto store = store_in(folder);
  const CheckpointId id{7, 600};
  store->put(id, "some state");
  EXPECT_EQ(store->get(id), "some state");
  const std::string name = folder.list().front();
  const std::string whole = read_file(folder / name);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      folder.write(name, damaged);
      EXPECT_FALSE(store->get(id));
      EXPECT_TRUE(folder.list().empty());
    }
  }
  folder.write("0000000000000007-1200-state.checkpoint", whole);
  EXPECT_EQ(ticks_in(*store, 7), std::vector<Tick>{1200});
  EXPECT_FALSE(store->get({7, 1200}));
}

TEST(CheckpointStore, SaysOnceThatItCannotWrite) {
  const ScratchFolder folder;
  int failures = 0;
  const auto store =
      CheckpointStore::in_folder(folder.write("file", "") / "cache", [&](const std::string&) { ++failures; });
  for (const Tick tick : {1, 2}) store->put({7, tick}, "state");
  EXPECT_EQ(failures, 1);
  EXPECT_TRUE(store->find(7).empty());
}

constexpr const char* chiming =
    "{objects: [{type: ball, name: b, count: 20, bounce: 1, spray: 300}], rules: [{when: {hit: b}, do: {sound: pop}}]}";

/// It holds one checkpoint, of the state at 2 s, and gets no more.
class OneCheckpoint : public ::testing::Test {
 protected:
  OneCheckpoint() {
    const auto eager = store_in(folder, {CheckpointStore::for_folder.most_bytes, 0});
    Stepper stepper(scene, Stepper::Events::discard, Stepper::Cues::discard, eager.get());
    stepper.run_to(2);
    const std::string any = folder.list().front();
    const std::uint64_t motion = std::stoull(any.substr(0, 16), nullptr, 16);
    for (const std::string& name : folder.list()) std::filesystem::remove(folder / name);
    id = {motion, 2 * ticks_per_second, true};
    store->put(id, stepper.save());
  }

  const Scene scene = scene_from(chiming);
  const ScratchFolder folder;
  const std::unique_ptr<CheckpointStore> store = store_in(folder, {CheckpointStore::for_folder.most_bytes, 1e9});
  CheckpointId id;
};

TEST_F(OneCheckpoint, ARunThatSkipsToItStillTellsOfEveryEventAndSound) {
  const auto told = [&](CheckpointStore* checkpoints) {
    Stepper stepper(scene, Stepper::Events::keep, Stepper::Cues::keep, checkpoints);
    ArchiveWriter all;
    for (const Rational time : {Rational(1001, 2000), Rational(3)}) {
      all.write(stepper.at(time).hash());
      all.write(stepper.take_events());
      all.write(stepper.take_cues());
    }
    return all.bytes;
  };
  EXPECT_GT(told(nullptr).size(), 5000);
  EXPECT_TRUE(told(store.get()) == told(nullptr));
}

TEST_F(OneCheckpoint, IsWhatTheRunGoesOnFrom) {
  const auto hash_at = [&](Rational time) {
    return Stepper(scene, Stepper::Events::discard, Stepper::Cues::discard, store.get()).at(time).hash();
  };
  // Another motion's state under this one's name shows whether it is used.
  const Scene other = scene_from(chiming, {"seed=1"});
  Stepper impostor(other);
  impostor.run_to(2);
  store->put(id, impostor.save());
  EXPECT_EQ(hash_at(2), impostor.at(2).hash());
  EXPECT_EQ(hash_at(1), Stepper(scene).at(1).hash());

  store->put(id, "no state at all");
  EXPECT_EQ(hash_at(2), Stepper(scene).at(2).hash());
}

}  // namespace
}  // namespace wobble

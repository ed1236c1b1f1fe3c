#include "sim/collision/broad_phase.hpp"

#include <map>

#include "base/random.hpp"
#include "support/checks.hpp"

namespace wobble::physics {
namespace {

Aabb any_box(Random& random) {
  const Vec3 centre{random.between(0, 300), random.between(0, 300), random.between(0, 30)};
  return Aabb{centre, centre}.grown(random.below(50) == 0 ? 90 : 4);
}

TEST(Bvh, FindsWhatBruteForceFindsAlsoAfterAChange) {
  Random random(3);
  for (const std::size_t count : {0, 1, 8, 9, 700}) {
    std::vector<FloatAabb> boxes(count);
    for (FloatAabb& box : boxes) box = FloatAabb::around(any_box(random));
    Bvh tree;
    tree.build(boxes);
    if (count > 0) tree.set(count / 2, boxes[count / 2] = FloatAabb::around(any_box(random)));
    for (int round = 0; round < 40; ++round) {
      const FloatAabb wanted = FloatAabb::around(any_box(random));
      std::vector<std::uint32_t> expected;
      for (std::uint32_t item = 0; item < count; ++item) {
        if (boxes[item].exact().meets(wanted.exact())) expected.push_back(item);
      }
      std::vector<std::uint32_t> found;
      tree.find(wanted, found);
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(Bvh, FindsTheNearestItemAndVisitsFewOthers) {
  Random random(4);
  std::vector<Vec3> places(700);
  std::vector<FloatAabb> boxes;
  for (Vec3& place : places) {
    place = any_box(random).centre();
    boxes.push_back(FloatAabb::around(Aabb{place, place}.grown(1)));
  }
  const std::vector<std::uint32_t> order = Bvh::spatial_order(boxes);
  std::vector<FloatAabb> sorted(boxes.size());
  std::ranges::transform(order, sorted.begin(), [&](std::uint32_t item) { return boxes[item]; });
  Bvh tree;
  tree.build(sorted, 1000);
  for (int round = 0; round < 40; ++round) {
    const Vec3 point = any_box(random).centre();
    double least = Aabb::endless;
    int visits = 0;
    tree.find_nearest(point, [&](std::uint32_t item) {
      ++visits;
      return least = std::min(least, length(places[order[item]] - point));
    });
    EXPECT_EQ(least, length(std::ranges::min(places, {}, [&](Vec3 place) { return length(place - point); }) - point));
    EXPECT_LT(visits, 35);
  }
}

TEST(BroadPhase, FindsWhatBruteForceFindsThroughInsertionsMovesAndRemovals) {
  Random random(5);
  BroadPhase broad_phase;
  std::map<Proxy, std::pair<ProxyId, Aabb>> known;
  for (int step = 0; step < 4000; ++step) {
    const Proxy proxy{random.below(2) == 0 ? Proxy::Kind::collider : Proxy::Kind::sensor,
                      static_cast<std::uint32_t>(random.below(200))};
    const Aabb box = any_box(random);
    if (const auto entry = known.find(proxy); entry == known.end()) {
      known[proxy] = {broad_phase.insert(box, proxy), box};
    } else if (random.below(4) == 0) {
      broad_phase.remove(entry->second.first);
      known.erase(entry);
    } else {
      broad_phase.move(entry->second.first, entry->second.second = box);
    }
    if (step % 7 == 0) broad_phase.rebuild_if_worn();

    const Aabb wanted = any_box(random).grown(20);
    std::vector<Proxy> expected;
    for (const auto& [candidate, entry] : known) {
      if (candidate.kind == proxy.kind && entry.second.meets(wanted)) expected.push_back(candidate);
    }
    ASSERT_EQ(broad_phase.overlap(wanted, proxy.kind), expected) << step;
    ASSERT_EQ(broad_phase.size(), known.size());
  }
}

TEST(BroadPhase, HoldsEndlessBoxes) {
  BroadPhase broad_phase;
  broad_phase.insert(Aabb::everywhere(), {Proxy::Kind::sensor, 7});
  EXPECT_EQ(broad_phase.overlap({{1e20, -1e20}, {1e20, -1e20}}, Proxy::Kind::sensor).size(), 1);
}

}  // namespace
}  // namespace wobble::physics

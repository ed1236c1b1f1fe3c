#include "sim/soft/gel_island.hpp"

#include <algorithm>

#include "base/union_find.hpp"

namespace wobble::physics {
namespace {

const Body* body_of(const GelContactPair& pair, const Bodies& bodies) {
  const auto* id = std::get_if<BodyId>(&pair.other);
  return id != nullptr ? &bodies[*id] : nullptr;
}

}  // namespace

std::vector<GelIsland> find_awake_islands(std::span<GelBody> gels, const Bodies& bodies) {
  const auto for_each_pair = [&](const auto& visit) {
    for (std::uint32_t gel = 0; gel < gels.size(); ++gel) {
      for (GelContactPair& pair : gels[gel].pairs) {
        if (!pair.points.empty()) visit(gel, pair, body_of(pair, bodies));
      }
    }
  };

  UnionFind groups(gels.size());
  std::vector<std::pair<IslandId, std::uint32_t>> guests;
  for_each_pair([&](std::uint32_t gel, const GelContactPair& pair, const Body* body) {
    if (const auto* other = std::get_if<GelId>(&pair.other)) groups.join(gel, index_of(*other));
    if (body != nullptr && body->is_dynamic()) guests.emplace_back(body->island, gel);
  });
  std::ranges::sort(guests);
  for (std::size_t i = 1; i < guests.size(); ++i) {
    if (guests[i].first == guests[i - 1].first) groups.join(guests[i].second, guests[i - 1].second);
  }

  std::vector<std::uint8_t> awake(gels.size());
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel) awake[groups.group(gel)] |= gels[gel].is_awake() ? 1 : 0;
  for_each_pair([&](std::uint32_t gel, const GelContactPair&, const Body* body) {
    if (body != nullptr && body->is_active()) awake[groups.group(gel)] = 1;
  });

  std::vector<GelIsland> islands(gels.size());
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel) {
    if (awake[groups.group(gel)] != 0 && gels[gel].type() != BodyType::disabled)
      islands[groups.group(gel)].gels.push_back(GelId{gel});
  }
  for (std::size_t i = 0; i < guests.size(); ++i) {
    if (i == 0 || guests[i].first != guests[i - 1].first)
      islands[groups.group(guests[i].second)].guests.push_back(guests[i].first);
  }
  for (const bool grounded : {false, true}) {
    for_each_pair([&](std::uint32_t gel, GelContactPair& pair, const Body* body) {
      if (awake[groups.group(gel)] == 0 || grounded != (body != nullptr && !body->is_dynamic())) return;
      const auto* other = std::get_if<GelId>(&pair.other);
      const std::array lattices{&gels[gel].lattice(), &gels[other != nullptr ? index_of(*other) : gel].lattice()};
      islands[groups.group(gel)].links.push_back({&pair, lattices, grounded ? nullptr : body});
    });
  }
  std::erase_if(islands, [](const GelIsland& island) { return island.gels.empty(); });
  return islands;
}

}  // namespace wobble::physics

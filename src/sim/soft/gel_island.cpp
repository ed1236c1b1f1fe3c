#include "sim/soft/gel_island.hpp"

#include <algorithm>
#include <map>

#include "base/union_find.hpp"

namespace wobble::physics {
namespace {

/// A pair that has constraints.
struct PairEdge {
  std::uint32_t gel = 0;
  /// The same one, unless the other end is a gel.
  std::uint32_t other_gel = 0;
  GelContactPair* pair = nullptr;
  const Body* body = nullptr;

  bool grounded() const { return body != nullptr && !body->is_dynamic(); }
};

/// The grounded ones are last.
std::vector<PairEdge> pair_edges_of(std::span<GelBody> gels, const Bodies& bodies) {
  std::array<std::vector<PairEdge>, 2> edges;
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel) {
    for (GelContactPair& pair : gels[gel].pairs) {
      if (pair.points.empty()) continue;
      const auto* other = std::get_if<GelId>(&pair.other);
      const auto* body = std::get_if<BodyId>(&pair.other);
      const PairEdge edge{gel, other != nullptr ? static_cast<std::uint32_t>(*other) : gel, &pair,
                          body != nullptr ? &bodies[*body] : nullptr};
      edges[edge.grounded() ? 1 : 0].push_back(edge);
    }
  }
  edges[0].insert(edges[0].end(), edges[1].begin(), edges[1].end());
  return std::move(edges[0]);
}

}  // namespace

std::vector<GelIsland> find_awake_islands(std::span<GelBody> gels, const Bodies& bodies) {
  const std::vector<PairEdge> edges = pair_edges_of(gels, bodies);
  UnionFind groups(gels.size());
  // Each island of bodies, and a gel that it touches.
  std::map<IslandId, std::uint32_t> guests;
  for (const PairEdge& edge : edges) {
    groups.join(edge.gel, edge.other_gel);
    if (edge.body != nullptr && edge.body->is_dynamic())
      groups.join(edge.gel, guests.try_emplace(edge.body->island, edge.gel).first->second);
  }
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel) {
    for (const Attachment& attachment : gels[gel].attachments) {
      if (const Body& body = bodies[attachment.body()]; body.is_dynamic())
        groups.join(gel, guests.try_emplace(body.island, gel).first->second);
    }
  }

  std::vector<std::uint8_t> awake(gels.size());
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel)
    awake[groups.group(gel)] |= gels[gel].is_awake() || gels[gel].is_pulled(bodies) ? 1 : 0;
  for (const PairEdge& edge : edges)
    awake[groups.group(edge.gel)] |= edge.body != nullptr && edge.body->is_active() ? 1 : 0;

  std::vector<GelIsland> islands(gels.size());
  for (std::uint32_t gel = 0; gel < gels.size(); ++gel) {
    if (awake[groups.group(gel)] != 0 && gels[gel].type() != BodyType::disabled)
      islands[groups.group(gel)].gels.push_back(GelId{gel});
  }
  for (const auto& [guest, gel] : guests) islands[groups.group(gel)].guests.push_back(guest);
  for (const PairEdge& edge : edges) {
    islands[groups.group(edge.gel)].links.push_back(
        {edge.pair,
         {&gels[edge.gel].lattice(), &gels[edge.other_gel].lattice()},
         edge.grounded() ? nullptr : edge.body,
         edge.body != nullptr ? bodies.inverse_inertia(*edge.body) : Mat3{}});
  }
  std::erase_if(islands, [](const GelIsland& island) { return island.gels.empty(); });
  return islands;
}

}  // namespace wobble::physics

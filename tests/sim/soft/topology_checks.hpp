// Measures and checks for the topology of sheets and of solids alike.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "sim/soft/topology.hpp"

namespace wobble {

using Triangles = std::vector<std::array<std::uint32_t, 3>>;
using Edges = std::map<std::pair<std::uint32_t, std::uint32_t>, int>;

/// An edge and its reverse cancel out.
inline void count(Edges& edges, std::uint32_t from, std::uint32_t to, int times = 1) {
  const auto entry = edges.try_emplace(std::minmax(from, to)).first;
  entry->second += from < to ? times : -times;
  if (entry->second == 0) edges.erase(entry);
}

inline Edges boundary_of(const Triangles& triangles) {
  Edges edges;
  for (const auto& triangle : triangles)
    for (int i = 0; i < 3; ++i) count(edges, triangle[i], triangle[(i + 1) % 3]);
  return edges;
}

inline void expect_anchored(const Topology& topology) {
  for (const auto* anchors : {&topology.render_mesh().vertices, &topology.collision_mesh.vertices}) {
    for (const Anchor& anchor : *anchors) {
      ASSERT_GT(topology.filling.fill.at(anchor.cell), 0);
      for (const float share : anchor.at) ASSERT_NEAR(share, 0.5, 1.5);
    }
  }
}

inline double sum_of(const std::vector<float>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

inline std::vector<CellIndex> column(const Topology& topology, int i) {
  std::vector<CellIndex> cells;
  for (CellIndex cell = i; cell < topology.grid.size(); cell += topology.grid.counts[0]) cells.push_back(cell);
  return cells;
}

}  // namespace wobble

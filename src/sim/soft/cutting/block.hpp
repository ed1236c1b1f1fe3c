// A gel of rank 3.
#pragma once

#include "sim/soft/cutting/cracks.hpp"
#include "sim/soft/cutting/shell.hpp"

namespace wobble::cutting {

/// What tearing needs to know of a solid: how it was made, and where it has cracked.
struct Block {
  /// Whether each cell carried load.
  std::vector<bool> occupied;
  /// From each outer point to the nearest place on the shape's surface, in cells. A plain lattice has none.
  std::vector<std::array<float, 3>> to_surface;
  Cracks cracks;
  /// The cells that carry load only because a bridge runs through them. The first tear frees them all.
  std::vector<CellIndex> bridged;
};

TopologyPtr whole_block(const Grid& grid);

struct BlockShape {
  /// Closed.
  Shell solid;
  /// Those that are empty are made from `solid`.
  Shell touched;
  Shell drawn;
  std::vector<Bridge> bridges;
};

TopologyPtr block_within(BlockShape shape, double spacing);

TopologyPtr torn_block(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches);

/// In the bearing cell between these two, inclusive, that is nearest to the place. Its cell is `none` if none bears.
Anchor nearest_anchor(const Topology& topology, Vec3 place, std::array<int, 3> low, std::array<int, 3> high);

}  // namespace wobble::cutting

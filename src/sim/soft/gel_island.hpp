#pragma once

#include "sim/dynamics/bodies.hpp"
#include "sim/soft/gel_body.hpp"

namespace wobble::physics {

/// Gels that touch one another or the same islands of bodies. All take the substeps of whichever needs the most.
struct GelIsland {
  /// A pair with its ends looked up.
  struct Link {
    GelContactPair* pair = nullptr;
    std::array<Lattice*, 2> lattices{};
    /// Null unless the other end is a dynamic body.
    const Body* body = nullptr;
    Mat3 inverse_inertia;
    /// Contacts that close faster than this are hits. It is endless if the two were touching already.
    double slowest_hit = 0;
  };

  std::vector<GelId> gels;
  std::vector<IslandId> guests;
  /// Those with things that cannot give way are last, so that they have the last word.
  std::vector<Link> links;
};

/// The connected components of the gels' pairs and the bodies' islands, apart from those in which everything sleeps. An
/// island's number is that of its first gel.
std::vector<GelIsland> find_awake_islands(std::span<GelBody> gels, const Bodies& bodies);

}  // namespace wobble::physics

// Cuts a figure into the pieces that move by themselves.
#pragma once

#include "kinds/shape/figure.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {

struct Piece {
  /// If it is flat, its contours never cross.
  Figure figure;
  /// Pieces that overlap as written are in different layers, and pass through each other.
  std::uint32_t layer = 0;
};

/// In reading or document order. There is at least one. Throws InputError.
std::vector<Piece> pieces_of(const Figure& whole, Split split, const Context& context, double tolerance);

/// The shortest links, roughly, that hold all the islands of a piece together.
std::vector<Bridge> bridges_of(const Piece& piece);

}  // namespace wobble

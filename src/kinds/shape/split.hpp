// Cuts a figure into the pieces that move by themselves.
#pragma once

#include "kinds/shape/figure.hpp"
#include "sim/body.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {

struct Piece {
  Figure figure;
  /// What its contours enclose, if it is flat.
  Region region;
  /// It passes through the pieces that it overlaps as written.
  PieceFilter filter;
};

/// In reading or document order. There is at least one. Throws InputError.
std::vector<Piece> pieces_of(const Figure& whole, Split split, const Context& context, double tolerance);

/// The shortest links, roughly, that hold all the islands of a piece together.
std::vector<Bridge> bridges_of(const Piece& piece);

}  // namespace wobble

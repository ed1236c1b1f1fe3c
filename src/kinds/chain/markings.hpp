#pragma once

#include <vector>

#include "kinds/chain/body.hpp"
#include "kinds/chain/skin.hpp"

namespace wobble::chain {

struct Marking {
  /// It may reach beyond the body.
  Path outline;
  Body::Stretch extent;
  /// Whether it takes the second colour.
  bool accent = false;
};

/// From the bottom up. The same `random` gives the same markings however the body bends.
std::vector<Marking> markings_on(const Body& body, Pattern pattern, Random random);

}  // namespace wobble::chain

#pragma once

#include "kinds/common/transform.hpp"

namespace wobble {

/// The centre of mass of several things, as a running mean. That of one thing is its own to the last bit.
class MassCentre {
 public:
  /// Returns its share of the mass so far.
  double add(const Whereabouts& thing, double mass) {
    mass_ += mass;
    const double share = mass_ > 0 ? mass / mass_ : 1;
    centre_ = {mix(centre_.position, thing.position, share), mix(centre_.velocity, thing.velocity, share)};
    return share;
  }

  const Whereabouts& whereabouts() const { return centre_; }

 private:
  Whereabouts centre_;
  double mass_ = 0;
};

}  // namespace wobble

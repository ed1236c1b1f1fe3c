#pragma once

#include "sim/bounds.hpp"
#include "sim/fields/zones.hpp"
#include "sim/soft/gel_island.hpp"

namespace wobble::physics {

/// The gels of a world. Those that touch, and the islands of bodies that they touch, are solved together and sleep
/// together.
struct Gels {
  std::vector<GelBody> list;

  bool any_present() const;

  /// What a tick reads, and where it reports.
  struct Setting {
    /// At its start.
    double time = 0;
    RigidWorld& rigid;
    const Bounds& bounds;
    const Zones& zones;
    EventStream& stream;
  };
  /// Takes the gels through the tick, with the bodies that touch them. Throws Diverged.
  void step(const Setting& setting);
  /// Puts to sleep what is still. Call it after the bodies' islands have been reviewed.
  void review(RigidWorld& rigid);
};

}  // namespace wobble::physics

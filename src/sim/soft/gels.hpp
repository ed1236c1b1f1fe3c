// How gels and rigid bodies share a tick.
//
// The gels go first, with a proxy for each dynamic body near them. What they did to it is handed to the rigid solver as
// a steady acceleration. What that solver adds, such as a floor that holds the body up, is expected again on the next
// tick, so a light ball between a heavy gel and the floor bears its load.
#pragma once

#include <map>

#include "sim/bounds.hpp"
#include "sim/fields/zones.hpp"
#include "sim/soft/gel_island.hpp"
#include "sim/soft/gel_narrow_phase.hpp"

namespace wobble::physics {

class Gels {
 public:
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
  /// Call it when a body becomes dynamic, which may be inside a gel.
  void notice(BodyId id) { new_bodies_.push_back(id); }
  /// Call it after the bodies have felt the zones, and before they move. Throws Diverged.
  void step(const Setting& setting);
  /// Call it after the bodies have moved.
  void finish(RigidWorld& rigid);

  /// Brings the gels' proxies in the broad phase up to date with their surfaces.
  void update_proxies(BroadPhase& broad_phase);

  static auto members(auto& self) {
    return std::tie(self.list, self.new_bodies_, self.acquaintances_, self.reactions_);
  }

 private:
  using Pair = std::pair<GelId, std::variant<BodyId, GelId>>;

  void settle(GelId id, Vec3 gravity);
  void prepare_proxies(RigidWorld& rigid);
  std::vector<GelIsland> islands();
  void record_hits(const Setting& setting);
  void apply_proxy_impulses(RigidWorld& rigid);

  std::vector<BodyId> new_bodies_;
  GelNarrowPhase search_;
  GelContacts contacts_;
  /// When each pair that has touched lately last did.
  std::map<Pair, double> acquaintances_;
  /// The rates at which other bodies changed the speeds of the last tick's visitors.
  std::map<BodyId, Twist> reactions_;
};

}  // namespace wobble::physics

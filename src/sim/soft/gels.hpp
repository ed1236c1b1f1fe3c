// How gels and rigid bodies share a tick.
//
// The gels go first, with a stand-in for each free body near them. What they did to it is handed to the body's solver
// as a steady pull. What that solver adds, such as a floor that holds the body up, is expected again on the next tick,
// so a light ball between a heavy gel and the floor bears its load.
#pragma once

#include <map>

#include "sim/soft/gel_island.hpp"
#include "sim/soft/gel_narrow_phase.hpp"

namespace wobble::physics {

class Gels {
 public:
  /// `walls` is the body that holds the bounds.
  explicit Gels(BodyId walls) : walls_(walls) {}

  std::vector<GelBody> list;

  bool any_present() const;

  /// What a tick reads, and where it reports.
  struct Setting {
    /// At its start.
    double time = 0;
    std::span<const Zone> zones;
    std::vector<Splash>& splashes;
    std::vector<Event>& events;
    bool hits_wanted = true;
  };
  /// Call it after the bodies have felt the zones, and before they move. Throws Diverged.
  void step(const Setting& setting, Bodies& bodies);
  /// Call it after the bodies have moved.
  void learn(const Bodies& bodies);

 private:
  using Pair = std::pair<GelId, std::variant<BodyId, GelId>>;

  void let_in(GelBody& gel, const Bodies& bodies) const;
  bool has_escaped(const GelBody& gel, const Bodies& bodies) const;
  void settle(GelId id, Vec3 gravity);
  void prepare_proxies(const Bodies& bodies);
  std::vector<GelIsland> islands();
  void record_hits(const Setting& setting, Bodies& bodies);
  void apply_proxy_impulses(Bodies& bodies);

  BodyId walls_;
  GelNarrowPhase search_;
  GelContacts contacts_;
  /// When each pair that has touched lately last did.
  std::map<Pair, double> acquaintances_;
  /// The rates at which other bodies changed the speeds of the last tick's visitors.
  std::map<BodyId, Bodies::Speeds> reactions_;
};

}  // namespace wobble::physics

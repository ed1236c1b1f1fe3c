#pragma once

#include "sim/dynamics/rigid_world.hpp"
#include "sim/event.hpp"
#include "sim/fields/immersion.hpp"
#include "sim/fields/zone.hpp"

namespace wobble::physics {

/// The world's force fields. Each is a sensor in the broad phase, so a body meets only those that it is near.
class Zones {
 public:
  /// It starts switched off.
  ZoneId add();
  /// From the next tick on.
  void set(ZoneId id, const std::optional<Zone>& zone);
  /// Makes the changes, and wakes what they concern.
  void begin_tick(RigidWorld& rigid);

  /// Those that have changed in this tick, as they were and as they are.
  std::span<const Zone> changed() const { return changed_; }

  /// Those that may meet an area, in order.
  std::vector<Zone> near(const Aabb& area, const BroadPhase& broad_phase) const;

  /// Sets the acceleration of each awake body for the tick that starts at `time`, and turns those in a flow.
  /// `immersions` are sorted by body.
  void apply(double time, std::span<const Immersion> immersions, RigidWorld& rigid, EventStream& stream);

  static auto members(auto& self) {
    return std::tie(self.zones_, self.changes_, self.count_, self.changed_, self.dry_, self.had_immersions_);
  }

 private:
  std::vector<std::optional<Zone>> zones_;
  std::vector<std::pair<ZoneId, std::optional<Zone>>> changes_;
  /// How many are switched on.
  std::size_t count_ = 0;
  std::vector<Zone> changed_;
  /// By body: it has been seen out of the water, so water would splash.
  std::vector<std::uint8_t> dry_;
  bool had_immersions_ = false;
};

}  // namespace wobble::physics

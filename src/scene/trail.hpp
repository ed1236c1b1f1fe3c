#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kinds/common/actor.hpp"

namespace wobble {

struct RibbonPoint;

/// Where the members of an object have lately been. It is recorded at fixed ticks, so it does not depend on which
/// frames are drawn. Like an actor, it is stepped and copied into snapshots; copies share what they remember.
class Trail {
 public:
  /// Of a larger crowd, only every second or third member leaves one, and so on.
  static constexpr std::size_t max_members = 2000;

  Trail() = default;
  /// The actor's spec must have a trail.
  Trail(ObjectId id, const Actor& actor);

  ObjectId object() const { return id_; }

  void advance(const StepContext& tick);
  /// Moves to `time`, which is `share` of the way to `next`'s tick.
  void interpolate(const Trail& next, double share, double time);

  /// `actor` is the object's, at the same moment.
  void draw(const Actor& actor, Canvas canvas) const;
  void draw_solid(const Actor& actor, Space& space) const;

  static auto members(auto& self) {
    return std::tie(self.id_, self.member_step_, self.members_, self.ticks_per_record_, self.past_, self.now_);
  }

 private:
  /// One for each member that leaves a trail, if it exists.
  using Places = std::vector<std::optional<Vec3>>;
  struct Record {
    double time = 0;
    std::shared_ptr<const Places> places;
  };

  /// Calls `take` with each unbroken stretch, oldest end first, which strays by about `tolerance` at most.
  void for_each_ribbon(const Actor& actor, double tolerance,
                       FunctionRef<void(std::span<const RibbonPoint>)> take) const;

  ObjectId id_ = ObjectId::none;
  std::size_t member_step_ = 1;
  std::size_t members_ = 0;
  Tick ticks_per_record_ = 1;
  /// Oldest first.
  std::deque<Record> past_;
  Record now_;
};

}  // namespace wobble

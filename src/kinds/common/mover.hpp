#pragma once

#include "kinds/common/actor.hpp"

namespace wobble {

/// Moves a point along any Route, tick by tick, and with the groups that its object is in.
class Mover {
 public:
  /// `route` must outlive this.
  Mover(const Route& route, const Spawn& spawn);

  /// A second call in one tick only takes in what has changed since the first.
  void advance(const StepContext& tick);
  /// Goes on with the route of another spec of its object. It takes effect with the next `advance`.
  void bind(const Route& route, const ObjectSpec& owner);
  /// Whether `advance` changes nothing after the first time.
  bool is_still() const { return route_->constant() && !owner_->group_moves; }

  /// Moves to `time`, which is `share` of the way to `next`'s tick. In `world` the groups are at that time already.
  void interpolate(const Mover& next, double share, double time, const WorldState& world);

  /// In the world.
  Whereabouts whereabouts() const { return leader_ != ObjectId::none ? now_ : transform().to_world(now_); }
  /// In the coordinates that its object is written in.
  Whereabouts local() const { return leader_ != ObjectId::none ? transform().to_local(now_) : now_; }
  /// From those to the world's. It takes in the groups and a repeat's `step`, but not the object's own angle and scale.
  const Transform& transform() const { return transform_ ? *transform_ : identity; }

  static auto members(auto& self) { return std::tie(self.knows_transform_, self.tick_, self.transform_, self.now_); }

 private:
  static constexpr Transform identity{};

  void follow_group(const BodyState& group, double time);

  const Route* route_;
  const ObjectSpec* owner_;
  std::optional<BodyId> group_;
  ObjectId leader_ = ObjectId::none;
  bool flat_;
  bool knows_transform_ = false;
  /// Of the last `advance`.
  Tick tick_ = -1;
  /// The share of the distance to its goal that a follower keeps each tick.
  double share_kept_ = 0;
  Boxed<Transform> transform_;
  /// A follower's are in the world, and any other's are local.
  Whereabouts now_;
};

}  // namespace wobble

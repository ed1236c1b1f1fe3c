#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kinds/chain/chain_spec.hpp"
#include "kinds/chain/lap.hpp"
#include "kinds/chain/lures.hpp"
#include "kinds/chain/reactions.hpp"
#include "kinds/common/mover.hpp"

namespace wobble::chain {

/// Steers the heads of several chains. Each chases a lure of its own and swerves round the others. If the lures
/// repeat, so does the school, unless it flees or seeks.
class School {
 public:
  struct Swimmer {
    Bearing head;
    double speed = 0;
    /// In radians a second.
    double turning = 0;
    /// The velocity that it last decided on.
    Vec2 wish;
    /// The velocity at which it slips away from one that is too close to steer round.
    Vec2 dodge;
  };

  /// `spec` must outlive this.
  explicit School(const ChainSpec& spec);

  /// Puts each on its lure. `leader` is the object's position.
  void gather(double time, const Whereabouts& leader);
  /// One tick. `joints` are those of all the chains.
  void swim(const StepContext& tick, const Mover& leader, std::span<const Vec2> joints);

  std::span<const Swimmer> swimmers() const { return swimmers_; }
  void bind(const ChainSpec& spec) { spec_ = &spec; }

  static auto members(auto& self) { return std::tie(self.swimmers_, self.lap_, self.start_); }

 private:
  void decide(double time, const Whereabouts& leader, const Reactions& reactions, std::span<const Vec2> joints);
  void steer();
  void rejoin_lap(double time);
  void record_lap(double time);
  Vec2 inside(Vec2 point) const;
  /// The distance at which heads begin to dodge each other.
  double elbow_room() const { return 0.8 * sight_; }

  const ChainSpec* spec_;
  Aabb area_ = Aabb::everywhere();
  /// How far each one sees the others. It is less in a crowd, so that it never sees many.
  double sight_;
  /// Fewer for those that soon cross their own sight.
  Tick ticks_per_decision_ = 10;
  std::shared_ptr<const Lures> lures_;
  std::vector<Swimmer> swimmers_;
  /// Only stepping uses it, so clones need no copy of their own.
  std::shared_ptr<Lap> lap_;
  /// When it was last gathered.
  double start_ = 0;
};

}  // namespace wobble::chain

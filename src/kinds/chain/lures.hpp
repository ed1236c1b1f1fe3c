#pragma once

#include <array>
#include <vector>

#include "kinds/chain/chain_spec.hpp"
#include "kinds/common/actor.hpp"

namespace wobble::chain {

/// The point that each member of a school chases: one that wanders, or that keeps its place beside the object's
/// position. They are functions of time, so clones share them.
class Lures {
 public:
  explicit Lures(const ChainSpec& spec);

  /// Whether they follow routes of their own, and not the leader.
  bool roam() const { return !routes_.empty(); }

  Whereabouts at(std::size_t member, double time, const Whereabouts& leader) const;

 private:
  /// A larger school shares them.
  static constexpr int most_routes = 64;
  static constexpr int previews = 48;
  using Preview = std::array<Vec3, previews>;

  Vec3 on_route(std::size_t member, double head_start, double time) const;

  /// As the seeds of a sunflower.
  void choose_places(int count, double radius);

  /// It keeps clear of the walls, so that the school is not squeezed against them.
  void share_a_route(const ChainSpec& spec, WanderRoute::Plan plan);

  void choose_routes(const ChainSpec& spec, const WanderRoute::Plan& plan);

  /// The share of its route from which a member meets the fewest of those `taken`, which it then joins.
  double loneliest_start(std::size_t member, double seconds, double range, std::vector<Preview>& taken) const;

  std::vector<WanderRoute> routes_;
  /// As shares of a lap.
  std::vector<double> head_starts_;
  std::vector<Vec2> places_;
};

}  // namespace wobble::chain

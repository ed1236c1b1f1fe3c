#pragma once

#include <compare>

#include "base/ids.hpp"
#include "sim/collision/bvh.hpp"

namespace wobble::physics {

enum class ProxyId : std::uint32_t { none };

/// What a box in the broad phase stands for.
struct Proxy {
  enum class Kind : std::uint8_t { none, collider, sensor, gel };

  Kind kind = Kind::none;
  /// The id of the body, sensor or gel, and which of a body's colliders it is.
  std::uint32_t owner = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const Proxy&, const Proxy&) = default;
};

/// Finds what is near: one BVH of fat AABBs for everything in the world. A change only refits the tree, and it is built
/// again once the changes have cost about as much as that does. No answer depends on the shape of the tree.
class BroadPhase {
 public:
  ProxyId insert(const Aabb& fat, Proxy proxy);
  void move(ProxyId id, const Aabb& fat);
  void remove(ProxyId id);
  /// Call it between a round of changes and a round of queries.
  void rebuild_if_worn();

  std::size_t size() const { return leaf_of_.size(); }
  /// Rounded outwards.
  FloatAabb aabb(ProxyId id) const { return tree_.box(leaf_of_[id]); }

  /// Sets `found` to the proxies whose boxes meet this one, in no fixed order.
  void overlap(const FloatAabb& box, std::vector<Proxy>& found) const;
  /// Those of one kind, sorted.
  std::vector<Proxy> overlap(const Aabb& box, Proxy::Kind kind) const;
  /// Those that a ball may meet on a straight way, sorted.
  std::vector<Proxy> cast(Vec3 from, Vec3 to, double radius, Proxy::Kind kind) const {
    return overlap(Aabb::between(from, to).grown(radius), kind);
  }

  /// All of them, with neighbours in the world close together.
  std::vector<Proxy> in_spatial_order();

  static auto members(auto& self) {
    return std::tie(self.tree_, self.leaves_, self.leaf_of_, self.capacity_, self.wear_);
  }

 private:
  struct Leaf {
    Proxy proxy;
    ProxyId id = ProxyId::none;
  };

  void rebuild();

  Bvh tree_;
  /// By the tree's item. New ones go at the end, and removed ones leave a hole.
  std::vector<Leaf> leaves_;
  Pool<ProxyId, std::uint32_t> leaf_of_;
  std::size_t capacity_ = 0;
  std::size_t wear_ = 0;
};

}  // namespace wobble::physics

#include "sim/collision/broad_phase.hpp"

#include <algorithm>

namespace wobble::physics {

ProxyId BroadPhase::insert(const Aabb& fat, Proxy proxy) {
  if (leaves_.size() == capacity_) rebuild();
  const ProxyId id = leaf_of_.add(static_cast<std::uint32_t>(leaves_.size()));
  tree_.set(leaves_.size(), FloatAabb::around(fat));
  leaves_.push_back({proxy, id});
  // It shares its node with whatever came just before it, so it slows queries far more than a proxy that moves.
  wear_ += 16;
  return id;
}

void BroadPhase::move(ProxyId id, const Aabb& fat) {
  tree_.set(leaf_of_[id], FloatAabb::around(fat));
  ++wear_;
}

void BroadPhase::remove(ProxyId id) {
  tree_.set(leaf_of_[id], {});
  leaves_[leaf_of_[id]] = {};
  leaf_of_.remove(id);
  ++wear_;
}

void BroadPhase::rebuild_if_worn() {
  if (wear_ > 2 * size() + 64) rebuild();
}

void BroadPhase::rebuild() {
  std::erase_if(leaves_, [](const Leaf& leaf) { return leaf.id == ProxyId::none; });
  std::vector<FloatAabb> boxes(leaves_.size());
  std::ranges::transform(leaves_, boxes.begin(), [&](const Leaf& leaf) { return aabb(leaf.id); });

  std::vector<Leaf> sorted_leaves;
  std::vector<FloatAabb> sorted_boxes;
  sorted_leaves.reserve(boxes.size());
  sorted_boxes.reserve(boxes.size());
  for (const std::uint32_t leaf : Bvh::spatial_order(boxes)) {
    leaf_of_[leaves_[leaf].id] = static_cast<std::uint32_t>(sorted_leaves.size());
    sorted_leaves.push_back(leaves_[leaf]);
    sorted_boxes.push_back(boxes[leaf]);
  }
  leaves_ = std::move(sorted_leaves);
  capacity_ = 2 * leaves_.size() + Bvh::width;
  tree_.build(sorted_boxes, capacity_);
  wear_ = 0;
}

void BroadPhase::overlap(const FloatAabb& box, std::vector<Proxy>& found) const {
  thread_local std::vector<std::uint32_t> items;
  tree_.find(box, items);
  found.resize(items.size());
  std::ranges::transform(items, found.begin(), [&](std::uint32_t item) { return leaves_[item].proxy; });
}

std::vector<Proxy> BroadPhase::overlap(const Aabb& box, Proxy::Kind kind) const {
  std::vector<Proxy> found;
  overlap(FloatAabb::around(box), found);
  std::erase_if(found, [&](const Proxy& proxy) { return proxy.kind != kind; });
  std::ranges::sort(found);
  return found;
}

std::vector<Proxy> BroadPhase::in_spatial_order() {
  if (wear_ > 0) rebuild();
  std::vector<Proxy> proxies(leaves_.size());
  std::ranges::transform(leaves_, proxies.begin(), &Leaf::proxy);
  return proxies;
}

}  // namespace wobble::physics

#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wobble {

/// Numbered items in groups that can merge. A group is named by its lowest item.
class UnionFind {
 public:
  explicit UnionFind(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0U); }

  std::uint32_t add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

  std::uint32_t group(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  /// False if they were together already.
  bool join(std::uint32_t a, std::uint32_t b) {
    a = group(a);
    b = group(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace wobble

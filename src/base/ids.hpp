// Containers that are indexed by a strong id, which is an enum.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/assert.hpp"

namespace wobble {

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

/// Items that come and go, and whose ids are used again. The id 0 is never given out, so that it can mean none.
template <class Id, class Item>
struct Pool {
  /// A removed item is left default-constructed.
  std::vector<Item> items = std::vector<Item>(1);
  std::vector<Id> free_ids;

  std::size_t size() const { return items.size() - 1 - free_ids.size(); }

  Item& operator[](Id id) {
    WOBBLE_ASSERT(id != Id{} && index_of(id) < items.size());
    return items[index_of(id)];
  }
  const Item& operator[](Id id) const {
    WOBBLE_ASSERT(id != Id{} && index_of(id) < items.size());
    return items[index_of(id)];
  }

  /// References to other items do not survive it.
  Id add(Item item) {
    if (free_ids.empty()) {
      items.push_back(std::move(item));
      return static_cast<Id>(items.size() - 1);
    }
    const Id id = free_ids.back();
    free_ids.pop_back();
    (*this)[id] = std::move(item);
    return id;
  }

  void remove(Id id) {
    (*this)[id] = {};
    free_ids.push_back(id);
  }
};

/// Removes an item in constant time. Returns the one that has taken its index, or null if it was the last.
template <class Item>
Item* swap_remove(std::vector<Item>& items, std::size_t index) {
  WOBBLE_ASSERT(index < items.size());
  items[index] = items.back();
  items.pop_back();
  return index < items.size() ? &items[index] : nullptr;
}

}  // namespace wobble

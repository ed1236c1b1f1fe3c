#pragma once

#include <cstddef>
#include <new>

namespace wobble {

/// An allocator whose arrays start on a cache line. malloc's start 16 bytes in, so every other vector straddles two.
template <class Item>
struct LineAligned {
  using value_type = Item;  // NOLINT(readability-identifier-naming): the standard's name
  static constexpr std::align_val_t alignment{64};

  LineAligned() = default;
  template <class Other>
  explicit LineAligned(LineAligned<Other> /*unused*/) {}

  Item* allocate(std::size_t count) { return static_cast<Item*>(::operator new(count * sizeof(Item), alignment)); }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, alignment); }

  friend bool operator==(LineAligned, LineAligned) = default;
};

}  // namespace wobble

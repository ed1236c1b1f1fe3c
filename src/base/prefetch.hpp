#pragma once

#include <cstddef>

namespace wobble {

/// Starts to bring an object into the cache. A null pointer does no harm.
template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item* item) {
  constexpr std::size_t line = 64;
  if (item == nullptr) return;
  const char* const bytes = reinterpret_cast<const char*>(item);
#pragma GCC unroll 8
  for (std::size_t offset = 0; offset < sizeof(Item); offset += line) __builtin_prefetch(bytes + offset);
  if constexpr (alignof(Item) < line) __builtin_prefetch(bytes + sizeof(Item) - 1);
}

}  // namespace wobble

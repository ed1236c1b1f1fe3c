#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace wobble {

/// A running 64-bit XXH3 hash. Values are hashed by their bytes, so they must have no padding and hold no pointers.
class Hash {
 public:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  Hash& add_all(std::span<const T> values) {
    return add_bytes(values.data(), values.size_bytes());
  }

  template <class... T>
    requires(std::is_trivially_copyable_v<T> && ...)
  Hash& add(const T&... values) {
    (add_bytes(&values, sizeof values), ...);
    return *this;
  }

  Hash& add_text(std::string_view text) { return add_bytes(text.data(), text.size()); }

  std::uint64_t value() const { return value_; }
  /// Sixteen hexadecimal digits.
  std::string to_string() const;

  static auto members(auto& self) { return std::tie(self.value_); }
  friend bool operator==(const Hash&, const Hash&) = default;

 private:
  Hash& add_bytes(const void* data, std::size_t size);

  std::uint64_t value_ = 0;
};

}  // namespace wobble

#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash.hpp"

namespace wobble {

/// SplitMix64, with distributions of its own because the standard library's differ between vendors.
///
/// Draw one number per statement, or in a braced list: the order of function arguments is up to the compiler.
class Random {
 public:
  constexpr Random() = default;
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  /// An independent stream for a purpose or an item. This one does not advance.
  Random fork(std::string_view purpose) const { return Random(Hash().add(state_).add_text(purpose).value()); }
  constexpr Random fork(std::uint64_t item) const { return Random(scramble(scramble(state_) ^ (item * step + 1))); }

  constexpr std::uint64_t bits() { return scramble(state_ += step); }

  /// From 0 up to, but not including, 1.
  constexpr double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  constexpr double between(double low, double high) { return low + (high - low) * unit(); }
  /// From 0 to `count` - 1.
  constexpr int below(int count) { return static_cast<int>((bits() >> 32) * static_cast<std::uint64_t>(count) >> 32); }

  static auto members(auto& self) { return std::tie(self.state_); }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  std::uint64_t state_ = 0;
};

}  // namespace wobble

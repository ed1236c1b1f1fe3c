#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace wobble {

/// Reads whole numbers out of a file's bytes. Bytes past the end count as zero.
struct PackedNumbers {
  std::string_view bytes;
  std::endian order = std::endian::big;

  /// `length` is at most 4.
  constexpr std::uint32_t at(std::size_t offset, std::size_t length) const {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < length; ++i) {
      const std::size_t place = offset + (order == std::endian::big ? i : length - 1 - i);
      value = value << 8 | (place < bytes.size() ? static_cast<std::uint8_t>(bytes[place]) : 0U);
    }
    return value;
  }
};

/// Of the first four bytes.
constexpr std::uint32_t read_big_endian(std::string_view bytes) { return PackedNumbers{bytes}.at(0, 4); }

/// In four bytes.
inline std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

}  // namespace wobble

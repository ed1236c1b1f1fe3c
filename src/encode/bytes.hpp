#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace wobble {

using Bytes = std::vector<std::uint8_t>;

/// The view that files are written from.
template <class T>
std::string_view as_text(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}
inline std::string_view as_text(const Bytes& bytes) { return as_text(std::span(bytes)); }

}  // namespace wobble

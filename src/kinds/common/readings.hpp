#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "base/aabb.hpp"
#include "base/rotation.hpp"

namespace wobble {

/// One field of an object's trace.
struct Reading {
  using Value = std::variant<double, std::int64_t, Vec3, Rotation, Aabb, std::vector<double>, std::vector<Vec3>>;

  /// A string literal.
  std::string_view key;
  Value value;

  /// Lists are long, so a trace shows them only when asked to.
  bool is_list() const {
    return std::holds_alternative<std::vector<double>>(value) || std::holds_alternative<std::vector<Vec3>>(value);
  }
};

/// What `trace` prints for an object, `expect` checks and the state hash covers.
using Readings = std::vector<Reading>;

}  // namespace wobble

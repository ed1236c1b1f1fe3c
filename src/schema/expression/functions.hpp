// The operators and functions of expressions. They throw InputError where there is no answer.
#pragma once

#include "schema/expression/expression.hpp"

namespace wobble {

struct Function {
  using Arguments = std::span<const Value>;

  std::string_view name;
  /// As a message shows them.
  std::string_view parameters;
  std::size_t fewest = 1;
  std::size_t most = 1;
  /// Null for `if`, which must not work out both of its branches.
  Value (*apply)(Arguments, Environment&) = nullptr;
};

std::span<const Function> functions();

/// Any but `either` and `both`, which may pass over their right side.
Value apply_operator(Operator which, const Value& left, const Value& right, Environment& environment);

}  // namespace wobble

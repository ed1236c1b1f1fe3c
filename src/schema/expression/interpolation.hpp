#pragma once

#include <optional>

#include "schema/expression/expression.hpp"

namespace wobble {

/// A scalar of the scene, cut into plain text and `$(…)`.
struct Interpolation {
  struct Piece {
    /// As it is written, with each `$$` made one dollar.
    std::string text;
    std::optional<Expression> expression;
    /// Those in the expression.
    std::vector<std::string> names;
  };

  explicit Interpolation(std::string_view written);

  std::vector<Piece> pieces;
  /// It is one `$(…)` and nothing else, and so stands for a value of any kind. That may have failed to parse.
  bool is_whole = false;
  /// What is wrong with the first `$(` that does not parse. Such a one is among the plain text.
  std::optional<std::string> fault;
  /// Each name that follows a single dollar in the plain text.
  std::vector<std::string> bare_names;
};

}  // namespace wobble

#pragma once

#include <optional>
#include <string_view>

#include "base/vec.hpp"

namespace wobble::svg {

/// Reads the numbers and words of SVG's small grammars, in which blanks and commas may be left out: `1-2.5.5` is three
/// numbers. What fails takes nothing.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { skip_separators(); }

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  /// Only one that lies within 10¹² of 0.
  std::optional<double> number();
  std::optional<Vec2> point();
  /// A single 0 or 1.
  std::optional<bool> flag();
  /// One letter, or else 0.
  char letter();
  /// Letters and per cent signs, or nothing.
  std::string_view word();
  bool accept(char wanted);

 private:
  std::string_view take(std::size_t count);
  void skip_separators();

  std::string_view rest_;
};

}  // namespace wobble::svg

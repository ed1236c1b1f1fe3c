#include "schema/expression/interpolation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace wobble {
namespace {

/// The `$(…)` that `text` starts with, going by its parentheses alone; all the rest if they are not closed.
std::string_view parenthesized(std::string_view text) {
  int open = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    open += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    if (open == 0) return text.substr(0, at + 1);
  }
  return text;
}

}  // namespace

Interpolation::Interpolation(std::string_view written) {
  // A text with more faults than this is no template, and each costs an exception.
  int tries_left = 16;
  const auto add_plain = [&](std::string_view text) {
    if (pieces.empty() || pieces.back().expression) pieces.emplace_back();
    pieces.back().text += text;
  };
  for (std::string_view rest = written; !rest.empty();) {
    if (rest.starts_with("$(") && tries_left > 0) {
      try {
        auto [expression, length] = parse_expression(rest);
        Piece& piece = pieces.emplace_back(Piece{std::string(rest.substr(0, length)), std::move(expression)});
        piece.expression->list_names(piece.names);
        is_whole = length == written.size();
        rest.remove_prefix(length);
        continue;
      } catch (const InputError& error) {
        --tries_left;
        if (!fault) fault = fmt::format("{} is not an expression: {}", quote(parenthesized(rest)), error.what());
        is_whole = is_whole || parenthesized(rest).size() == written.size();
      }
    }
    if (rest.starts_with('$') && !leading_name(rest.substr(1)).empty())
      bare_names.emplace_back(leading_name(rest.substr(1)));
    const std::string_view plain = rest.substr(0, rest.find('$', 1));
    add_plain(plain);
    rest.remove_prefix(rest.starts_with("$$") ? 2 : plain.size());
  }
}

}  // namespace wobble

// Text as people type it. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wobble {

/// Only ASCII letters change.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);

/// Cuts at each of the `separators`, keeping empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// Every occurrence of `old_text`, which must not be empty.
std::string replaced(std::string text, std::string_view old_text, std::string_view new_text);

/// A finite decimal number that fills the text, apart from blanks around it. `010` is ten.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// The known word that `typed` most likely misspells, if any is close.
std::optional<std::string_view> nearest_word(std::string_view typed, std::span<const std::string_view> known);

/// The user's text in quotes, fit for a message: control characters are escaped and a very long text is cut.
std::string quote(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string one_of(std::span<const std::string_view> words);

/// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace wobble

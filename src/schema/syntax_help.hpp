// Works out what the writer meant where the text is not the YAML that it looks like.
#pragma once

#include <string>
#include <string_view>

#include "schema/document.hpp"

namespace wobble {

/// Throws a Diagnostic for a control character, as in a picture or a word processor's file.
void check_is_text(const Source& source);

/// Throws a Diagnostic for a mass of open brackets, which the parser would hold in memory before it reported the first.
void check_brackets(const Source& source);

/// Turns the parser's complaint into its likely cause. `open_bracket` is the innermost unclosed one, or null.
Diagnostic explain_syntax_error(Place place, std::string_view complaint, const Place* open_bracket);

/// The `#word` that was written as a key's value or a list's item, and so was taken for a comment; or nothing.
/// An empty item is known only by the place of what follows it.
std::string comment_after_key(const Node& key);
std::string comment_in_empty_item(Place next);

/// The whole `rgb(1, 2, 3)` that a comma cut short to this scalar, inside brackets; or nothing.
std::string_view colour_with_commas(const Node& scalar);

/// Likewise, the whole unquoted value that holds a `$(…)`.
std::string_view expression_with_commas(const Node& scalar);

/// Tells the writer to quote such a value.
std::string quote_the_expression(std::string_view value);

/// Tells the writer to quote a `#word`.
std::string quote_the_colour(std::string_view comment);

}  // namespace wobble

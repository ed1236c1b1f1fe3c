#pragma once

#include "assets/font/shaped_text.hpp"
#include "schema/fields.hpp"

namespace wobble::types {

/// A font file, alone or with the face to take from it.
Type<std::optional<Font>> font();

Type<TextLayout::Align> text_align();

/// A line break at the very end starts no line.
inline bool is_one_line(std::string_view text) { return text.empty() || text.find('\n') >= text.size() - 1; }

}  // namespace wobble::types

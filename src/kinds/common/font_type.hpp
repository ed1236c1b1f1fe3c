#pragma once

#include "assets/font/shaped_text.hpp"
#include "schema/fields.hpp"

namespace wobble {

/// How a text is kept within its `max_width`.
enum class TextFit { wrap, shrink };

}  // namespace wobble

namespace wobble::types {

/// A font file, alone or with the face to take from it; or a list of those, which ends in the built-in font.
Type<Fonts> fonts();

Type<TextLayout::Align> text_align();
Type<TextFit> text_fit();

/// A line break at the very end starts no line.
inline bool is_one_line(std::string_view text) { return text.empty() || text.find('\n') >= text.size() - 1; }

}  // namespace wobble::types

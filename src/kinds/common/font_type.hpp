#pragma once

#include "assets/font/shaped_text.hpp"
#include "schema/fields.hpp"

namespace wobble::types {

/// A font file, alone or with the face to take from it.
Type<std::optional<Font>> font();

Type<TextLayout::Align> text_align();

}  // namespace wobble::types

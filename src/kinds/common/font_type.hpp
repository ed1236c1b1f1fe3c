#pragma once

#include "assets/font/font.hpp"
#include "schema/fields.hpp"

namespace wobble::types {

/// A font file, alone or with the face to take from it.
Type<std::optional<Font>> font();

}  // namespace wobble::types

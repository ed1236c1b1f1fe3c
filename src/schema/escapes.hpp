// The escapes that yaml-cpp gets wrong: it refuses JSON's surrogate pairs, and makes a lone byte of \_ and of \N.
#pragma once

#include <string>

#include "schema/diagnostics.hpp"

namespace wobble {

/// Replaces the backslash of each such escape with a byte that UTF-8 never holds, so that the parser passes it on and
/// every offset stays as it is.
std::string mask_escapes(std::string utf8);

/// Resolves them in the value of the scalar at `place`, or puts the backslashes back if it is not in double quotes.
/// Throws a Diagnostic for half a surrogate pair.
std::string resolve_masked_escapes(const std::string& value, Place place);

}  // namespace wobble

#pragma once

namespace wobble {

/// Raised by any release that changes a scene's pixels or state hashes.
inline constexpr int engine_revision = 3;

}  // namespace wobble

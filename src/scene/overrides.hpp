#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// The scene's tree with the overrides made and the variables substituted.
const Node& resolve_scene(const Node& root, const std::vector<Override>& overrides, Document& document,
                          Diagnostics& diagnostics);

}  // namespace wobble

#pragma once

#include "scene/scene.hpp"

namespace wobble {

struct ResolvedScene {
  const Node* tree = nullptr;
  /// With its variables set and substituted, and no other override made.
  const Node* as_written = nullptr;
};

/// The scene's tree with the overrides made and the variables substituted.
ResolvedScene resolve_scene(const Node& root, const std::vector<Override>& overrides, Document& document,
                            Diagnostics& diagnostics);

}  // namespace wobble

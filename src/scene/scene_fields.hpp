#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// Reads the keys that others depend on into the reader's context, and then the rest.
Scene read_scene_fields(const Node& root, Reader& reader);

}  // namespace wobble

#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// For rules, which find keys with it.
const Type<Surroundings>& surroundings_type();

/// Reads the keys that others depend on into the reader's context, and then the rest.
Scene read_scene_fields(const Node& root, Reader& reader);

/// `read_scene` with a reader of the caller's own, in which parts may have been claimed already.
Scene read_scene(Source source, const std::vector<Override>& overrides, Reader& reader);

}  // namespace wobble

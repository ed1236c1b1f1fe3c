// What has no effect because of another part of the scene. The field tables know the cases within one map.
#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// `scene` has been read without a mistake, and `as_written` is its tree before `--set` and the like.
void warn_across_scene(const Scene& scene, const Node& as_written, Reader& reader);

}  // namespace wobble

// What has no effect because of another part of the scene. The field tables know the cases within one map.
#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// `scene` has been read without a mistake, and `written_duration` is its `duration` before `--set`, or null.
void warn_across_scene(const Scene& scene, const Node* written_duration, Reader& reader);

}  // namespace wobble

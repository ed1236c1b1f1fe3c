// Reads the scene's list of objects, and ties them to one another.
#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// It reads the objects of the reader's `names`, whose `context.random` must be the scene's.
Type<std::vector<SceneObject>> objects_type();

/// Fills in the names and the stepping order.
void link_objects(Scene& scene, Diagnostics& diagnostics);

}  // namespace wobble

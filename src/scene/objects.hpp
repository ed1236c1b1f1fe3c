// Reads the scene's list of objects, and ties them to one another.
#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// The name of each item of `objects`, as written or by default.
std::vector<std::string> object_names(const Node& objects);

/// The message for a name that is not among `names`, with a suggestion.
std::string no_such_object(std::string_view name, const std::vector<std::string>& names);

/// The reader's `context.random` must be the scene's.
Type<std::vector<SceneObject>> objects_type();

/// Fills in the names and the stepping order, and checks the reader's references. `objects` may be null.
void link_objects(Scene& scene, const Node* objects, Reader& reader);

}  // namespace wobble

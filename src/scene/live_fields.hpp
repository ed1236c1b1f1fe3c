// The fields of a running object, as expressions see them.
#pragma once

#include "scene/scene.hpp"

namespace wobble {

/// A field of its trace, or else a key that takes keys, at the frame's time.
std::optional<Value> field_of(const Actor& actor, const std::string& key, const FrameContext& frame,
                              const Scene& scene);
/// Only the latter.
std::optional<Value> keyed_field_of(const ObjectSpec& spec, const std::string& key, double time, const Scene& scene);

/// The mistake of asking for a field that it lacks.
InputError no_such_field(const Actor& actor, const std::string& key, const FrameContext& frame, const Scene& scene);

}  // namespace wobble

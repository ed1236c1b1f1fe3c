#pragma once

#include <string>

#include "cli/command.hpp"

namespace wobble {

/// Renders a scene. It calls `poll` now and then, which throws if the work has become stale.
using WatchedRender = FunctionRef<void(const std::string& scene, FunctionRef<void()> poll)>;

/// Renders each SCENE now, and again whenever it or a file that it names changes. Failures are reported and survived.
/// Only a signal ends it.
[[noreturn]] void watch_scenes(const Arguments& arguments, WatchedRender render);

}  // namespace wobble

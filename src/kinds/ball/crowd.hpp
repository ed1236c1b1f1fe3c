#pragma once

#include "kinds/ball/ball_spec.hpp"
#include "kinds/common/actor.hpp"

namespace wobble {

/// The actor of a ball with a `count`. Throws InputError if they do not fit.
std::unique_ptr<Actor> make_crowd(const BallSpec& spec, const Spawn& spawn);

}  // namespace wobble

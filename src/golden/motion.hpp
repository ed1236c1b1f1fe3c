#pragma once

#include "base/function_ref.hpp"
#include "golden/verdict.hpp"
#include "scene/test_plan.hpp"

namespace wobble {

/// Runs the simulation as far as the plan needs, without drawing, and returns the expectations that failed.
/// `on_golden_frame` is shown each of the plan's frames, in order.
std::vector<Finding> check_motion(const Scene& scene, const TestPlan& plan,
                                  FunctionRef<void(int frame, const Snapshot&)> on_golden_frame);

}  // namespace wobble

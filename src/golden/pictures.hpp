#pragma once

#include "base/function_ref.hpp"
#include "image/compare.hpp"
#include "scene/test_plan.hpp"

namespace wobble {

/// Draws the plan's frames through the pipeline of `wobble render`, so that goldens guard what users get. `examine` is
/// called for several frames at once and `collect` in order, each with the frame's position in the plan.
using PictureVisitor = FunctionRef<void(std::size_t index, const Image&)>;
void draw_golden_frames(const Scene& scene, const TestPlan& plan, PictureVisitor examine, PictureVisitor collect);

inline Allowance allowance_of(const Scene& scene) { return {scene.golden.tolerance, scene.golden.max_pixels}; }

}  // namespace wobble

// The frame pipeline: one simulation feeds every output, and simulating, drawing and encoding overlap.
#pragma once

#include <memory>
#include <vector>

#include "base/function_ref.hpp"
#include "encode/output.hpp"
#include "scene/checkpoints/store.hpp"
#include "scene/draw_frame.hpp"

namespace wobble {

struct RenderTarget {
  View view;
  std::unique_ptr<Output> output;
};

/// Draws `frames`, which rise, into every target and finishes them. The frames between are simulated and not drawn.
/// `on_progress` is told, one call at a time, how many are done. Memory does not grow with their number.
/// `on_study` is told the same of the pass that comes first for an output that needs one.
void render(
    const Scene& scene, Rational fps, const std::vector<int>& frames, const std::vector<RenderTarget>& targets,
    FunctionRef<void(int done)> on_progress, FunctionRef<void(int done, int total)> on_study = [](int, int) {},
    CheckpointStore* checkpoints = nullptr);

}  // namespace wobble

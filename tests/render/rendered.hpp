#pragma once

#include <map>

#include "render/render.hpp"
#include "support/scenes.hpp"

namespace wobble::testing {

using Frames = std::map<int, Image>;

/// Through the whole pipeline.
inline Frames rendered(const Scene& scene, const std::vector<int>& numbers, double scale = 1,
                       DebugLevel debug = DebugLevel::none) {
  struct Keeper : Output {
    explicit Keeper(Frames& kept) : frames(kept) {}
    void prepare(OutgoingFrame& /*frame*/) const override {}
    void write(const OutgoingFrame& frame) override { frames[frame.number] = *frame.image; }
    void finish() override {}
    Frames& frames;
  };
  Frames frames;
  std::vector<RenderTarget> targets;
  targets.push_back({View::scaled(scene.context.size, scale), std::make_unique<Keeper>(frames)});
  targets.back().view.debug = debug;
  render(scene, scene.context.fps, numbers, targets, [](int) {});
  return frames;
}

inline Image rendered(const std::string& yaml, int frame) { return rendered(scene_from(yaml), {frame})[frame]; }

}  // namespace wobble::testing

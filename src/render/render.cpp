#include "render/render.hpp"

#include <algorithm>
#include <optional>

#include "base/parallel.hpp"
#include "raster/filter/post_process.hpp"
#include "raster/rasterizer.hpp"
#include "render/debug_marks.hpp"
#include "render/frame_source.hpp"
#include "scene/draw_debug.hpp"
#include "scene/stepper.hpp"

namespace wobble {
namespace {

/// A frame on its way through the pipeline. Its buffers serve one frame after another.
struct Slot : SimulatedFrame {
  DisplayList list;
  /// One for each target.
  std::vector<OutgoingFrame> outgoing;
};

/// Draws each frame in each view. `prepare` is called for several frames at once, and `deliver` in order.
void draw_frames(const Scene& scene, Rational fps, const std::vector<int>& frames, const std::vector<View>& views,
                 bool mixes, CheckpointStore* checkpoints, FunctionRef<void(Slot&)> prepare,
                 FunctionRef<void(const Slot&)> deliver) {
  FrameSource source(scene, fps, frames, views, mixes, checkpoints);
  std::vector<Slot> slots(source.slots());
  const auto simulate = [&](std::size_t i) { return source.next(slots[i]); };
  const auto draw = [&](std::size_t i) {
    Slot& slot = slots[i];
    slot.images.resize(views.size());
    for (std::size_t view = 0; !scene.motion_blur && view < views.size(); ++view) {
      draw_frame(slot.snapshot, views[view], slot.list);
      const Post post = post_of(scene, slot.snapshot.surroundings->post, slot.snapshot.clip_time, views[view]);
      if (!post.any()) draw_debug(slot.snapshot, slot.number, views[view], slot.list);
      rasterize(slot.list, slot.images[view]);
      post_process(post, slot.images[view]);
      if (post.any()) add_debug_marks(slot.snapshot, slot.number, views[view], slot.images[view]);
    }
    slot.snapshot = {};
    prepare(slot);
  };
  run_pipeline(slots.size(), simulate, draw, [&](std::size_t i) { deliver(slots[i]); });
}

/// A scene is deterministic, so an output that needs to know what is coming gets a run of its own first.
void let_study(const Scene& scene, Rational fps, const RenderTarget& target, FunctionRef<void(int, int)> on_study,
               CheckpointStore* checkpoints) {
  const std::vector<int> frames = target.output->frames_to_study();
  if (frames.empty()) return;
  int done = 0;
  const auto study = [&](const Slot& slot) {
    target.output->study(slot.images[0]);
    on_study(++done, static_cast<int>(frames.size()));
  };
  draw_frames(scene, fps, frames, {target.view}, false, checkpoints, [](Slot&) {}, study);
  target.output->finish_studying();
}

}  // namespace

void render(const Scene& scene, Rational fps, const std::vector<int>& frames, const std::vector<RenderTarget>& targets,
            FunctionRef<void(int)> on_progress, FunctionRef<void(int, int)> on_study, CheckpointStore* checkpoints) {
  std::vector<View> views;
  std::vector<std::size_t> view_of_target;
  for (const RenderTarget& target : targets) {
    let_study(scene, fps, target, on_study, checkpoints);
    view_of_target.push_back(std::ranges::find(views, target.view) - views.begin());
    if (view_of_target.back() == views.size() && target.output->needs_pictures()) views.push_back(target.view);
  }

  const auto prepare = [&](Slot& slot) {
    slot.outgoing.resize(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      slot.outgoing[i].number = slot.number;
      if (targets[i].output->needs_pictures()) slot.outgoing[i].image = &slot.images[view_of_target[i]];
      slot.outgoing[i].sound = slot.sound;
      targets[i].output->prepare(slot.outgoing[i]);
    }
  };
  int done = 0;
  const auto write = [&](const Slot& slot) {
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i].output->write(slot.outgoing[i]);
    on_progress(++done);
  };
  const bool mixes =
      std::ranges::any_of(targets, [](const RenderTarget& target) { return target.output->needs_mix(); });
  draw_frames(scene, fps, frames, views, mixes, checkpoints, prepare, write);
  for (const RenderTarget& target : targets) target.output->finish();
}

}  // namespace wobble

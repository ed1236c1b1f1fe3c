#include "render/render.hpp"

#include <algorithm>
#include <optional>

#include "base/parallel.hpp"
#include "raster/rasterizer.hpp"
#include "render/motion_blur.hpp"
#include "scene/draw_debug.hpp"
#include "scene/stepper.hpp"

namespace wobble {
namespace {

/// A frame on its way through the pipeline. Its buffers serve one frame after another.
struct Slot {
  int number = 0;
  Snapshot snapshot;
  DisplayList list;
  /// One for each view.
  std::vector<Image> images;
  /// One for each target.
  std::vector<OutgoingFrame> outgoing;
};

/// Enough frames under way to keep every thread busy, unless they would take too much memory. Threads without a frame
/// then help with the bands of the others.
std::size_t slot_count(const std::vector<View>& views, std::size_t bodies) {
  constexpr std::size_t pixel_budget = 5 * 1920 * 1080;
  std::size_t pixels = 0;
  for (const View& view : views) pixels += view.size.pixel_count();
  // A large crowd keeps the threads busy by itself, and each body weighs on a slot as much as a hundred pixels.
  if (100 * bodies > pixel_budget / 2) return 1;
  const std::size_t wanted = thread_count() == 1 ? 1 : thread_count() + 1;
  return std::min(wanted, std::max<std::size_t>(pixel_budget / pixels, pixels > 4 * pixel_budget ? 1 : 2));
}

/// In bodies. A gel's point, with its share of the meshes, weighs about as much as one.
std::size_t bulk_of(const WorldState& world) {
  std::size_t count = world.bodies.size();
  for (const GelState& gel : world.gels) count += gel.points.size();
  return count;
}

/// Draws each frame in each view. `prepare` is called for several frames at once, and `deliver` in order.
void draw_frames(const Scene& scene, Rational fps, const std::vector<int>& frames, const std::vector<View>& views,
                 FunctionRef<void(Slot&)> prepare, FunctionRef<void(const Slot&)> deliver) {
  Stepper stepper(scene);
  // A frame before the first, where no shutter has opened yet.
  const std::size_t at_once = slot_count(views, bulk_of(stepper.at(-1 / fps).world));
  std::optional<MotionBlur> blur;
  if (scene.motion_blur) blur.emplace(scene, fps, views, at_once);
  // Blur draws a frame as it simulates it, so only the writing of one other can overlap that.
  std::vector<Slot> slots(blur ? std::min<std::size_t>(at_once, 2) : at_once);
  auto next = frames.begin();
  const auto simulate = [&](std::size_t i) {
    if (next == frames.end()) return false;
    slots[i].number = *next++;
    if (blur) {
      blur->draw(slots[i].number, stepper, slots[i].images);
    } else {
      slots[i].snapshot = stepper.at(slots[i].number / fps);
    }
    return true;
  };
  const auto draw = [&](std::size_t i) {
    Slot& slot = slots[i];
    slot.images.resize(views.size());
    for (std::size_t view = 0; !blur && view < views.size(); ++view) {
      draw_frame(slot.snapshot, views[view], slot.list);
      draw_debug(slot.snapshot, slot.number, views[view], slot.list);
      rasterize(slot.list, slot.images[view]);
    }
    slot.snapshot = {};
    prepare(slot);
  };
  run_pipeline(slots.size(), simulate, draw, [&](std::size_t i) { deliver(slots[i]); });
}

/// A scene is deterministic, so an output that needs to know what is coming gets a run of its own first.
void let_study(const Scene& scene, Rational fps, const RenderTarget& target, FunctionRef<void(int, int)> on_study) {
  const std::vector<int> frames = target.output->frames_to_study();
  if (frames.empty()) return;
  int done = 0;
  const auto study = [&](const Slot& slot) {
    target.output->study(slot.images[0]);
    on_study(++done, static_cast<int>(frames.size()));
  };
  draw_frames(scene, fps, frames, {target.view}, [](Slot&) {}, study);
  target.output->finish_studying();
}

}  // namespace

void render(const Scene& scene, Rational fps, const std::vector<int>& frames, const std::vector<RenderTarget>& targets,
            FunctionRef<void(int)> on_progress, FunctionRef<void(int, int)> on_study) {
  std::vector<View> views;
  std::vector<std::size_t> view_of_target;
  for (const RenderTarget& target : targets) {
    let_study(scene, fps, target, on_study);
    view_of_target.push_back(std::ranges::find(views, target.view) - views.begin());
    if (view_of_target.back() == views.size()) views.push_back(target.view);
  }

  const auto prepare = [&](Slot& slot) {
    slot.outgoing.resize(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      slot.outgoing[i].number = slot.number;
      slot.outgoing[i].image = &slot.images[view_of_target[i]];
      targets[i].output->prepare(slot.outgoing[i]);
    }
  };
  int done = 0;
  const auto write = [&](const Slot& slot) {
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i].output->write(slot.outgoing[i]);
    on_progress(++done);
  };
  draw_frames(scene, fps, frames, views, prepare, write);
  for (const RenderTarget& target : targets) target.output->finish();
}

}  // namespace wobble

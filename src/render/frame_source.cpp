#include "render/frame_source.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace wobble {
namespace {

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

}  // namespace

FrameSource::FrameSource(const Scene& scene, Rational fps, std::span<const int> frames, const std::vector<View>& views,
                         bool mixes, CheckpointStore* checkpoints)
    : fps_(fps),
      frames_(frames),
      has_pictures_(!views.empty()),
      has_checkpoints_(checkpoints != nullptr),
      stepper_(scene, Stepper::Events::discard, mixes ? Stepper::Cues::keep : Stepper::Cues::discard, checkpoints) {
  if (mixes) mixer_.emplace(scene, fps, frames);
  if (!has_pictures_) return;
  // A frame before the first, where no shutter has opened yet.
  slots_ = slot_count(views, bulk_of(stepper_.at(-1 / fps).world));
  if (!scene.motion_blur) return;
  blur_.emplace(scene, fps, views, slots_);
  // Blur draws a frame as it simulates it, so only the writing of one other can overlap that.
  slots_ = std::min<std::size_t>(slots_, 2);
}

bool FrameSource::next(SimulatedFrame& frame) {
  if (ahead_.empty() && frames_.empty()) return false;
  std::vector<Image> spare = std::move(frame.images);
  while (ahead_.empty() || (mixer_ && !mixer_->is_ready() && clock_ < mixer_->needed_time())) step(spare);
  if (mixer_ && !mixer_->is_ready()) listen_ahead();
  frame = std::move(ahead_.front());
  ahead_.pop_front();
  if (!blur_) frame.images = std::move(spare);
  if (mixer_) frame.sound = mixer_->take();
  return true;
}

/// In slow motion a tick may last for many frames, or for ever. A copy of the stepper finishes it, to learn its cues.
void FrameSource::listen_ahead() {
  Stepper scout = stepper_;
  scout.run_on(2);
  mixer_->listen(scout);
}

void FrameSource::step(std::vector<Image>& spare) {
  // A long way is gone in strides, so that its cues do not pile up, unless checkpoints may skip it.
  const Rational stride(1, 4);
  if (frames_.empty()) {
    stepper_.run_to(clock_ = mixer_->needed_time() + Rational(1, ticks_per_second));
  } else if (mixer_ && !has_checkpoints_ && clock_ + stride < (frames_.front() - 1) / fps_) {
    stepper_.run_to(clock_ = clock_ + stride);
  } else {
    SimulatedFrame& frame = ahead_.emplace_back(SimulatedFrame{frames_.front()});
    frames_ = frames_.subspan(1);
    clock_ = frame.number / fps_;
    if (blur_) {
      frame.images = std::exchange(spare, {});
      blur_->draw(frame.number, stepper_, frame.images);
    } else if (has_pictures_) {
      frame.snapshot = stepper_.at(clock_);
    } else if (mixer_) {
      stepper_.run_to(clock_);
    }
  }
  if (mixer_) mixer_->listen(stepper_);
}

}  // namespace wobble

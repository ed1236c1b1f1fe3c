#include "render/motion_blur.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/parallel.hpp"
#include "raster/filter/post_process.hpp"
#include "render/debug_marks.hpp"
#include "scene/cuts.hpp"

namespace wobble {
namespace {

static_assert(MotionBlurSpec::max_samples <= Exposure::max_pictures);

/// A light scene's time would go into fetching the sums from memory for every sample. A heavy one has no room for many.
std::size_t burst_length_of(const Scene& scene) { return scene.context.flat() && scene.parts <= 20'000 ? 8 : 1; }

}  // namespace

MotionBlur::MotionBlur(const Scene& scene, Rational fps, const std::vector<View>& views, std::size_t at_once)
    : scene_(&scene), fps_(fps), views_(views), burst_length_(burst_length_of(scene)), under_way_(at_once) {
  for (const View& view : views) exposures_.emplace_back(view.size);
}

std::vector<Rational> MotionBlur::times_of(int frame) const {
  const Rational middle = frame / fps_;
  const MotionBlurSpec& blur = *scene_->motion_blur;
  const double degrees = std::clamp(blur.shutter.at(middle.to_double()).degrees, 0.0, 360.0);
  const Rational open = Rational(std::llround(degrees * 100), 36'000) / fps_;
  // Nothing comes before a scene as it is written, so a shutter that is centred on that cannot open.
  if (open == 0 || (frame == 0 && scene_->warmup == 0)) return {middle};

  std::vector<Rational> times;
  times.reserve(blur.samples);
  for (int i = 0; i < blur.samples; ++i) {
    times.push_back(middle + open * Rational(2 * i + 1 - blur.samples, std::int64_t{2} * blur.samples));
  }
  std::erase_if(times, [&](Rational time) { return picture_cuts(*scene_, time, middle); });
  if (times.empty()) times.push_back(middle);
  return times;
}

void MotionBlur::draw(int frame, Stepper& stepper, std::vector<Image>& images) {
  const auto has_marks = [](const View& view) { return view.debug != DebugLevel::none; };
  const std::vector<Rational> times = times_of(frame);
  const Rational middle = frame / fps_;
  const auto cuts_at = [&](Rational time) {
    return std::ranges::count(objects_that_cut(*scene_, time, middle), true) > 0;
  };
  // What rules and live text will do cannot be foreseen.
  const bool cuts_early = scene_->reacts() || cuts_at(times.front());
  const bool cuts = cuts_early || cuts_at(times.back());

  // An object beyond a cut is drawn as it is at the frame's own time, so samples before that must wait for it.
  std::deque<Snapshot> waiting;
  std::shared_ptr<const Snapshot> own;
  const bool needs_own = cuts || std::ranges::any_of(views_, has_marks);
  const auto reach_middle = [&] {
    if (needs_own && !own) own = std::make_shared<const Snapshot>(stepper.at(middle));
  };
  if (cuts_early) {
    const auto later = std::ranges::lower_bound(times, middle);
    for (const Rational time : std::span(times.begin(), later)) waiting.push_back(stepper.at(time));
    reach_middle();
  }

  const auto sample_at = [&](Rational time) {
    if (time >= middle) reach_middle();
    Snapshot snapshot = waiting.empty() ? stepper.at(time) : std::move(waiting.front());
    if (!waiting.empty()) waiting.pop_front();
    if (cuts && own) {
      snapshot.beyond_cut = objects_that_cut(snapshot, *own);
      snapshot.frame = own;
      snapshot.surroundings = own->surroundings;
      snapshot.camera.go_by(own->surroundings);
    }
    return snapshot;
  };
  auto next = times.begin();
  const auto simulate = [&](std::size_t i) {
    std::vector<Snapshot>& snapshots = under_way_[i].snapshots;
    while (next != times.end() && snapshots.size() < burst_length_) snapshots.push_back(sample_at(*next++));
    return !snapshots.empty();
  };
  const auto expose = [&](std::size_t i) {
    Burst& burst = under_way_[i];
    burst.lists.resize(burst.snapshots.size());
    for (std::size_t view = 0; view < views_.size(); ++view) {
      parallel_for(burst.lists.size(),
                   [&](std::size_t k) { draw_frame(burst.snapshots[k], views_[view], burst.lists[k]); });
      exposures_[view].add(burst.lists);
    }
    burst.snapshots.clear();
  };
  run_pipeline(under_way_.size(), simulate, expose, [](std::size_t) {});
  reach_middle();

  images.resize(views_.size());
  for (std::size_t view = 0; view < views_.size(); ++view) {
    exposures_[view].develop(images[view]);
    const PostSpec& post = own ? own->surroundings->post : scene_->post;
    post_process(post_of(*scene_, post, middle.to_double(), views_[view]), images[view]);
    if (own) add_debug_marks(*own, frame, views_[view], images[view]);
  }
}

}  // namespace wobble

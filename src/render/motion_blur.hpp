#pragma once

#include <deque>
#include <vector>

#include "raster/exposure.hpp"
#include "scene/draw_frame.hpp"
#include "scene/stepper.hpp"

namespace wobble {

/// Draws frames as the mean of the pictures at several times while the shutter is open. Those are simulated and drawn
/// in a pipeline of their own, so memory does not grow with their number. Nothing shows from beyond a cut.
class MotionBlur {
 public:
  /// The scene must have a `motion_blur`, and must outlive this. A heavy one has `at_once` samples under way.
  MotionBlur(const Scene& scene, Rational fps, const std::vector<View>& views, std::size_t at_once);

  /// Draws a frame into one image for each view, and leaves the stepper no later than where the next shutter opens.
  void draw(int frame, Stepper& stepper, std::vector<Image>& images);

 private:
  /// Samples that are drawn together.
  struct Burst {
    std::vector<Snapshot> snapshots;
    std::vector<DisplayList> lists;
  };

  std::vector<Rational> times_of(int frame) const;

  const Scene* scene_;
  Rational fps_;
  std::vector<View> views_;
  /// One for each view.
  std::deque<Exposure> exposures_;
  std::size_t burst_length_;
  std::vector<Burst> under_way_;
};

}  // namespace wobble

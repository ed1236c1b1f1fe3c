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
  /// The scene must have a `motion_blur`, and must outlive this. Up to `at_once` samples are under way together.
  MotionBlur(const Scene& scene, Rational fps, const std::vector<View>& views, std::size_t at_once);

  /// Draws a frame into one image for each view, and leaves the stepper no later than where the next shutter opens.
  void draw(int frame, Stepper& stepper, std::vector<Image>& images);

 private:
  struct Sample {
    Snapshot snapshot;
    DisplayList list;
  };

  std::vector<Rational> times_of(int frame) const;

  const Scene* scene_;
  Rational fps_;
  std::vector<View> views_;
  /// One for each view.
  std::deque<Exposure> exposures_;
  std::vector<Sample> under_way_;
};

}  // namespace wobble

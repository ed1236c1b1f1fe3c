#pragma once

#include <vector>

#include "scene/draw_frame.hpp"
#include "scene/probe.hpp"

namespace wobble {

struct Expectation {
  const ExpectSpec* spec = nullptr;
  Probe probe;
  double least = 0;
  double most = 0;
  /// The frames that it covers, inclusive, unless the spec has a `time`.
  int first_frame = 0;
  int last_frame = 0;
};

/// A scene's `golden` and `expect`, held against the rest of it.
struct TestPlan {
  /// Rising.
  std::vector<int> frames;
  View view;
  std::vector<Expectation> expectations;
};

/// `scene` must outlive the plan. Throws a SceneError with every frame, time, object or field that is not there.
TestPlan plan_test(const Scene& scene);

}  // namespace wobble

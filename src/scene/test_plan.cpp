#include "scene/test_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scene/frame_list.hpp"
#include "scene/stepper.hpp"

namespace wobble {
namespace {

std::vector<int> golden_frames(const GoldenSpec& golden, int frame_count, Diagnostics& diagnostics) {
  std::set<int> frames;
  if (golden.frames.empty()) frames = {0, frame_count / 2, frame_count - 1};
  for (const PlacedText& item : golden.frames) {
    diagnostics.attempt(item.place, [&] {
      for (const int frame : parse_frame_list(item.text, frame_count)) frames.insert(frame);
    });
  }
  return {frames.begin(), frames.end()};
}

std::pair<double, double> limits_of(const ExpectSpec& spec) {
  if (spec.between) return {spec.between->x, spec.between->y};
  if (spec.equals) return {*spec.equals - spec.within, *spec.equals + spec.within};
  return {spec.at_least.value_or(-Aabb::endless), spec.at_most.value_or(Aabb::endless)};
}

std::pair<int, int> frames_of(const ExpectSpec& spec, const Scene& scene) {
  const Rational latest = spec.time.value_or(spec.until.value_or(spec.from.value_or(0)));
  if (latest > scene.duration) {
    throw InputError(fmt::format("{} s is past the end of the clip; give a time up to {}, or lengthen 'duration'",
                                 latest.to_double(), scene.duration.to_double()));
  }
  const Rational fps = scene.context.fps;
  const auto first = static_cast<int>((spec.from.value_or(0) * fps).ceil());
  const auto last = static_cast<int>((spec.until.value_or(scene.duration) * fps).floor());
  if (first > last || first >= scene.frame_count(fps)) {
    throw InputError("no frame falls in this span; widen it, or give a 'time'");
  }
  return {first, std::min(last, scene.frame_count(fps) - 1)};
}

std::vector<Expectation> expectations_of(const Scene& scene, Diagnostics& diagnostics) {
  std::vector<Expectation> expectations;
  if (scene.expect.empty()) return expectations;
  const Snapshot sample = Stepper(scene).at(0);
  for (const ExpectSpec& spec : scene.expect) {
    std::pair<int, int> frames;
    diagnostics.attempt(spec.time_place, [&] { frames = frames_of(spec, scene); });
    diagnostics.attempt(spec.value.place, [&] {
      const auto [least, most] = limits_of(spec);
      expectations.push_back({&spec, Probe(spec.value.text, sample), least, most, frames.first, frames.second});
    });
  }
  return expectations;
}

}  // namespace

TestPlan plan_test(const Scene& scene) {
  Diagnostics diagnostics;
  TestPlan plan{.frames = golden_frames(scene.golden, scene.frame_count(scene.context.fps), diagnostics),
                .expectations = expectations_of(scene, diagnostics)};
  diagnostics.attempt(scene.golden.place, [&] { plan.view = View::scaled(scene.context.size, scene.golden.scale); });
  diagnostics.throw_if_any();
  return plan;
}

}  // namespace wobble

#include "golden/motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "scene/stepper.hpp"

namespace wobble {
namespace {

std::string limits_in_words(const ExpectSpec& spec) {
  if (spec.between) return fmt::format("between {} and {}", spec.between->x, spec.between->y);
  if (spec.equals) {
    return fmt::format("{}{}", *spec.equals, spec.within > 0 ? fmt::format(" within {}", spec.within) : "");
  }
  if (spec.at_least && spec.at_most) return fmt::format("between {} and {}", *spec.at_least, *spec.at_most);
  return spec.at_least ? fmt::format("at least {}", *spec.at_least)
                       : fmt::format("at most {}", spec.at_most.value_or(0));
}

/// Follows one expectation through a run.
class Watch {
 public:
  Watch(const Expectation& expectation, Rational fps)
      : expectation_(expectation), spec_(*expectation.spec), fps_(fps) {}

  void add_times(std::set<Rational>& times) const {
    if (spec_.time) {
      times.insert(*spec_.time);
      return;
    }
    for (int frame = expectation_.first_frame; frame <= expectation_.last_frame; ++frame) times.insert(frame / fps_);
  }

  void look(Rational time, const Snapshot& snapshot) {
    if (!covers(time)) return;
    existed_ = existed_ || expectation_.probe.has_subject(snapshot);
    const std::vector<double> numbers = expectation_.probe.read(snapshot);
    if (numbers.empty()) return;
    ++seen_;
    const Sample sample{std::ranges::max(numbers, {}, [&](double number) { return excess(number); }), time};
    if (excess(sample.value) <= 0) return;
    if (failed_++ == 0) first_ = worst_ = sample;
    if (excess(sample.value) > excess(worst_.value)) worst_ = sample;
  }

  std::optional<Finding> finding() const {
    if (seen_ > 0 && failed_ == 0) return std::nullopt;
    Finding finding{Finding::Kind::expect,
                    fmt::format("expect failed at {}: {} should be {}", spec_.value.place.to_string(), spec_.value.text,
                                limits_in_words(spec_))};
    if (seen_ == 0) {
      finding.details.push_back(fmt::format("the {} does not exist {}", existed_ ? "item" : "object",
                                            spec_.time ? "at " + moment(*spec_.time) : "on any of those frames"));
      return finding;
    }
    finding.details.push_back("it is " + in_words(first_));
    if (failed_ > 1) {
      finding.details.push_back(
          fmt::format("it fails on {} of {}; the worst is {}", failed_, counted(seen_, "frame"), in_words(worst_)));
    }
    return finding;
  }

 private:
  struct Sample {
    double value = 0;
    Rational time;
  };

  bool covers(Rational time) const {
    if (spec_.time) return time == *spec_.time;
    const std::int64_t frame = nearest_frame(time);
    return frame / fps_ == time && frame >= expectation_.first_frame && frame <= expectation_.last_frame;
  }

  std::int64_t nearest_frame(Rational time) const { return nearest_whole(time * fps_); }

  /// How far outside the limits; not above 0 inside them.
  double excess(double number) const {
    return std::isfinite(number) ? std::max(expectation_.least - number, number - expectation_.most) : Aabb::endless;
  }

  std::string moment(Rational time) const {
    const std::int64_t frame = nearest_frame(time);
    return fmt::format("{:.6g} s{}", time.to_double(), frame / fps_ == time ? fmt::format(" (frame {})", frame) : "");
  }

  std::string in_words(const Sample& sample) const {
    // Short, unless that would read as a number that passes.
    std::string number = fmt::format("{:.6g}", sample.value);
    if (excess(parse_number(number).value_or(sample.value)) <= 0) number = fmt::format("{}", sample.value);
    return fmt::format("{} at {}", number, moment(sample.time));
  }

  const Expectation& expectation_;
  const ExpectSpec& spec_;
  Rational fps_;
  bool existed_ = false;
  int seen_ = 0;
  int failed_ = 0;
  Sample first_;
  Sample worst_;
};

}  // namespace

std::vector<Finding> check_motion(const Scene& scene, const TestPlan& plan,
                                  FunctionRef<void(int, const Snapshot&)> on_golden_frame) {
  const Rational fps = scene.context.fps;
  std::set<Rational> times;
  for (const int frame : plan.frames) times.insert(frame / fps);
  std::vector<Watch> watches;
  for (const Expectation& expectation : plan.expectations) watches.emplace_back(expectation, fps).add_times(times);

  Stepper stepper(scene);
  auto golden_frame = plan.frames.begin();
  for (const Rational time : times) {
    const Snapshot snapshot = stepper.at(time);
    for (Watch& watch : watches) watch.look(time, snapshot);
    if (golden_frame != plan.frames.end() && *golden_frame / fps == time) on_golden_frame(*golden_frame++, snapshot);
  }

  std::vector<Finding> findings;
  for (const Watch& watch : watches) {
    if (auto finding = watch.finding()) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace wobble

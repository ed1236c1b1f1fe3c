// Boxes and mixed shapes beside Box2D 2.4 and Chipmunk. Each engine is timed over the whole of the same scene, from the
// fall to the rest.
#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/rigid_engines.hpp"
#include "support/program.hpp"

namespace wobble::bench {
namespace {

constexpr double duration = 6;

/// Box2D v3 with ten substeps, which is the target, runs the heap this many times as fast as Box2D 2.4.
constexpr double lead_of_box2d_v3 = 2.4;

void race_the_peers(Report& report, const std::string& name, const Setup& setup) {
  std::array<std::unique_ptr<Engine>, 3> engines;
  const auto times = race(3, {[&] { (engines[0] = in_wobble(setup))->run(duration); },
                              [&] { (engines[1] = in_box2d(setup))->run(duration); },
                              [&] { (engines[2] = in_chipmunk(setup))->run(duration); }});
  const std::array<Survey, 3> ends{{{setup, *engines[0]}, {setup, *engines[1]}, {setup, *engines[2]}}};
  report.require(name + ": no body has left", std::ranges::all_of(ends, &Survey::is_contained));
  report.figure(name + ": wobble, per simulated second", times[0] * 1000 / duration, "ms");
  report.at_least("  times as fast as Box2D 2.4", times[1] / times[0], lead_of_box2d_v3, "x");
  report.figure("  times as fast as Chipmunk", times[2] / times[0], "x");
  const auto compare = [&](std::string_view what, double Survey::* figure, std::string_view unit) {
    report.figure(what, ends[0].*figure, unit);
    report.figure("    Box2D's", ends[1].*figure, unit);
    report.figure("    Chipmunk's", ends[2].*figure, unit);
  };
  compare("  mean overlap at the end", &Survey::mean_overlap, "%");
  compare("  mean speed at the end", &Survey::mean_speed, "px/s");
}

void race_itself(Report& report) {
  const auto on = [](int threads, int boxes) { with_threads(threads, [&] { in_wobble(heap(boxes))->run(duration); }); };
  const auto times = race(2, {[&] { on(1, 1000); }, [&] { on(1, 10'000); }, [&] { on(2, 10'000); }});
  report.at_most("A heap of 10,000: times as long as 1,000", times[1] / times[0], 13, "x");
  report.at_least("A heap of 10,000: two threads, times as fast as one", times[1] / times[2], 1.6, "x");
}

void race_at_rest(Report& report, const std::string& name, const Setup& setup) {
  const auto awake = in_wobble(setup);
  const auto resting = in_wobble(setup, Sleep::on);
  awake->run(20);
  resting->run(20);
  const auto times = race(3, {[&] { awake->run(1); }, [&] { resting->run(1); }});
  report.at_most(name + " after 20 s: its cost with sleep, against without", 100 * times[1] / times[0], 5, "%");
}

/// With sleep on, as users have it.
void render_the_heap(Report& report) {
  const Setup setup = heap(2000);
  std::string scene = fmt::format("size: [{}, 1240]\nduration: {}\nobjects:\n", setup.width, duration);
  for (const Setup::Body& box : setup.bodies) {
    scene +=
        fmt::format("- {{type: box, motion: dynamic, size: [20, 20], friction: {}, position: [{}, {}], angle: {}}}\n",
                    setup.friction, box.position.x, box.position.y + 1240, box.angle.degrees);
  }
  const testing::ScratchFolder folder;
  const auto timed = [&](const std::vector<std::string>& arguments) {
    return race(
        3, {[&] { report.require("the heap runs", testing::run_wobble(folder, arguments, scene).status == 0); }})[0];
  };
  report.figure("The heap through the program, to its last state, per simulated second",
                timed({"trace", "-", "--frames", "last", "--threads", "1"}) * 1000 / duration, "ms");
  report.at_least("  to 1080p PNG on two threads, against real time",
                  duration / timed({"render", "-", "--size", "1920x1080", "-o", "frames/", "--threads", "2"}), 1, "x");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble;
  using namespace wobble::bench;
  return run_benchmark("Boxes: six seconds on one thread, unless it says otherwise", [](Report& report) {
    with_threads(1, [&] {
      race_the_peers(report, "A pyramid of 820", pyramid(40));
      race_the_peers(report, "A heap of 2,000", heap(2000));
      race_the_peers(report, "A drum of 1,000", drum());
      race_at_rest(report, "The pyramid", pyramid(40));
      race_at_rest(report, "The heap", heap(2000));
    });
    race_itself(report);
    render_the_heap(report);
  });
}

// A pile of balls beside Chipmunk and Box2D. All three drop the same balls into the same box, let them settle, and are
// then timed on the pile.
#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/rigid_engines.hpp"
#include "support/program.hpp"

namespace wobble::bench {
namespace {

/// Fifty rigid rows have a mean height of 212 px. The peers' piles sink deep into themselves, so this asks little.
bool is_piled(const Survey& pile) { return pile.is_contained && pile.mean_height > 100 && pile.mean_height < 260; }

void race_the_peers(Report& report) {
  const Setup setup = ball_pile(10'000);
  const auto ours = in_wobble(setup);
  const auto chipmunk = in_chipmunk(setup);
  const auto box2d = in_box2d(setup);
  const auto falling = race(1, {[&] { ours->run(2); }, [&] { chipmunk->run(2); }, [&] { box2d->run(2); }});
  const auto piled = race(5, {[&] { ours->run(0.2); }, [&] { chipmunk->run(0.2); }, [&] { box2d->run(0.2); }});
  const std::array<Survey, 3> piles{{{setup, *ours}, {setup, *chipmunk}, {setup, *box2d}}};
  report.require("all three hold a pile", std::ranges::all_of(piles, is_piled));
  report.figure("wobble, per simulated second", piled[0] * 5000, "ms");
  report.at_least("times as fast as Chipmunk", piled[1] / piled[0], 8, "x");
  report.at_least("times as fast as Box2D 2.4", piled[2] / piled[0], 12, "x");
  report.figure("while falling and settling: times as fast as Chipmunk", falling[1] / falling[0], "x");
  report.figure("while falling and settling: times as fast as Box2D", falling[2] / falling[0], "x");
  report.at_most("mean overlap", piles[0].mean_overlap, 0.5, "%");
  report.figure("Chipmunk's", piles[1].mean_overlap, "%");
  report.figure("Box2D's", piles[2].mean_overlap, "%");
  report.figure("mean height", piles[0].mean_height, "px");
  report.figure("Chipmunk's", piles[1].mean_height, "px");
  report.figure("Box2D's", piles[2].mean_height, "px");
}

void race_itself(Report& report) {
  const Setup setup = ball_pile(100'000);
  const auto small = in_wobble(ball_pile(10'000));
  const auto large = in_wobble(setup);
  with_threads(2, [&] {
    small->run(2);
    large->run(2);
  });
  const auto on = [](int threads, Engine& pile) { with_threads(threads, [&] { pile.run(0.2); }); };
  const auto times = race(5, {[&] { on(1, *small); }, [&] { on(1, *large); }, [&] { on(2, *large); }});
  report.require("the large pile holds", is_piled({setup, *large}));
  report.at_most("100,000 balls: times as long as 10,000", times[1] / times[0], 13, "x");
  report.at_least("100,000 balls: two threads, times as fast as one", times[1] / times[2], 1.7, "x");
}

/// Through the whole program, at 1080p.
void weigh_large_crowds(Report& report) {
  const auto peak_megabytes = [&](const std::string& crowd) {
    const testing::ScratchFolder folder;
    const testing::Finished done = testing::run_wobble(folder, {"render", "-", "-o", "frames/", "--threads", "2"},
                                                       "{size: [1920, 1080], duration: 1.6, fps: 10, " + crowd + "}");
    report.require("100,000 balls render", done.status == 0);
    return done.peak_megabytes;
  };
  const std::string balls = "objects: [{type: ball, count: 100000, bounce: 0.2, ";
  report.at_most("100,000 balls, 50 rows deep: peak memory",
                 peak_megabytes("world: {bounds: [[0, 480], [21000, 1080]]}, " + balls + "radius: 5}]"), 200, "MB");
  report.at_most("100,000 balls collapsing from a full screen: peak memory", peak_megabytes(balls + "radius: 1.5}]"),
                 200, "MB");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble;
  return bench::run_benchmark("Piled balls: 10,000 on one thread, unless it says otherwise", [](bench::Report& report) {
    bench::weigh_large_crowds(report);  // first, since a child's peak counts this process's memory
    with_threads(1, [&] { bench::race_the_peers(report); });
    bench::race_itself(report);
  });
}

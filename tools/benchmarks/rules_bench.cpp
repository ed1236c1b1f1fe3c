// What rules and their sounds cost, beside the same scene without them.
#include <fmt/core.h>

#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

/// A gas, whose balls hit one another and the walls about a thousand times a second.
const std::string gas = R"(
world: {gravity: [0, 0]}
counters: {hits: 0}
objects: [{type: ball, name: b, count: 220, radius: 8, spray: 1000, bounce: 1, friction: 0}]
)";

class Runs {
 public:
  testing::Finished wobble(const std::string& scene, std::vector<std::string> words) const {
    folder_.write("s.yaml", scene);
    words.insert(words.begin(), testing::wobble_program());
    words.emplace_back("s.yaml");
    return run_in(folder_, words);
  }

 private:
  testing::ScratchFolder folder_;
};

void answer_hits(const Runs& runs, Report& report) {
  const auto with = [](const std::string& actions) {
    return fmt::format("{}duration: 60\nrules: [{{when: {{hit: b}}, do: [{}]}}]", gas, actions);
  };
  const std::string counted = runs.wobble(with("{add: hits, value: 1}"), {"trace", "--frames", "last"}).out;
  const double rate = std::stod(counted.substr(counted.find("\"hits\":") + 7)) / 60;
  report.figure("hits", rate, "a second");
  report.require("there are a thousand hits a second", rate >= 1000);

  const auto mix = [&](const std::string& actions) { runs.wobble(with(actions), {"render", "-o", "mix.wav"}); };
  const std::string mute = "{sound: pop, notes: rest}";
  const std::vector<double> seconds =
      race(3, {[&] { mix(mute); }, [&] { mix("{sound: pluck, notes: [C4, E4, G4, C5]}"); },
               [&] { mix(mute + ", {add: hits, value: 1}, {set: this.fill, cycle: [red, blue], over: 0.1}"); }});
  report.figure("simulating a second, and mixing silence", 1000 * seconds[0] / 60, "ms");
  report.at_most("a pluck at each hit adds", 1000 * (seconds[1] - seconds[0]) / 60, 20, "ms");
  report.at_most("counting and recolouring at each hit adds", 1000 * (seconds[2] - seconds[0]) / 60, 20, "ms");
}

void play_for_an_hour(const Runs& runs, Report& report) {
  const auto peak = [&](int seconds) {
    const std::string scene = fmt::format(
        "{{duration: {}, rules: [{{when: {{every: 1ms}}, do: {{sound: pop, notes: [C4, G4]}}}}]}}", seconds);
    return runs.wobble(scene, {"render", "-o", "mix.wav"}).peak_megabytes;
  };
  const double minute = peak(60);
  report.figure("peak memory for a minute of 1,000 sounds a second", minute, "MB");
  report.at_most("an hour takes more by", peak(3600) - minute, 5, "MB");
}

void spawn_many(const Runs& runs, Report& report) {
  const std::string scene = R"y(
duration: 100
objects: [{type: ball, name: chip, radius: 2, start: never, end: 0.1}]
rules: [{when: {every: 1ms}, do: {spawn: chip, position: "$(random([0, 0], [1280, 600]))"}}])y";
  double megabytes = 0;
  const auto run = [&] { megabytes = runs.wobble(scene, {"trace", "--frames", "last"}).peak_megabytes; };
  report.figure("100,000 balls that are spawned and end", race(2, {run})[0], "s");
  report.figure("their peak memory", megabytes, "MB");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Rules and sound", [](Report& report) {
    keep_to_two_cores();
    const Runs runs;
    answer_hits(runs, report);
    play_for_an_hour(runs, report);
    spawn_many(runs, report);
  });
}

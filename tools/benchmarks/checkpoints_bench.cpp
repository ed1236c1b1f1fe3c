// The last of ten shards of a heavy simulation, without checkpoints and with those that a whole render in another
// colour has left.
#include <fmt/core.h>

#include <array>

#include "base/files.hpp"
#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

/// The paddle keeps them awake.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> motions{{
    {"balls", "{type: ball, name: it, count: 6000, radius: 3}]"},
    {"boxes",
     "{type: box, motion: dynamic, size: [14, 14], repeat: 1500, position: '$([20 + i % 60 * 20, 20 + floor(i / 60) * "
     "18])'}]"},
    {"gels",
     "{type: gel, lattice: [6, 6], spacing: 10, repeat: 48, position: '$([60 + i % 16 * 75, 60 + floor(i / 16) * "
     "80])'}]"},
    {"liquid", "{type: liquid, area: [[0, 460], [1280, 720]], spacing: 4}]"},
    {"fish that flee",
     "{type: chain, skin: fish, count: 400, scale: 0.15, position: {wander: {}}, flee: {from: paddle, radius: 200}}]"},
    {"rules that spawn",
     "{type: ball, name: it, radius: 4, start: never}], rules: [{when: {every: 0.004}, do: {spawn: it, "
     "position: '$(random([20, 20], [1260, 200]))'}}, {when: {hit: [it, paddle]}, do: [{set: this.fill, value: red}, "
     "{sound: pop}]}]"},
}};

void measure(Report& report) {
  keep_to_two_cores();
  for (const auto& [name, objects] : motions) {
    const testing::ScratchFolder folder;
    folder.write("s.yaml",
                 fmt::format("{{duration: 20, objects: [{{type: rod, name: paddle, from: [440, 510], to: [840, 510], "
                             "radius: 10, angular_velocity: 90}}, {}}}",
                             objects));
    const auto seconds_to = [&](const std::string& out, std::vector<std::string> flags) {
      flags.insert(flags.begin(), {testing::wobble_program(), "render", "s.yaml", "--scale", "0.5", "-o", out});
      return seconds_of([&] { run_in(folder, flags); });
    };
    const double cold = seconds_to("cold/", {"--shard", "10/10"});
    seconds_to("whole/", {"--fps", "2", "--set", "paddle.fill=red", "--cache", "cache"});
    const double warm = seconds_to("warm/", {"--shard", "10/10", "--cache", "cache"});
    report.require("the frames are the same",
                   read_file(folder / "cold/0599.png") == read_file(folder / "warm/0599.png"));
    report.at_most(fmt::format("{}: of the {:.1f} s without", name, cold), 100 * warm / cold, 25, "%");
  }
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("The last of ten shards, from checkpoints, on two cores",
                       [](Report& report) { measure(report); });
}

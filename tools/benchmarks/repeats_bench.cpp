// A short scene may stand for very many objects, and a batch for very many renders.
#include <fmt/core.h>

#include "benchmarks/harness.hpp"
#include "benchmarks/programs.hpp"

namespace wobble::bench {
namespace {

void read_many(const std::string& what, const std::string& object, Report& report) {
  const testing::ScratchFolder folder;
  folder.write("s.yaml", "vars: {colours: [tomato, gold, teal]}\nworld: {bounds: none}\nobjects:\n- {" + object + "}");
  const std::string last = run_in(folder, {testing::wobble_program(), "info", "s.yaml"}).out;
  report.require("there are 100,000 objects", std::ranges::count(last, '{') == 100'001);
  double megabytes = 0;
  const auto check = [&] { megabytes = run_in(folder, {testing::wobble_program(), "check", "s.yaml"}).peak_megabytes; };
  report.at_most(what, race(3, {check})[0], 2, "s");
  report.at_most(what, megabytes, 300, "MB");
}

void render_rows(Report& report) {
  constexpr int rows = 200;
  const testing::ScratchFolder folder;
  std::string table = "name,stars\n";
  for (int row = 0; row < rows; ++row) table += fmt::format("Guest number {},{}\n", row, 4 + row % 2);
  folder.write("rows.csv", table);
  const auto render_on = [&](const std::string& threads) {
    run_in(folder, {testing::wobble_program(), "render", testing::project_folder() / "scenes/variants.yaml", "--data",
                    "rows.csv", "--frames", "45", "--threads", threads, "-o", "{row}.png"});
  };
  const std::vector<double> seconds = race(3, {[&] { render_on("1"); }, [&] { render_on("2"); }});
  report.figure("stills from a table, on two threads", rows / seconds[1], "rows/s");
  report.at_least("two threads against one", seconds[0] / seconds[1], 1.7, "times");
}

void measure(Report& report) {
  keep_to_two_cores();
  const std::string placed =
      R"y(position: ["$(i % 400 * 30)", "$(floor(i / 400) * 70)"], fill: "$(colours[i % 3])", )y";
  read_many("100,000 dynamic boxes", placed + "type: box, motion: dynamic, size: [8, 60], repeat: 100000", report);
  read_many("100,000 dynamic balls", placed + "type: ball, radius: 4, repeat: 100000", report);
  read_many("100,000 numbered texts", placed + "type: text, text: No. $(i), repeat: 100000", report);
  read_many("1,000 groups of 99 boxes",
            "type: group, repeat: {count: 1000, index: row, step: [0, 70]}, objects: [{" + placed +
                "type: box, size: [8, 60], repeat: 99}]",
            report);
  render_rows(report);
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble::bench;
  return run_benchmark("Reading and making repeated objects, and rendering rows",
                       [](Report& report) { measure(report); });
}

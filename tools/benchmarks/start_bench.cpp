// A script that calls wobble thousands of times pays for every millisecond of its start.
#include "benchmarks/harness.hpp"
#include "support/program.hpp"

int main() {
  using namespace wobble;
  return bench::run_benchmark("wobble check scenes/hacky_sack.yaml", [](bench::Report& report) {
    const std::vector<std::string> command{testing::wobble_program(), "check",
                                           testing::project_folder() / "scenes/hacky_sack.yaml"};
    const auto check = [&] { report.require("the scene is sound", testing::run(command).status == 0); };
    report.at_most("from start to end", bench::race(100, {check})[0] * 1000, 10, "ms");
  });
}

#include "benchmarks/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <limits>

#include "base/memory.hpp"

namespace wobble::bench {
namespace {

void print_row(std::string_view what, double value, std::string_view unit, std::string_view verdict) {
  fmt::print("  {:<58}{:>10.2f} {:<8}{}\n", what, value, unit, verdict);
  std::fflush(stdout);
}

}  // namespace

double seconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> race(int rounds, const std::vector<FunctionRef<void()>>& contestants) {
  std::vector<double> fastest(contestants.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contestants.size(); ++i) fastest[i] = std::min(fastest[i], seconds_of(contestants[i]));
  }
  return fastest;
}

Report::Report(std::string_view title) { fmt::print("\n{}\n", title); }

void Report::figure(std::string_view what, double value, std::string_view unit) const {
  print_row(what, value, unit, "");
}

void Report::at_least(std::string_view what, double value, double target, std::string_view unit) const {
  print_row(what, value, unit, fmt::format("at least {}: {}", target, value >= target ? "met" : "MISSED"));
}

void Report::at_most(std::string_view what, double value, double target, std::string_view unit) const {
  print_row(what, value, unit, fmt::format("at most {}: {}", target, value <= target ? "met" : "MISSED"));
}

void Report::require(std::string_view what, bool holds) {
  if (!holds) fmt::print("  FAILED: {}\n", what);
  sound_ = sound_ && holds;
}

int run_benchmark(std::string_view title, FunctionRef<void(Report&)> body) noexcept {
  keep_freed_memory();  // as the program does, and for the peers too
  try {
    Report report(title);
    body(report);
    return report.status();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "  FAILED: %s\n", error.what());
    return 1;
  }
}

}  // namespace wobble::bench

#pragma once

#include <string_view>
#include <vector>

#include "base/function_ref.hpp"

namespace wobble::bench {

/// The wall-clock seconds that `work` takes.
double seconds_of(FunctionRef<void()> work);

/// Runs the contestants in turn, `rounds` times over, and gives each one's fastest time in seconds. Taking turns
/// spreads the machine's noise over all of them.
std::vector<double> race(int rounds, const std::vector<FunctionRef<void()>>& contestants);

/// Prints a benchmark's figures beside their targets. A missed target is reported and is no failure; a failed
/// `require` is, because then the figures compare different work.
class Report {
 public:
  explicit Report(std::string_view title);

  void figure(std::string_view what, double value, std::string_view unit) const;
  void at_least(std::string_view what, double value, double target, std::string_view unit) const;
  void at_most(std::string_view what, double value, double target, std::string_view unit) const;
  void require(std::string_view what, bool holds);

  /// For `main` to return.
  int status() const { return sound_ ? 0 : 1; }

 private:
  bool sound_ = true;
};

/// Runs a benchmark's body, turning an exception into a message and a failure.
int run_benchmark(std::string_view title, FunctionRef<void(Report&)> body) noexcept;

}  // namespace wobble::bench

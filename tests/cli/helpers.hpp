// What the tests of the whole program share.
#pragma once

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "support/checks.hpp"
#include "support/program.hpp"

namespace wobble::testing {

using Words = std::vector<std::string>;

/// Waits for another process to make `condition` true, however slow the machine. False after a minute.
template <class Condition>
bool eventually(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

}  // namespace wobble::testing

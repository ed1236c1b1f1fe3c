// Small tools that the tests of several layers share.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "base/vec.hpp"

namespace wobble::testing {

/// The message of the `Kind` of error that `action` throws, or "no error".
template <class Kind = InputError, class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Kind& error) {
    return error.what();
  }
  return "no error";
}

inline ::testing::AssertionResult contains(std::string_view text, std::string_view part) {
  return ::testing::AssertionResult(text.find(part) != std::string_view::npos)
         << "looking for \"" << part << "\" in \"" << text << '"';
}

inline ::testing::AssertionResult near(Vec3 actual, Vec3 expected, double tolerance = 1e-9) {
  return ::testing::AssertionResult(length(actual - expected) <= tolerance)
         << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is " << length(actual - expected) << " from ("
         << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

/// Expects `compute` to give equal results on every SIMD target of this CPU and on several thread counts.
template <class Compute>
void expect_same_everywhere(const Compute& compute) {
  const auto reference = compute();
  for (const SimdTarget target : simd_targets()) {
    use_simd_target(target);
    EXPECT_TRUE(compute() == reference) << "on " << name_of(target);
  }
  use_simd_target(simd_targets().front());
  for (const int threads : {1, 3}) {
    with_threads(threads, [&] { EXPECT_TRUE(compute() == reference) << "on " << threads << " threads"; });
  }
}

}  // namespace wobble::testing

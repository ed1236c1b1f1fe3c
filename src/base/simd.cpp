#include "base/simd.hpp"

#include <array>
#include <atomic>

namespace wobble {
namespace {

std::atomic<SimdTarget>& chosen() {
  static std::atomic<SimdTarget> target = simd_targets().front();
  return target;
}

}  // namespace

std::string_view name_of(SimdTarget target) {
  constexpr std::array names{"portable", "SSE4", "AVX2", "NEON"};
  return names[static_cast<std::size_t>(target)];
}

std::vector<SimdTarget> simd_targets() {
  std::vector<SimdTarget> targets;
#if defined(__x86_64__)
  // Every CPU with AVX2, BMI2 and FMA also has F16C, the last thing that Highway's target may use.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    targets.push_back(SimdTarget::avx2);
  }
  if (__builtin_cpu_supports("sse4.2")) targets.push_back(SimdTarget::sse4);
#elif defined(__aarch64__)
  targets.push_back(SimdTarget::neon);
#endif
  targets.push_back(SimdTarget::portable);
  return targets;
}

SimdTarget simd_target() { return chosen().load(std::memory_order_relaxed); }

void use_simd_target(SimdTarget target) { chosen().store(target, std::memory_order_relaxed); }

}  // namespace wobble

// For files of Highway kernels, which are compiled once for each SimdTarget:
//
//     #include "base/simd_kernel.hpp"
//     #define HWY_TARGET_INCLUDE "layer/this_file.cpp"
//     #include <hwy/foreach_target.h>
//     #include <hwy/highway.h>
//
//     HWY_BEFORE_NAMESPACE();
//     namespace wobble::HWY_NAMESPACE { void halve(std::span<float> values) { ... } }
//     HWY_AFTER_NAMESPACE();
//
//     #if HWY_ONCE
//     void wobble::halve(std::span<float> values) { WOBBLE_KERNEL(halve)(values); }
//     #endif
//
// Only Highway's headers are used. Its own dispatcher lives in a shared library that calibrates a timer when it is
// loaded, which would add 6 ms to every start.
#pragma once

// One for each SimdTarget. Every release of Highway adds targets, which must stay off.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128))
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLE_PCLMUL_AES
#define HWY_IS_DEBUG_BUILD 0  // its assertions call into the shared library
// The portable target is then four emulated lanes rather than one, so every operation exists. The compiler bug that
// Highway fears (GCC 106322) strikes CPUs that have no vector unit.
#define HWY_BROKEN_EMU128 0

#include "base/simd.hpp"

/// The build of the function `name` for the SimdTarget in use.
#if defined(__x86_64__)
#define WOBBLE_KERNEL(name)                                                \
  (::wobble::simd_target() == ::wobble::SimdTarget::avx2   ? &N_AVX2::name \
   : ::wobble::simd_target() == ::wobble::SimdTarget::sse4 ? &N_SSE4::name \
                                                           : &N_EMU128::name)
#elif defined(__aarch64__)
#define WOBBLE_KERNEL(name) (::wobble::simd_target() == ::wobble::SimdTarget::neon ? &N_NEON::name : &N_EMU128::name)
#else
#define WOBBLE_KERNEL(name) (&N_EMU128::name)
#endif

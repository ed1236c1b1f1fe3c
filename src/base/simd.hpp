// Chooses the instruction set that the Highway kernels run on. No choice changes a result.
#pragma once

#include <string_view>
#include <vector>

namespace wobble {

enum class SimdTarget { portable, sse4, avx2, neon };

std::string_view name_of(SimdTarget target);

/// Those that this CPU can run, from the fastest to the portable one.
std::vector<SimdTarget> simd_targets();

/// The fastest, until another is chosen. The choice applies to the whole process.
SimdTarget simd_target();
void use_simd_target(SimdTarget target);

}  // namespace wobble

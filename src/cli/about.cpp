#include "cli/about.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/simd.hpp"
#include "base/version.hpp"
#include "encode/video_module.hpp"

namespace wobble {
namespace {

std::string video_libraries() {
  try {
    return video_module("write video").versions();
  } catch (const OutputError& error) {
    return error.what();
  }
}

}  // namespace

std::string_view release_name() { return "wobble " WOBBLE_VERSION; }

std::string version_report() {
  return fmt::format("{} (engine revision {}, {})\nbuilt with: {}\nvideo: {}", release_name(), engine_revision,
                     name_of(simd_target()), WOBBLE_BUILT_WITH, video_libraries());
}

}  // namespace wobble

#include "encode/video_module.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// The module lies beside the program in a build folder, and in a library folder once installed.
fs::path find_module() {
  std::error_code ignored;
  fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  if (folder.filename() == "tests" || folder.filename() == "benchmarks") folder = folder.parent_path();
  fs::path installed = (folder / WOBBLE_INSTALLED_MODULE_FOLDER / WOBBLE_VIDEO_MODULE).lexically_normal();
  fs::path built = folder / WOBBLE_VIDEO_MODULE;
  if (fs::exists(built, ignored)) return built;
  if (fs::exists(installed, ignored)) return installed;
  throw VideoFailure(
      fmt::format("the video module is neither at {} nor at {}; build with -DWOBBLE_VIDEO=ON, or use PNG, GIF, FLC or "
                  "y4m, which need no module",
                  quote(built.string()), quote(installed.string())));
}

const VideoModule* load_module() {
  // It is never unloaded: libav's threads and exit handlers live in it.
  void* const library = ::dlopen(find_module().c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = library != nullptr ? ::dlsym(library, "wobble_video_module") : nullptr;
  if (entry == nullptr) {
    const std::string_view reason = ::dlerror();
    const bool no_room =
        reason.find("failed to map") != std::string_view::npos || reason.find("cannot map") != std::string_view::npos;
    throw VideoFailure(fmt::format("the video module does not load ({}); {}", reason,
                                   no_room ? "allow more memory, as its libraries take some 200 MB of address space"
                                           : "install FFmpeg's libraries, or build wobble again"));
  }
  return reinterpret_cast<decltype(&wobble_video_module)>(entry)();
}

}  // namespace

const VideoModule& video_module(const std::string& purpose) {
  try {
    static const VideoModule* const loaded = load_module();
    return *loaded;
  } catch (const VideoFailure& failure) {
    throw OutputError(fmt::format("cannot {}: {}", purpose, failure.what()));
  }
}

}  // namespace wobble

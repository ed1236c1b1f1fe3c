#include "cli/watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

#include "base/inputs.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds between_looks(50);

/// Not an error, so it passes through whatever reports those.
struct Superseded {};

class WatchedScene {
 public:
  explicit WatchedScene(std::string path) : path_(std::move(path)) {}

  /// Whether the files differ from those last read, and have been left alone since the last look: a save may take
  /// several steps.
  bool is_due() {
    const FileStamps before = std::exchange(seen_, read_.renewed());
    return seen_ != read_ && seen_ == before;
  }

  void update(WatchedRender render) {
    forget_input_stamps();
    const Clock::time_point start = Clock::now();
    Clock::time_point next_look = start + between_looks;
    const auto poll = [&] {
      if (Clock::now() < next_look) return;
      next_look = Clock::now() + between_looks;
      if (const FileStamps stamps = input_stamps(); stamps != stamps.renewed()) throw Superseded();
    };
    try {
      const ExitCode result = reporting_errors([&] {
        render(path_, poll);
        return ExitCode::done;
      });
      const std::chrono::duration<double> taken = Clock::now() - start;
      say(result == ExitCode::done ? fmt::format("is rendered ({:.2f} s); watching for changes", taken.count())
                                   : "failed; watching for changes");
    } catch (const Superseded&) {
      say("changed; starting again");
    }
    read_ = input_stamps();
  }

 private:
  void say(const std::string& news) const {
    std::fprintf(stderr, "wobble: %s %s\n", quote(path_).c_str(), news.c_str());
  }

  std::string path_;
  FileStamps read_;
  FileStamps seen_;
};

}  // namespace

void watch_scenes(const Arguments& arguments, WatchedRender render) {
  const std::vector<std::string>& scenes = arguments.all("SCENE");
  if (std::ranges::count(scenes, "-") > 0) {
    throw InputError("--watch cannot watch standard input; name the scene's file");
  }
  if (std::ranges::count(arguments.all("--output"), "-") > 0) {
    throw InputError("--watch replaces its outputs, which standard output cannot do; name a file with -o");
  }
  std::vector<WatchedScene> watched(scenes.begin(), scenes.end());
  for (WatchedScene& scene : watched) scene.update(render);
  while (true) {
    std::this_thread::sleep_for(between_looks);
    for (WatchedScene& scene : watched) {
      if (scene.is_due()) scene.update(render);
    }
  }
}

}  // namespace wobble

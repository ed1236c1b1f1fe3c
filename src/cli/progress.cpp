#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace wobble {
namespace {

std::string clock_text(double seconds) {
  const auto whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

int terminal_columns() {
  winsize window{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

}  // namespace

std::string progress_bar(int done, int total, double seconds, int columns) {
  const double rate = done / std::max(seconds, 1e-6);
  std::string figures = fmt::format("{}/{} frames", done, total);
  if (done > 0) {
    figures += fmt::format(", {:.{}f}/s, ", rate, rate < 10 ? 1 : 0);
    figures += done < total ? clock_text((total - done) / rate) + " left" : "took " + clock_text(seconds);
  }
  const int width = std::min(columns - 48, 32);
  if (width < 8) return figures.substr(0, columns);
  const auto filled = static_cast<std::size_t>(std::int64_t{width} * done / total);
  return fmt::format("[{:-<{}}] {}", std::string(filled, '#'), width, figures).substr(0, columns);
}

Progress::Progress(Style style, std::string scene, int total) : style_(style), scene_(std::move(scene)), total_(total) {
  if (style_ == Style::bar) update(0);
}

Progress::~Progress() {
  if (style_ == Style::bar) std::fputs("\n", stderr);
}

void Progress::update(int done) {
  const Clock::time_point now = Clock::now();
  if (style_ == Style::json) {
    using Json = nlohmann::ordered_json;
    const Json line = {{"scene", scene_}, {"done", done}, {"total", total_}};
    std::fprintf(stderr, "%s\n", line.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
  } else if (style_ == Style::bar && (done == total_ || now - shown_ > std::chrono::milliseconds(100))) {
    shown_ = now;
    const double seconds = std::chrono::duration<double>(now - start_).count();
    std::fprintf(stderr, "\r%s\x1b[K", progress_bar(done, total_, seconds, terminal_columns() - 1).c_str());
  }
}

}  // namespace wobble

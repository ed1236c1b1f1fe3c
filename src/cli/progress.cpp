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

using Json = nlohmann::ordered_json;

void print_line(Json line, std::optional<std::size_t> row) {
  if (row) line["row"] = *row;
  std::fprintf(stderr, "%s\n", line.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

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

std::string progress_bar(int done, int total, double seconds, int columns, int kept, std::string_view things) {
  const double rate = (done - kept) / std::max(seconds, 1e-6);
  std::string figures = fmt::format("{}/{} {}", done, total, things);
  if (done > kept) {
    figures += fmt::format(", {:.{}f}/s, ", rate, rate < 10 ? 1 : 0);
    figures += done < total ? clock_text((total - done) / rate) + " left" : "took " + clock_text(seconds);
  }
  const int width = std::min(columns - 48, 32);
  if (width < 8) return figures.substr(0, columns);
  const auto filled = static_cast<std::size_t>(total > 0 ? std::int64_t{width} * done / total : width);
  return fmt::format("[{:-<{}}] {}", std::string(filled, '#'), width, figures).substr(0, columns);
}

Progress::Progress(Style style, std::string scene, int total, int kept, std::optional<std::size_t> row)
    : style_(style), scene_(std::move(scene)), total_(total), kept_(kept), row_(row) {
  // With nothing left to do, no update would follow.
  if (style_ == Style::bar || kept_ == total_) update(0);
}

Progress::Progress(Style style, int rows) : style_(style), total_(rows), kept_(0), things_("rows") { update(0); }

Progress::~Progress() {
  if (style_ == Style::bar) std::fputs("\n", stderr);
}

void Progress::update(int finished) {
  if (style_ == Style::json) print_line({{"scene", scene_}, {"done", kept_ + finished}, {"total", total_}}, row_);
  if (style_ == Style::bar) show_bar("", kept_ + finished, total_, kept_);
}

void Progress::update_study(int studied, int count) {
  if (style_ == Style::json) {
    print_line({{"scene", scene_}, {"done", kept_}, {"total", total_}, {"palette", {studied, count}}}, row_);
  }
  if (style_ == Style::bar) show_bar("palette ", studied, count, 0);
  if (studied == count) start_ = Clock::now();
}

void Progress::show_bar(const std::string& label, int done, int total, int kept) {
  const Clock::time_point now = Clock::now();
  if (done < total && now - shown_ < std::chrono::milliseconds(100)) return;
  shown_ = now;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const int columns = std::max(terminal_columns() - 1 - static_cast<int>(label.size()), 0);
  std::fprintf(stderr, "\r%s%s\x1b[K", label.c_str(),
               progress_bar(done, total, seconds, columns, kept, things_).c_str());
}

}  // namespace wobble

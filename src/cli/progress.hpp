#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace wobble {

/// Shows on stderr how far a render has come.
class Progress {
 public:
  enum class Style { none, bar, json };

  /// `kept` of the `total` frames are done from the start. A `row` of --data counts from 1.
  Progress(Style style, std::string scene, int total, int kept = 0, std::optional<std::size_t> row = {});
  /// A bar of rows in place of frames.
  Progress(Style style, int rows);
  /// Ends the bar's line, so that an error starts on its own.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// The frames finished so far, without the kept ones.
  void update(int finished);
  /// A pass that chooses a palette, before any frame is finished.
  void update_study(int studied, int count);

 private:
  using Clock = std::chrono::steady_clock;

  void show_bar(const std::string& label, int done, int total, int kept);

  Style style_;
  std::string scene_;
  int total_;
  int kept_;
  std::optional<std::size_t> row_;
  std::string_view things_ = "frames";
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_;
};

/// One state of the bar, at most `columns` wide. `kept` of the frames that are done took no time.
std::string progress_bar(int done, int total, double seconds, int columns, int kept = 0,
                         std::string_view things = "frames");

}  // namespace wobble

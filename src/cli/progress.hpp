#pragma once

#include <chrono>
#include <string>

namespace wobble {

/// Shows on stderr how far a render has come.
class Progress {
 public:
  enum class Style { none, bar, json };

  Progress(Style style, std::string scene, int total);
  /// Ends the bar's line, so that an error starts on its own.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(int done);

 private:
  using Clock = std::chrono::steady_clock;

  Style style_;
  std::string scene_;
  int total_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_;
};

/// One state of the bar, at most `columns` wide.
std::string progress_bar(int done, int total, double seconds, int columns);

}  // namespace wobble

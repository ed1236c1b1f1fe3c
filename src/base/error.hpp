#pragma once

#include <stdexcept>
#include <string>

namespace wobble {

/// The process's exit statuses, which scripts depend on.
enum class ExitCode { done = 0, different = 1, bad_input = 2, output_failed = 3, diverged = 4 };

/// A failure that the user can mend. The message names the place and the cure, in lower case and without a full stop.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ExitCode code() const { return code_; }

  /// The message as it is shown on stderr.
  virtual std::string report() const { return std::string("wobble: error: ") + what(); }

 private:
  ExitCode code_;
};

/// A bad flag, scene or input file.
class InputError : public Error {
 public:
  explicit InputError(const std::string& message) : Error(ExitCode::bad_input, message) {}
};

/// An output that could not be written or encoded. The message names it.
class OutputError : public Error {
 public:
  explicit OutputError(const std::string& message) : Error(ExitCode::output_failed, message) {}
};

}  // namespace wobble

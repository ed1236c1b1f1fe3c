// How a command declares itself. CLI11 is slow to compile and reads numbers in its own way (010 as 8, nan as in range),
// so it stays in one file and hands every value over as text.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/function_ref.hpp"

namespace wobble {

struct Parameter {
  enum class Count { flag, optional, required, any, one_or_more };

  /// "--name" or "-n,--name" for an option, and a bare word for a positional argument.
  std::string names;
  /// What the help calls its value.
  std::string value_name;
  Count count = Count::optional;
  std::string help;
  /// The words that a shell offers for its value.
  std::vector<std::string> choices = {};

  std::vector<std::string_view> spellings() const;
  bool is_positional() const { return !names.starts_with('-'); }
  bool is_flag() const { return count == Count::flag; }
  bool is_needed() const { return count == Count::required || count == Count::one_or_more; }
  bool repeats() const { return count == Count::any || count == Count::one_or_more; }
};

using Parameters = std::vector<Parameter>;
Parameters joined(std::initializer_list<Parameters> groups);

/// What was given on the command line, by each parameter's last name. Bad values are InputErrors that name the flag.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return !all(name).empty(); }
  const std::vector<std::string>& all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  std::optional<double> number(const std::string& name, double least, double most) const;
  std::optional<int> integer(const std::string& name, int least, int most) const;
  /// Two whole numbers from 1 to `most`, around one of the `separators`. `expected` is for `refuse`.
  std::optional<std::pair<int, int>> two_integers(const std::string& name, std::string_view separators, int most,
                                                  std::string_view expected) const;
  /// One of `choices`, as it is spelt there; the first if the flag is absent.
  std::string choice(const std::string& name, const std::vector<std::string_view>& choices) const;

  /// Throws "FLAG must be `expected`, not VALUE".
  [[noreturn]] void refuse(const std::string& name, std::string_view expected) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  /// Command lines for the help.
  std::vector<std::string> examples;
  ExitCode (*run)(const Arguments&) = nullptr;
};

/// Runs `work`. If it fails, says why on stderr and gives the failure's exit code.
ExitCode reporting_errors(FunctionRef<ExitCode()> work);

}  // namespace wobble

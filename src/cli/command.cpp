#include "cli/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <new>

#include "base/text.hpp"

namespace wobble {

std::vector<std::string_view> Parameter::spellings() const { return split(names, ","); }

Parameters joined(std::initializer_list<Parameters> groups) {
  Parameters all;
  for (const Parameters& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

const std::vector<std::string>& Arguments::all(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : none;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(all(name).back()) : std::nullopt;
}

std::optional<double> Arguments::number(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_number(*text(name));
  if (!value || *value < least || *value > most) refuse(name, fmt::format("a number from {} to {}", least, most));
  return value;
}

std::optional<int> Arguments::integer(const std::string& name, int least, int most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_integer(*text(name));
  if (!value || *value < least || *value > most) refuse(name, fmt::format("a whole number from {} to {}", least, most));
  return static_cast<int>(*value);
}

std::optional<std::pair<int, int>> Arguments::two_integers(const std::string& name, std::string_view separators,
                                                           int most, std::string_view expected) const {
  if (!has(name)) return std::nullopt;
  const auto parts = split(all(name).back(), separators);
  const std::int64_t first = parse_integer(parts.front()).value_or(0);
  const std::int64_t second = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || std::min(first, second) < 1 || std::max(first, second) > most) refuse(name, expected);
  return std::pair(static_cast<int>(first), static_cast<int>(second));
}

std::string Arguments::choice(const std::string& name, const std::vector<std::string_view>& choices) const {
  for (const std::string_view choice : choices) {
    if (!has(name) || equal_ignoring_case(*text(name), choice)) return std::string(choice);
  }
  refuse(name, one_of(choices));
}

void Arguments::refuse(const std::string& name, std::string_view expected) const {
  throw InputError(fmt::format("{} must be {}, not {}", name, expected, quote(text(name).value_or(""))));
}

ExitCode reporting_errors(FunctionRef<ExitCode()> work) {
  try {
    return work();
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.report().c_str());
    return error.code();
  } catch (const std::bad_alloc&) {
    std::fputs("wobble: error: out of memory; use a smaller picture, fewer objects or fewer --threads\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wobble: error: %s\n", error.what());
  }
  return ExitCode::output_failed;
}

}  // namespace wobble

#include "schema/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/text.hpp"

namespace wobble {
namespace {

/// A generated scene can repeat one fault a million times.
constexpr std::size_t most_diagnostics_listed = 200;
constexpr std::size_t most_counted = 20'000;

std::string_view text_before(const Place& place) {
  return std::string_view(place.source->text).substr(0, place.offset);
}

/// A message quotes the text at fault, and pasted text can look right when it is not.
std::string_view advice_on_lookalikes(std::string_view message) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> lookalikes{{
      {"\u00a0", " (it holds a no-break space; type a plain one)"},
      {"\u200b", " (it holds an invisible zero-width space; type it again)"},
      {"\u2018", " (its quotes are curly; type straight ones)"},
      {"\u201c", " (its quotes are curly; type straight ones)"},
      {"\u2013", " (it holds a dash; type a plain -)"},
      {"\u2212", " (it holds a typeset minus; type a plain -)"},
  }};
  for (const auto& [letter, advice] : lookalikes) {
    if (message.find(letter) != std::string_view::npos) return advice;
  }
  return {};
}

}  // namespace

std::size_t Place::line() const { return std::ranges::count(text_before(*this), '\n') + 1; }

std::string_view Place::line_text() const {
  const std::string_view rest = std::string_view(source->text).substr(text_before(*this).rfind('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

std::string Place::to_string() const {
  if (source->is_flag) return source->name;
  const std::string_view before = text_before(*this);
  const auto starts_a_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_a_letter) + 1;
  return fmt::format("{}:{}:{}", source->name, line(), column);
}

void throw_at_time(Place place, double seconds, std::string_view message) {
  Diagnostics().stop(place, fmt::format("at {:.3f} s, {}", seconds, message));
}

InputError strict_failure(std::size_t warnings) {
  return InputError(fmt::format("--strict allows no warning; mend the {} above, or leave --strict out",
                                counted(static_cast<std::int64_t>(warnings), "warning")));
}

void Diagnostics::add(Place place, std::string message) {
  const bool repeated = std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.place.source == place.source && entry.place.offset == place.offset && entry.message == message;
  });
  const bool muted = !entries_.empty() && is_muted(place);
  if (!repeated && !muted) entries_.push_back({place, std::move(message)});
  if (++count_ >= most_counted || entries_.size() >= most_diagnostics_listed) throw_if_any();
}

void Diagnostics::take_from(const Diagnostics& other, Place place) {
  const auto is_there = [&](const Entry& entry) {
    return entry.place.source == place.source && entry.place.offset == place.offset;
  };
  for (const Entry& entry : other.entries_) {
    if (is_there(entry)) add_once(place, entry.message);
  }
  std::ranges::copy_if(other.warnings_, std::back_inserter(warnings_), is_there);
}

void Diagnostics::add_once(Place place, std::string message) {
  add(place, std::move(message));
  mute(place);
}

void Diagnostics::stop(Place place, std::string message) {
  entries_.push_back({place, std::move(message)});
  throw report();
}

void Diagnostics::warn(Place place, std::string message) {
  if (warnings_.size() >= most_diagnostics_listed) return;
  const bool repeated = std::ranges::any_of(warnings_, [&](const Entry& entry) {
    return entry.place.source == place.source && entry.place.offset == place.offset && entry.message == message;
  });
  if (!repeated) warnings_.push_back({place, std::move(message)});
}

std::vector<Diagnostics::Entry> Diagnostics::sorted(std::vector<Entry> entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::tie(entry.place.source->is_flag, entry.place.source->name, entry.place.offset, entry.message);
  });
  return entries;
}

std::vector<std::string> Diagnostics::warnings() const {
  std::vector<std::string> lines;
  for (const Entry& entry : sorted(warnings_)) {
    lines.push_back(fmt::format("{}: warning: {}", entry.place.to_string(), entry.message));
  }
  if (lines.size() >= most_diagnostics_listed) lines.back() += " (there may be more; mend these first)";
  return lines;
}

void Diagnostics::throw_if_any() const {
  if (!entries_.empty()) throw report();
}

SceneError Diagnostics::report() const {
  std::string report;
  for (const Entry& entry : sorted(entries_)) {
    report +=
        fmt::format("{}: error: {}{}\n", entry.place.to_string(), entry.message, advice_on_lookalikes(entry.message));
  }
  if (count_ >= most_counted || entries_.size() >= most_diagnostics_listed)
    report += "there may be more; mend these first\n";
  for (const std::string& warning : warnings()) report += warning + '\n';
  report.pop_back();
  return SceneError(report);
}

}  // namespace wobble

#include "schema/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace wobble {
namespace {

/// A generated scene can repeat one fault a million times.
constexpr std::size_t most_diagnostics_listed = 200;
constexpr std::size_t most_counted = 20'000;

std::string_view text_before(const Place& place) {
  return std::string_view(place.source->text).substr(0, place.offset);
}

/// An undeclared `$name` is left as text, and is then no number or colour either, which is not worth saying.
bool is_variable(Place place) { return std::string_view(place.source->text).substr(place.offset).starts_with('$'); }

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

void Diagnostics::add(Place place, std::string message) {
  const bool repeated = std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.place.source == place.source && entry.place.offset == place.offset &&
           (entry.message == message || is_variable(place));
  });
  if (!repeated) entries_.push_back({place, std::move(message)});
  if (++count_ >= most_counted || entries_.size() >= most_diagnostics_listed) throw_if_any();
}

void Diagnostics::throw_if_any() const {
  if (entries_.empty()) return;
  std::vector<Entry> sorted = entries_;
  std::ranges::sort(sorted, {}, [](const Entry& entry) {
    return std::tie(entry.place.source->is_flag, entry.place.source->name, entry.place.offset, entry.message);
  });
  std::string report;
  for (const Entry& entry : sorted) {
    report +=
        fmt::format("{}: error: {}{}\n", entry.place.to_string(), entry.message, advice_on_lookalikes(entry.message));
  }
  if (count_ >= most_counted || entries_.size() >= most_diagnostics_listed)
    report += "there may be more; mend these first\n";
  report.pop_back();
  throw SceneError(report);
}

}  // namespace wobble

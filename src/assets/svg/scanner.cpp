#include "assets/svg/scanner.hpp"

#include <charconv>

namespace wobble::svg {
namespace {

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

void Scanner::skip_separators() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\f,"), rest_.size())); }

std::string_view Scanner::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  skip_separators();
  return taken;
}

std::optional<double> Scanner::number() {
  const std::string_view digits = rest_.substr(rest_.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (failure != std::errc() || !(std::abs(value) <= 1e12)) return {};
  take(end - rest_.data());
  return value + 0.0;  // -0 becomes 0
}

std::optional<Vec2> Scanner::point() {
  Scanner trial = *this;
  const std::optional<double> x = trial.number();
  const std::optional<double> y = x ? trial.number() : std::nullopt;
  if (!y) return {};
  *this = trial;
  return Vec2{*x, *y};
}

std::optional<bool> Scanner::flag() {
  if (accept('0')) return false;
  if (accept('1')) return true;
  return {};
}

char Scanner::letter() { return !done() && is_letter(rest_.front()) ? take(1).front() : '\0'; }

std::string_view Scanner::word() {
  return take(std::ranges::find_if_not(rest_, [](char c) { return is_letter(c) || c == '%'; }) - rest_.begin());
}

bool Scanner::accept(char wanted) { return rest_.starts_with(wanted) && !take(1).empty(); }

}  // namespace wobble::svg

#include "base/rational.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/text.hpp"

namespace wobble {
namespace {

using Wide = __int128_t;

Wide magnitude(Wide x) { return x < 0 ? -x : x; }

Rational fit(Wide numerator, Wide denominator) {
  Wide divisor = magnitude(numerator);
  for (Wide rest = magnitude(denominator); rest != 0;) divisor = std::exchange(rest, divisor % rest);
  numerator /= divisor;
  denominator /= divisor;
  constexpr Wide largest = std::numeric_limits<std::int64_t>::max();
  while (magnitude(numerator) > largest || magnitude(denominator) > largest) {
    numerator /= 2;
    if (magnitude(denominator) > 1) denominator /= 2;
  }
  return {static_cast<std::int64_t>(numerator), static_cast<std::int64_t>(denominator)};
}

std::optional<Rational> parse_decimal(std::string_view text) {
  const auto rough = parse_number(text);
  if (!rough || std::abs(*rough) >= 1e15) return std::nullopt;
  if (std::abs(*rough) < 1e-18) return Rational();

  const auto parts = split(trim(text), "eE");
  std::int64_t exponent = parts.size() > 1 ? parse_integer(parts[1]).value_or(0) : 0;
  Wide digits = 0;
  bool after_point = false;
  for (const char c : parts[0]) {
    after_point = after_point || c == '.';
    if (c < '0' || c > '9') continue;
    const bool has_room = digits < 100'000'000'000'000'000;
    if (has_room) digits = digits * 10 + (c - '0');
    exponent += (has_room ? 0 : 1) - (after_point ? 1 : 0);
  }
  Wide denominator = 1;
  for (; exponent > 0; --exponent) digits *= 10;
  for (; exponent < 0; ++exponent) denominator *= 10;
  return fit(*rough < 0 ? -digits : digits, denominator);
}

}  // namespace

Rational::Rational(std::int64_t numerator, std::int64_t denominator) {
  const std::int64_t divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
  numerator_ = numerator / divisor;
  denominator_ = denominator / divisor;
}

// The convergents of its continued fraction are its best approximations, in order of their denominators.
std::optional<Rational> Rational::near(double number) {
  const double size = std::abs(number);
  if (!(size < 1e15)) return std::nullopt;
  std::array<double, 2> above{0, 1};
  std::array<double, 2> below{1, 0};
  for (double rest = size; below[1] < 1e9; rest = 1 / (rest - std::floor(rest))) {
    above = {above[1], std::floor(rest) * above[1] + above[0]};
    below = {below[1], std::floor(rest) * below[1] + below[0]};
    if (below[1] < 1e9 && std::abs(above[1] / below[1] - size) <= 1e-14 * std::max(size, 1.0)) {
      return Rational(static_cast<std::int64_t>(std::copysign(above[1], number)), static_cast<std::int64_t>(below[1]));
    }
  }
  return parse(fmt::format("{}", number));
}

std::optional<Rational> Rational::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto above = parse_decimal(text.substr(0, slash));
  if (!above || slash == std::string_view::npos) return above;
  const auto below = parse_decimal(text.substr(slash + 1));
  if (!below || *below == 0) return std::nullopt;
  return *above / *below;
}

std::int64_t Rational::floor() const { return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0); }
std::int64_t Rational::ceil() const { return numerator_ / denominator_ + (numerator_ % denominator_ > 0 ? 1 : 0); }

std::string Rational::to_string() const {
  return denominator_ == 1 ? fmt::format("{}", numerator_) : fmt::format("{}/{}", numerator_, denominator_);
}

Rational operator+(Rational a, Rational b) {
  return fit(Wide{a.numerator_} * b.denominator_ + Wide{b.numerator_} * a.denominator_,
             Wide{a.denominator_} * b.denominator_);
}
Rational operator-(Rational a, Rational b) { return a + Rational(-b.numerator_, b.denominator_); }
Rational operator*(Rational a, Rational b) {
  return fit(Wide{a.numerator_} * b.numerator_, Wide{a.denominator_} * b.denominator_);
}
Rational operator/(Rational a, Rational b) { return a * Rational(b.denominator_, b.numerator_); }
std::strong_ordering operator<=>(Rational a, Rational b) {
  return Wide{a.numerator_} * b.denominator_ <=> Wide{b.numerator_} * a.denominator_;
}

}  // namespace wobble

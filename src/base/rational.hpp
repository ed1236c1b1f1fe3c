#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wobble {

/// An exact fraction in lowest terms, for frame rates and times. A result too fine for 63 bits is rounded to fit.
class Rational {
 public:
  constexpr Rational() = default;
  /// The denominator must not be 0.
  Rational(std::int64_t numerator, std::int64_t denominator = 1);

  /// A decimal below 10^15, exact to 18 digits, or two of them around a slash.
  static std::optional<Rational> parse(std::string_view text);

  /// The simplest fraction that a computed number below 10^15 is, but for rounding in its last digits.
  static std::optional<Rational> near(double number);

  std::int64_t numerator() const { return numerator_; }
  std::int64_t denominator() const { return denominator_; }
  std::int64_t floor() const;
  std::int64_t ceil() const;
  double to_double() const { return static_cast<double>(numerator_) / static_cast<double>(denominator_); }
  /// "30" or "30000/1001".
  std::string to_string() const;

  friend Rational operator+(Rational a, Rational b);
  friend Rational operator-(Rational a, Rational b);
  friend Rational operator*(Rational a, Rational b);
  friend Rational operator/(Rational a, Rational b);
  friend bool operator==(Rational, Rational) = default;
  friend std::strong_ordering operator<=>(Rational a, Rational b);

 private:
  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
};

/// Halves go up.
inline std::int64_t nearest_whole(Rational x) { return (x + Rational(1, 2)).floor(); }

}  // namespace wobble

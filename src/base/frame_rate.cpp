#include "base/frame_rate.hpp"

#include <cmath>

namespace wobble {

std::optional<Rational> parse_frame_rate(std::string_view text) {
  const auto rate = Rational::parse(text);
  if (!rate || *rate < Rational(1, 1000) || *rate > 10'000) return std::nullopt;
  if (text.find('/') == std::string_view::npos) {
    for (const int nominal : {24, 30, 48, 60, 120}) {
      const Rational ntsc(nominal * 1000, 1001);
      if (std::abs(rate->to_double() - ntsc.to_double()) < 0.005) return ntsc;
    }
  }
  // Containers store a rate as two 32-bit numbers, which 33.333333333333336 would overflow.
  constexpr std::int64_t finest = 100'000;
  if (rate->denominator() <= finest) return rate;
  return Rational(nearest_whole(*rate * finest), finest);
}

}  // namespace wobble

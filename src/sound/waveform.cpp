#include "sound/waveform.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/math.hpp"

namespace wobble {
namespace {

/// sin(pi x) / (pi x) under a Blackman window, from a table.
class WindowedSinc {
 public:
  static constexpr int reach = 24;

  WindowedSinc() : table_(reach * steps + 2) {
    table_[0] = 1;
    for (int i = 1; i < reach * steps; ++i) {
      const double x = 1.0 * i / steps;
      const double window = 0.42 + 0.5 * cos(Angle{180 * x / reach}) + 0.08 * cos(Angle{360 * x / reach});
      table_[i] = window * sin(Angle{180 * x}) / (pi * x);
    }
  }

  double operator()(double x) const {
    const double place = std::min<double>(std::abs(x), reach) * steps;
    const auto below = static_cast<std::size_t>(place);
    return mix(table_[below], table_[below + 1], place - static_cast<double>(below));
  }

 private:
  static constexpr int steps = 512;
  std::vector<double> table_;
};

}  // namespace

Waveform::Waveform(std::vector<float> samples, int channels) : samples_(std::move(samples)), channels_(channels) {
  WOBBLE_ASSERT(channels == 1 || channels == 2);
  peaks_.resize(length() / samples_per_peak + 1);
  float peak = 0;
  for (std::int64_t i = std::ssize(samples_) - 1; i >= 0; --i) {
    peak = std::max(peak, std::abs(samples_[i]));
    peaks_[i / channels / samples_per_peak] = peak;
  }
}

Waveform Waveform::resampled(double speed) const {
  static const WindowedSinc sinc;
  // What would rise past half the rate is filtered out first, with room for the filter's slope.
  const double cutoff = speed > 1 ? 0.9 / speed : 1;
  const double reach = WindowedSinc::reach / cutoff;
  const std::int64_t count =
      std::min(static_cast<std::int64_t>(std::ceil(static_cast<double>(length()) / speed)), max_length);
  std::vector<float> result(count * channels_);
  for (std::int64_t i = 0; i < count; ++i) {
    const double place = static_cast<double>(i) * speed;
    const auto first = std::max<std::int64_t>(static_cast<std::int64_t>(std::ceil(place - reach)), 0);
    const auto last = std::min(static_cast<std::int64_t>(place + reach), length() - 1);
    for (int channel = 0; channel < channels_; ++channel) {
      double sum = 0;
      for (std::int64_t k = first; k <= last; ++k)
        sum += samples_[k * channels_ + channel] * sinc((static_cast<double>(k) - place) * cutoff);
      result[i * channels_ + channel] = static_cast<float>(sum * cutoff);
    }
  }
  return {std::move(result), channels_};
}

}  // namespace wobble

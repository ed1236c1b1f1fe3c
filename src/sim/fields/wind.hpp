#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "base/math.hpp"
#include "base/random.hpp"

namespace wobble {

/// Moving air at one time.
struct Wind {
  /// A plane wave of velocity that is square to its own direction, so that it has no sources or sinks.
  struct Mode {
    /// In turns per px, and in turns.
    Vec3 wave;
    double phase = 0;
    Vec3 amplitude;

    friend bool operator==(const Mode&, const Mode&) = default;
  };

  Vec3 velocity;
  double density = 0;
  std::vector<Mode> eddies;

  Vec3 at(Vec3 place) const;

  friend bool operator==(const Wind&, const Wind&) = default;
};

/// Eddies as a sum of random Fourier modes with Kolmogorov's spectrum (Kraichnan 1970). They ride with the wind, and
/// slowly change their shape.
class Turbulence {
 public:
  /// `size` is half of the middle wavelength. With a `period` the eddies repeat, and ride with the wind as it is at
  /// first.
  Turbulence(Random random, double size, bool flat, std::optional<double> period, Vec3 first_velocity);

  void advance(Vec3 velocity, double seconds);
  /// Their root mean square speed is `speed`.
  std::vector<Wind::Mode> eddies(double speed) const;

  static auto members(auto& self) { return std::tie(self.eddies_); }

 private:
  struct Eddy {
    /// For a speed of 1.
    Wind::Mode mode;
    /// Turns for each px that the wind goes, beyond those of riding along.
    double turnover = 0;
    /// In turns per second, if it is to repeat.
    std::optional<double> fixed_rate;

    double rate_in(Vec3 velocity) const { return length(velocity) * turnover - dot(mode.wave, velocity); }
  };

  std::vector<Eddy> eddies_;
};

}  // namespace wobble

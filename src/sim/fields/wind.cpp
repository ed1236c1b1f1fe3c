#include "sim/fields/wind.hpp"

#include <cmath>

namespace wobble {
namespace {

/// Within 6% of the sine, from two parabolas.
double wave_at(double turns) {
  const double x = turns - std::floor(turns) - 0.5;
  return -8 * x * (1 - 2 * std::abs(x));
}

}  // namespace

Vec3 Wind::at(Vec3 place) const {
  Vec3 sum = velocity;
  for (const auto& [wave, phase, amplitude] : eddies) sum += amplitude * wave_at(dot(wave, place) + phase);
  return sum;
}

Turbulence::Turbulence(Random random, double size, bool flat, std::optional<double> period, Vec3 first_velocity) {
  constexpr int count = 8;
  constexpr Angle golden{137.50776405003785};
  const Angle first{random.between(0, 360)};
  double energy = 0;
  for (int i = 0; i < count; ++i) {
    const double wavelength = size * power(2, 4.0 * i / (count - 1));
    const double height = flat ? 0 : random.between(-0.8, 0.8);
    const Vec2 heading = direction(first + golden * i) * std::sqrt(1 - height * height);
    const Vec3 along{heading.x, heading.y, height};
    const Vec2 twist = flat ? Vec2{1, 0} : direction(first + golden * (3 * i));
    const Vec3 across = square_to(along) * twist.x + cross(along, square_to(along)) * twist.y;
    const double speed = power(wavelength, 1.0 / 3);
    energy += speed * speed / 2;

    Eddy eddy{{along / wavelength, random.unit(), across * speed}, (i % 2 == 0 ? 0.15 : -0.15) / wavelength};
    if (period) eddy.fixed_rate = std::round(eddy.rate_in(first_velocity) * *period) / *period;
    eddies_.push_back(eddy);
  }
  for (Eddy& eddy : eddies_) eddy.mode.amplitude *= 1 / std::sqrt(energy);
}

void Turbulence::advance(Vec3 velocity, double seconds) {
  for (Eddy& eddy : eddies_) {
    eddy.mode.phase += eddy.fixed_rate.value_or(eddy.rate_in(velocity)) * seconds;
    eddy.mode.phase -= std::floor(eddy.mode.phase);
  }
}

std::vector<Wind::Mode> Turbulence::eddies(double speed) const {
  std::vector<Wind::Mode> modes;
  if (speed == 0) return modes;
  for (const Eddy& eddy : eddies_) modes.emplace_back(eddy.mode).amplitude *= speed;
  return modes;
}

}  // namespace wobble

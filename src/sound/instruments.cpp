#include "sound/instruments.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/random.hpp"

namespace wobble {
namespace {

using Signal = std::vector<double>;

/// Nothing is made above this, so nothing aliases.
constexpr double highest_hertz = 16'000;

std::size_t samples_in(double seconds) { return static_cast<std::size_t>(seconds * sound_rate); }
double seconds_of(std::size_t sample) { return static_cast<double>(sample) / sound_rate; }

/// A sine that dies away, and whose pitch may glide.
struct Partial {
  double hertz = 0;
  double amplitude = 1;
  /// The seconds in which it falls to 1 / e.
  double decay = 1;
  /// It starts this many times as high, and settles at `hertz` with the time constant `glide`.
  double bend = 1;
  double glide = 1;
  double start = 0;
  /// The seconds that it takes to rise.
  double attack = 0.002;
};

void add_partial(Signal& signal, const Partial& partial) {
  if (partial.hertz * std::max(partial.bend, 1.0) > highest_hertz) return;
  const double level_kept = exponential(-1 / (partial.decay * sound_rate));
  const double bend_kept = exponential(-1 / (partial.glide * sound_rate));
  const auto turn_at = [&](double bend) {
    return direction(Angle::from_turns(partial.hertz * (1 + bend) / sound_rate));
  };
  // A phasor that turns and shrinks by one complex product a sample.
  Vec2 phasor{partial.amplitude, 0};
  double bend = partial.bend - 1;
  Vec2 turn = turn_at(bend);
  const std::size_t first = samples_in(partial.start);
  const std::size_t end = std::min(first + samples_in(14 * partial.decay), signal.size());
  for (std::size_t i = first; i < end; ++i) {
    signal[i] += phasor.y * smoothstep(seconds_of(i - first) / partial.attack);
    phasor = rotated(phasor, turn) * level_kept;
    if (std::abs(bend) > 1e-6) turn = turn_at(bend *= bend_kept);
  }
}

/// White noise through a state-variable filter (Chamberlin's, in its trapezoidal form) whose frequency glides.
struct Noise {
  enum class Pass { low, band };

  Pass pass = Pass::low;
  double first_hertz = 0;
  double last_hertz = 0;
  double glide = 1;
  double amplitude = 1;
  double attack = 0.002;
  double decay = 1;
};

void add_noise(Signal& signal, const Noise& noise, Random random) {
  constexpr double damping = 1.3;
  double band_state = 0;
  double low_state = 0;
  for (std::size_t i = 0; i < std::min(samples_in(14 * noise.decay), signal.size()); ++i) {
    const double time = seconds_of(i);
    const double hertz =
        std::min(mix(noise.last_hertz, noise.first_hertz, exponential(-time / noise.glide)), highest_hertz);
    const Vec2 warped = direction(Angle::from_turns(hertz / (2 * sound_rate)));
    const double g = warped.y / warped.x;
    const double band = (band_state + g * (random.between(-1, 1) - low_state)) / (1 + g * (g + damping));
    const double low = low_state + g * band;
    band_state = 2 * band - band_state;
    low_state = 2 * low - low_state;
    // A narrow band holds less of the noise, which this makes up for.
    const double level =
        noise.amplitude / std::sqrt(g) * smoothstep(time / noise.attack) * exponential(-time / noise.decay);
    signal[i] += (noise.pass == Noise::Pass::low ? low : band) * level;
  }
}

/// Low notes ring for longer.
double sustain_of(Note note) { return power(note.ratio(), -0.35); }

/// The harmonics of a string that is plucked near its end. The higher they are, the sooner they die.
Signal pluck(Note note) {
  const double decay = 0.3 * sustain_of(note);
  Signal signal(samples_in(6.5 * decay));
  for (int k = 1; k <= 24; ++k) {
    const double amplitude = sin(Angle{180 * 0.19 * k}) / power(k, 1.75);
    add_partial(signal, {note.hertz() * k, amplitude, decay / (1 + 0.45 * (k - 1) + 0.035 * square(k - 1))});
  }
  return signal;
}

/// The modes of a small bell. Those in close pairs beat, which makes it shimmer.
Signal bell(Note note) {
  struct Mode {
    double ratio;
    double amplitude;
    double decay;
  };
  constexpr std::array<Mode, 9> modes{{{1, 1, 1},
                                       {1.003, 0.2, 0.8},
                                       {2, 0.4, 0.6},
                                       {2.007, 0.14, 0.55},
                                       {3.01, 0.26, 0.36},
                                       {4.17, 0.2, 0.22},
                                       {5.43, 0.14, 0.13},
                                       {6.79, 0.09, 0.08},
                                       {8.21, 0.06, 0.045}}};
  const double decay = 0.6 * sustain_of(note);
  Signal signal(samples_in(6.5 * decay));
  for (const Mode& mode : modes) add_partial(signal, {note.hertz() * mode.ratio, mode.amplitude, decay * mode.decay});
  return signal;
}

/// A falling low tone, with a knock above it that small loudspeakers can play.
Signal thud(Note note) {
  const double up = note.ratio();
  const double length = sustain_of(note);
  Signal signal(samples_in(0.36 * length));
  add_partial(signal, {.hertz = 92 * up, .decay = 0.055 * length, .bend = 2.1, .glide = 0.018 * length});
  add_partial(signal, {228 * up, 0.4, 0.028 * length});
  add_partial(signal, {397 * up, 0.22, 0.016 * length});
  add_noise(signal, {Noise::Pass::low, 1800 * up, 400 * up, 0.01, 0.3, 0.001, 0.012 * length}, Random(3));
  return signal;
}

/// A bubble that bursts, whose pitch rises as it opens.
Signal pop(Note note) {
  const double hertz = std::min(3 * note.hertz(), highest_hertz / 2);
  const double length = sustain_of(note);
  Signal signal(samples_in(0.15 * length));
  add_partial(signal,
              {.hertz = hertz, .decay = 0.021 * length, .bend = 0.4, .glide = 0.014 * length, .attack = 0.0015});
  add_partial(signal,
              {.hertz = 2 * hertz, .amplitude = 0.12, .decay = 0.01 * length, .bend = 0.4, .glide = 0.014 * length});
  return signal;
}

/// A slap, a hiss of spray, and the ringing of the bubbles that were pulled under, of which the small ones are brief.
Signal splash(Note note) {
  const double up = note.ratio();
  Signal signal(samples_in(1.0));
  add_noise(signal, {Noise::Pass::band, 700 * up, 1400 * up, 0.03, 0.9, 0.004, 0.035}, Random(5));
  add_noise(signal, {Noise::Pass::band, 2200 * up, 3800 * up, 0.15, 0.5, 0.04, 0.13}, Random(6));
  add_partial(signal, {.hertz = 300 * up,
                       .amplitude = 0.6,
                       .decay = 0.045,
                       .bend = 0.55,
                       .glide = 0.04,
                       .start = 0.02,
                       .attack = 0.006});
  Random random(7);
  for (int bubble = 0; bubble < 48; ++bubble) {
    const double start = 0.03 + 0.55 * square(random.unit());
    const double size = power(5, -random.unit());
    const double amplitude = random.between(0.15, 0.55) * std::sqrt(size) * exponential(-start / 0.25);
    add_partial(signal, {620 * up / size, amplitude, 0.028 * size, 0.7, 0.03 * size, start});
  }
  return signal;
}

/// A blast of noise that darkens into a rumble, over a falling tone.
Signal boom(Note note) {
  const double up = note.ratio();
  Signal signal(samples_in(2.6));
  add_partial(signal, {.hertz = 48 * up, .amplitude = 0.9, .decay = 0.26, .bend = 2.6, .glide = 0.05, .attack = 0.004});
  add_noise(signal, {Noise::Pass::low, 2600 * up, 260 * up, 0.07, 0.9, 0.003, 0.16}, Random(8));
  add_noise(signal, {Noise::Pass::low, 320 * up, 90 * up, 0.5, 0.55, 0.05, 0.42}, Random(9));
  return signal;
}

/// Takes out what is below hearing, fades the end to nothing and scales it to this peak.
Waveform finished(Signal signal, double peak) {
  const double kept = exponential(-2 * pi * 12 / sound_rate);
  const auto fade = static_cast<double>(signal.size()) / 4;
  double last_in = 0;
  double last_out = 0;
  double loudest = 1e-9;
  for (std::size_t i = 0; i < signal.size(); ++i) {
    last_out = signal[i] - last_in + kept * last_out;
    last_in = signal[i];
    signal[i] = last_out * smoothstep(static_cast<double>(signal.size() - 1 - i) / fade);
    loudest = std::max(loudest, std::abs(signal[i]));
  }
  std::vector<float> samples(signal.size());
  std::ranges::transform(signal, samples.begin(),
                         [&](double sample) { return static_cast<float>(sample * (peak / loudest)); });
  return {std::move(samples), 1};
}

}  // namespace

Waveform synthesize(Instrument instrument, Note note) {
  struct Recipe {
    Signal (*make)(Note);
    /// Chosen so that they sound about equally loud.
    double peak;
  };
  constexpr std::array<Recipe, instrument_names.size()> recipes{
      {{pluck, 0.5}, {bell, 0.45}, {thud, 0.7}, {pop, 0.5}, {splash, 0.55}, {boom, 0.8}}};
  const Recipe& recipe = recipes[static_cast<std::size_t>(instrument)];
  return finished(recipe.make(note), recipe.peak);
}

}  // namespace wobble

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "base/random.hpp"
#include "sound/instruments.hpp"
#include "sound/mixer.hpp"

namespace wobble {
namespace {

/// Of one frequency, under a Hann window.
double amplitude_at(double hertz, std::span<const float> samples) {
  std::complex<double> sum;
  const double turn = 2 * std::numbers::pi;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto at = static_cast<double>(i);
    sum += std::polar(1.0, turn * hertz * at / sound_rate) *
           (samples[i] * (1 - std::cos(turn * at / static_cast<double>(samples.size()))));
  }
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

Waveform sine(double hertz, double amplitude, int length) {
  std::vector<float> samples(length);
  for (int i = 0; i < length; ++i)
    samples[i] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * hertz * i / sound_rate));
  return {samples, 1};
}

std::vector<std::int16_t> mixed(Mixer& mixer, std::size_t length) {
  std::vector<std::int16_t> samples(2 * length);
  mixer.mix(samples);
  return samples;
}

TEST(Notes, AreThoseOfThePiano) {
  EXPECT_NEAR(Note::parse("A4")->hertz(), 440, 1e-9);
  EXPECT_NEAR(Note::parse("c4")->hertz(), 261.6256, 1e-4);
  EXPECT_NEAR(Note::parse("A0")->hertz(), 27.5, 1e-9);
  EXPECT_EQ(Note::parse("F#3"), Note::parse("Gb3"));
  EXPECT_EQ(Note::parse("bb4"), Note::parse("A♯4"));
  for (const char* wrong : {"", "C", "H4", "C9", "Cx4", "C44"}) EXPECT_FALSE(Note::parse(wrong)) << wrong;
}

TEST(Instruments, APluckAndABellSoundTheirNote) {
  for (const Instrument instrument : {Instrument::pluck, Instrument::bell}) {
    for (const Note note : {Note{-24}, Note{9}, Note{31}}) {
      const Waveform sound = synthesize(instrument, note);
      const auto start = sound.samples().first(sound_rate / 2);
      const double own = amplitude_at(note.hertz(), start);
      for (const double ratio : {0.5, 0.94, 1.06, 2.0, 3.0})
        EXPECT_GT(own, 1.5 * amplitude_at(note.hertz() * ratio, start)) << note.semitones << " " << ratio;
    }
  }
}

TEST(Instruments, NoneClicksOrIsOffCentre) {
  for (std::size_t i = 0; i < instrument_names.size(); ++i) {
    for (const Note note : {Note{-48}, Note{}, Note{59}}) {
      const Waveform sound = synthesize(static_cast<Instrument>(i), note);
      const auto samples = sound.samples();
      SCOPED_TRACE(std::string(instrument_names[i]) + " " + std::to_string(note.semitones));
      EXPECT_GT(sound.peak_from(0), 0.4);
      EXPECT_LT(sound.peak_from(0), 0.9);
      EXPECT_EQ(samples.front(), 0);
      EXPECT_LT(std::abs(samples[2]), 0.01);
      EXPECT_LT(sound.peak_from(sound.length() - 1), 0.002);
      double sum = 0;
      for (const float sample : samples) sum += sample;
      EXPECT_LT(std::abs(sum) / static_cast<double>(samples.size()), 0.005);
    }
  }
}

TEST(Resampling, MovesThePitchAndLetsNothingAlias) {
  const Waveform higher = sine(1000, 0.5, 9000).resampled(1.5);
  EXPECT_EQ(higher.length(), 6000);
  EXPECT_NEAR(amplitude_at(1500, higher.samples()), 0.5, 0.001);
  EXPECT_LT(amplitude_at(sound_rate - 30'000, sine(15'000, 0.5, 9000).resampled(2).samples()), 1e-4);
}

TEST(Mixing, StartsToTheSampleAndPansAtConstantPower) {
  const Waveform click({0.5F}, 1);
  Mixer mixer;
  mixer.play(click, 1234, 1, 0);
  mixer.play(click, 2000, 0.5, 1);
  std::vector<std::int16_t> expected(6000);
  expected[2468] = expected[2469] = 16384;
  expected[4001] = static_cast<std::int16_t>(std::lround(8192 * std::sqrt(2)));
  EXPECT_EQ(mixed(mixer, 3000), expected);
}

TEST(Mixing, ALoudToneIsTurnedDownAndNotDistorted) {
  const Waveform tone = sine(100, 1, sound_rate);
  Mixer mixer;
  mixer.play(tone, 0, 20, 0);
  const std::vector<std::int16_t> samples = mixed(mixer, sound_rate / 2);
  EXPECT_LE(std::ranges::max(samples), 0.951 * 32768);
  std::vector<float> left;
  for (std::size_t i = samples.size() / 2; i < samples.size(); i += 2)
    left.push_back(static_cast<float>(samples[i]) / 32768);
  EXPECT_NEAR(amplitude_at(100, left), 0.95, 0.01);
  EXPECT_LT(amplitude_at(300, left), 0.001);
}

TEST(Mixing, DoesNotDependOnThePiecesThatAreAskedFor) {
  const Waveform pluck = synthesize(Instrument::pluck, {});
  const auto storm = [&] {
    Mixer mixer;
    Random random(1);
    for (int i = 0; i < 400; ++i) {
      const int start = random.below(9000) - 500;
      const double volume = random.unit();
      mixer.play(pluck, start, volume, random.between(-1, 1));
    }
    return mixer;
  };
  Mixer whole = storm();
  Mixer pieced = storm();
  std::vector<std::int16_t> pieces;
  for (Random random(2); pieces.size() < 20'000;)
    std::ranges::copy(mixed(pieced, 1 + random.below(700)), std::back_inserter(pieces));
  EXPECT_EQ(mixed(whole, pieces.size() / 2), pieces);
  EXPECT_LE(std::ranges::max(pieces), 0.951 * 32768);
}

}  // namespace
}  // namespace wobble

// Splits colour space where that removes the most squared error, and then lets the colours settle by k-means.
#include "encode/palette/choose.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "encode/palette/nearest.hpp"

namespace wobble {
namespace {

struct Sample {
  Rgb colour{};
  double weight = 0;
};

/// Fine detail that lasts only a frame counts for less than its pixels: an error is hard to see there, and every shade
/// that is spent on it lengthens the file. Weights are whole numbers, so their sums are exact in any order.
double weight_of(const ColourCount& entry) {
  constexpr double fleeting_discount = 4;
  const auto count = static_cast<double>(entry.count);
  return std::ceil(count * count / (count + fleeting_discount * static_cast<double>(entry.arrivals)));
}

Rgb at_depth(Rgb colour, ChannelDepth depth) {
  if (depth == ChannelDepth::eight_bits) return colour;
  for (int& level : colour) {
    const int coarse = (level * 63 + 127) / 255;
    level = coarse << 2 | coarse >> 4;
  }
  return colour;
}

/// The weight of some samples, and their weighted sum.
struct Mass {
  double weight = 0;
  std::array<double, 3> sum{};

  void add(const Sample& sample) {
    weight += sample.weight;
    for (std::size_t i = 0; i < 3; ++i) sum[i] += sample.weight * sample.colour[i];
  }
  void add(const Mass& other) {
    weight += other.weight;
    for (std::size_t i = 0; i < 3; ++i) sum[i] += other.sum[i];
  }
  Rgb mean() const {
    const auto level = [&](std::size_t i) { return static_cast<int>(std::lround(sum[i] / weight)); };
    return {level(0), level(1), level(2)};
  }
};

/// The squared error that two masses save by each having a colour of its own (Ward's criterion).
double gain_of_parting(const Mass& a, const Mass& b) {
  if (a.weight == 0 || b.weight == 0) return 0;
  double distance = 0;
  for (std::size_t i = 0; i < 3; ++i) distance += square(a.sum[i] / a.weight - b.sum[i] / b.weight);
  return distance * a.weight * b.weight / (a.weight + b.weight);
}

/// Some samples, and the best plane to cut them by: those below `level` in `channel` go one way.
struct Box {
  std::span<Sample> samples;
  Mass mass;
  double gain = 0;
  std::size_t channel = 0;
  int level = 0;
};

Box box_of(std::span<Sample> samples) {
  Box box{samples};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    std::array<Mass, 256> slices{};
    for (const Sample& sample : samples) slices[sample.colour[channel]].add(sample);
    std::array<Mass, 256> from_level = slices;
    for (int level = 254; level >= 0; --level) from_level[level].add(from_level[level + 1]);
    box.mass = from_level[0];

    Mass below;
    for (int level = 1; level < 256; ++level) {
      below.add(slices[level - 1]);
      const double gain = gain_of_parting(below, from_level[level]);
      if (gain > box.gain) box = {samples, box.mass, gain, channel, level};
    }
  }
  return box;
}

Palette split_into(std::span<Sample> samples, std::size_t limit) {
  std::vector<Box> boxes{box_of(samples)};
  while (boxes.size() < limit) {
    Box& best = *std::ranges::max_element(boxes, {}, &Box::gain);
    if (best.gain == 0) break;
    const std::span<Sample> both = best.samples;
    const std::size_t upper =
        std::ranges::partition(both, [&](const Sample& s) { return s.colour[best.channel] < best.level; }).size();
    best = box_of(both.first(both.size() - upper));
    boxes.push_back(box_of(both.last(upper)));
  }
  Palette palette;
  for (const Box& box : boxes) palette.push_back(box.mass.mean());
  return palette;
}

/// Up to `limit` colours that nothing in the palette resembles, the most distant first. Least squares alone would let a
/// vast background leave a spark or a one-frame flash with quite the wrong colour.
Palette outcasts_of(const Palette& palette, std::span<const Sample> samples, std::size_t limit) {
  constexpr int tolerated_distance = 48;
  const NearestColour nearest(palette);
  std::vector<std::pair<int, Rgb>> distant;
  for (const Sample& sample : samples) {
    distant.emplace_back(squared_distance(sample.colour, palette[nearest.index_for(sample.colour)]), sample.colour);
  }
  Palette outcasts;
  while (outcasts.size() < limit) {
    std::erase_if(distant, [](const auto& entry) { return entry.first <= tolerated_distance * tolerated_distance; });
    if (distant.empty()) break;
    outcasts.push_back(std::ranges::max(distant).second);
    for (auto& [distance, colour] : distant) distance = std::min(distance, squared_distance(colour, outcasts.back()));
  }
  return outcasts;
}

/// The samples that are nearest to one entry of the palette.
struct Cluster {
  Mass mass;
  Sample heaviest;

  /// A flat area should have its very colour, which the blends along its edge would otherwise pull aside.
  Rgb centre() const { return 2 * heaviest.weight > mass.weight ? heaviest.colour : mass.mean(); }
};

/// Moves each entry to the centre of its cluster. An entry without one goes to the colour that is worst served.
Palette settle(const Palette& palette, std::span<const Sample> samples, ChannelDepth depth) {
  const NearestColour nearest(palette);
  std::vector<int> owners(samples.size());
  parallel_chunks(samples.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) owners[i] = nearest.index_for(samples[i].colour);
  });

  std::vector<Cluster> clusters(palette.size());
  Sample worst_served;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    Cluster& cluster = clusters[owners[i]];
    cluster.mass.add(sample);
    if (sample.weight > cluster.heaviest.weight) cluster.heaviest = sample;
    const double error = sample.weight * squared_distance(sample.colour, palette[owners[i]]);
    if (error >= worst_served.weight) worst_served = {sample.colour, error};
  }

  Palette settled;
  for (const Cluster& cluster : clusters) {
    settled.push_back(at_depth(cluster.mass.weight > 0 ? cluster.centre() : worst_served.colour, depth));
  }
  return settled;
}

Palette tidied(Palette palette) {
  std::ranges::sort(palette, {}, [](const Rgb& colour) { return std::tuple(brightness_of(colour), colour); });
  palette.erase(std::ranges::unique(palette).begin(), palette.end());
  return palette;
}

}  // namespace

Palette choose_palette(std::span<const ColourCount> colours, std::size_t limit, ChannelDepth depth) {
  std::vector<Sample> samples;
  Palette palette;
  for (const ColourCount& entry : colours) {
    palette.push_back(at_depth(entry.colour, depth));
    samples.push_back({palette.back(), weight_of(entry)});
  }
  palette = tidied(std::move(palette));
  if (palette.size() <= limit) return palette;

  constexpr int most_rounds = 24;
  palette = split_into(samples, limit);
  if (const Palette outcasts = outcasts_of(palette, samples, limit / 16); !outcasts.empty()) {
    palette = split_into(samples, limit - outcasts.size());
    palette.insert(palette.end(), outcasts.begin(), outcasts.end());
  }
  for (int round = 0; round < most_rounds; ++round) {
    Palette settled = settle(palette, samples, depth);
    if (settled == palette) break;
    palette = std::move(settled);
  }
  return tidied(std::move(palette));
}

}  // namespace wobble

#include "encode/palette/mapper.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace wobble {
namespace {

constexpr int memory_bits = 18;
constexpr int shades = 64;

/// Bayer's matrix: the order in which the pixels of an 8x8 tile switch to the other colour.
constexpr auto thresholds = [] {
  std::array<std::array<std::uint8_t, 8>, 8> matrix{};
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      int rank = 0;
      for (int bit = 0; bit < 3; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
      matrix[y][x] = static_cast<std::uint8_t>(rank);
    }
  }
  return matrix;
}();

}  // namespace

PaletteMapper::PaletteMapper(Palette palette, bool dither)
    : palette_(std::move(palette)), nearest_(palette_), dither_(dither), remembered_(std::size_t{1} << memory_bits) {
  for (auto& word : remembered_) word.store(std::bit_cast<std::uint64_t>(Mixture{}), std::memory_order_relaxed);
}

void PaletteMapper::map(const Image& image, Bytes& indices) const {
  indices.resize(image.pixels().size());
  std::uint8_t* out = indices.data();
  for (int y = 0; y < image.height(); ++y, out += image.width()) {
    const auto row = image.row(y);
    for (std::size_t x = 0; x < row.size();) {
      const std::size_t start = x;
      const auto colour = std::bit_cast<std::uint32_t>(row[x]);
      while (x < row.size() && std::bit_cast<std::uint32_t>(row[x]) == colour) ++x;
      const Mixture mixture = mixture_for(key_of(row[start]));
      if (mixture.share == 0 && x - start > 8) {
        std::fill(out + start, out + x, mixture.nearest);
        continue;
      }
      for (std::size_t i = start; i < x; ++i) {
        out[i] = thresholds[y % 8][i % 8] < mixture.share ? mixture.other : mixture.nearest;
      }
    }
  }
}

PaletteMapper::Mixture PaletteMapper::mixture_for(ColourKey key) const {
  std::atomic<std::uint64_t>& word = remembered_[slot_of(key, memory_bits)];
  auto mixture = std::bit_cast<Mixture>(word.load(std::memory_order_relaxed));
  if (mixture.key != key) {
    mixture = work_out_mixture(key);
    word.store(std::bit_cast<std::uint64_t>(mixture), std::memory_order_relaxed);
  }
  return mixture;
}

// From afar, a mixture looks like a point on the line between its two colours. The partner is the one that brings that
// point nearest, with a penalty for the grain that it adds, so that unlike colours are not mixed.
PaletteMapper::Mixture PaletteMapper::work_out_mixture(ColourKey key) const {
  if (key == clear_key) return {key, static_cast<std::uint8_t>(palette_.size())};
  const Rgb colour = rgb_of(key);
  const auto nearest = static_cast<std::uint8_t>(nearest_.index_for(colour));
  Mixture best{key, nearest, nearest};
  if (!dither_) return best;

  constexpr double grain_penalty = 0.2;
  const Rgb& base = palette_[nearest];
  double best_gain = 0;
  for (std::size_t other = 0; other < palette_.size(); ++other) {
    int towards = 0;
    for (std::size_t i = 0; i < 3; ++i) towards += (colour[i] - base[i]) * (palette_[other][i] - base[i]);
    if (towards <= 0) continue;
    const int span = squared_distance(base, palette_[other]);
    const double share = static_cast<double>(towards) / span;
    const double gain = share * (towards - grain_penalty * (1 - share) * span);
    if (gain <= best_gain) continue;
    best_gain = gain;
    best = {key, nearest, static_cast<std::uint8_t>(other),
            static_cast<std::uint16_t>((towards * shades + span / 2) / span)};
  }
  // With the pair in a fixed order, the pattern runs on unbroken where a gradient passes halfway between them.
  if (best.other < best.nearest)
    return {key, best.other, best.nearest, static_cast<std::uint16_t>(shades - best.share)};
  return best;
}

}  // namespace wobble

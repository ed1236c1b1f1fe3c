// Facets are drawn a tile at a time, with eight samples to a pixel:
//
//  1. Each facet tests its samples against the tile's depths, and claims those that it wins.
//  2. The claims are read backwards. A sample belongs to the last facet that won it, so what a facet has left by then
//     is exactly what is seen of it.
//  3. It is shaded once in each of those pixels, and added to the pixel's sum by its number of samples.
//
// Every sample has one owner, so neighbours neither overlap nor leave a seam, and nothing hidden is shaded.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "raster/band.hpp"
#include "raster/mesh/facet.hpp"
#include "raster/mesh/lighting.hpp"

namespace wobble::mesh {

inline constexpr int tile_width_bits = 6;
inline constexpr int tile_height_bits = 5;
inline constexpr int tile_width = 1 << tile_width_bits;
inline constexpr int tile_height = 1 << tile_height_bits;
inline constexpr int tile_pixels = tile_width * tile_height;
static_assert(tile_height == Band::max_rows);

inline constexpr int sample_bits = 3;
inline constexpr int samples = 1 << sample_bits;
/// In sixteenths of a pixel. Sample i is on a line of its own, 2 i + 1 sixteenths down, and in a column of its own.
alignas(32) inline constexpr std::array<std::int32_t, samples> sample_columns{15, 5, 9, 1, 13, 7, 3, 11};

/// What is seen of one facet in one pixel. From the low bits up: the number of samples, the x and the y of their middle
/// in sixteenths, four bits each; then the pixel, counted along the tile's rows.
struct Fragment {
  static constexpr int pixel_shift = 12;

  static constexpr std::uint32_t of(std::uint32_t pixel, std::uint32_t mask) {
    return pixel << pixel_shift | of_mask[mask];
  }

 private:
  static constexpr std::array<std::uint16_t, 256> of_mask = [] {
    std::array<std::uint16_t, 256> table{};
    for (unsigned mask = 1; mask < table.size(); ++mask) {
      const int count = std::popcount(mask);
      int x = count / 2;
      int y = count / 2;
      for (int i = 0; i < samples; ++i) {
        if ((mask >> i & 1) == 0) continue;
        x += sample_columns[i];
        y += 2 * i + 1;
      }
      table[mask] = count | x / count << 4 | y / count << 8;
    }
    return table;
  }();
};

/// One tile's share of the work.
struct TileJob {
  /// The tile, and the part of it to draw, in the picture's pixels.
  PixelBox tile;
  PixelBox wanted;
  std::span<const Facet* const> facets;
  /// Null in 2D.
  const Lighting* lighting = nullptr;
  Band band;
};

/// Draws the floor and the facets over what is there.
void draw_tile(const TileJob& job);

/// The same, faster, for a flat mesh whose colour does not jump between triangles: each pixel is shaded only once.
void draw_continuous_tile(const TileJob& job);

}  // namespace wobble::mesh

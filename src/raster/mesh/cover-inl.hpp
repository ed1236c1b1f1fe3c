// Which samples of a tile each facet covers and, in 3D, wins.
#if defined(WOBBLE_MESH_COVER) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_COVER
#undef WOBBLE_MESH_COVER
#else
#define WOBBLE_MESH_COVER
#endif

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "raster/mesh/scan-inl.hpp"
#include "raster/mesh/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// The vectors that one pixel's samples fill.
inline constexpr int parts = samples / lanes;

/// The nearness of each sample of each pixel of a tile.
struct alignas(64) Depths : std::array<float, tile_pixels * samples> {};

HWY_INLINE int pixel_of(const PixelBox& tile, int x, int y) { return (y - tile.top) * tile_width + x - tile.left; }

/// Where some of the samples of the pixel (x, y) are.
HWY_INLINE Spots sample_spots(int x, int y, int part) {
  const Floats across = hn::ConvertTo(floats, hn::Load(ints, &sample_columns[part * lanes])) * splat(1.0F / 16);
  const Floats down = (counting(floats) + splat(static_cast<float>(part * lanes) + 0.5F)) * splat(1.0F / samples);
  return {splat(static_cast<float>(x)) + across, splat(static_cast<float>(y)) + down};
}

/// The columns that a polygon covers in one row of pixels, for each sample.
struct RowCover {
  HWY_INLINE RowCover(const Crossings& crossings, int row) {
    for (int part = 0; part < parts; ++part) {
      constexpr int bits = Crossings::fraction_bits;
      const Ints rounding =
          splat((1 << bits) - 1) - hn::ShiftLeft<bits - 4>(hn::Load(ints, &sample_columns[part * lanes]));
      const int line = row * samples + part * lanes;
      lefts[part] = hn::ShiftRight<bits>(hn::Load(ints, &crossings.left[line]) + rounding);
      rights[part] = hn::ShiftRight<bits>(hn::Load(ints, &crossings.right[line]) + rounding);
    }
  }

  /// The first column of `box` with a covered sample, and the one after the last.
  HWY_INLINE std::pair<int, int> extent(const PixelBox& box) const {
    const Ints leftmost = hn::MinOfLanes(ints, hn::Min(lefts[0], lefts[parts - 1]));
    const Ints rightmost = hn::MaxOfLanes(ints, hn::Max(rights[0], rights[parts - 1]));
    return {std::max(hn::GetLane(leftmost), box.left), std::min(hn::GetLane(rightmost), box.right)};
  }

  static_assert(parts <= 2);
  Ints lefts[parts];
  Ints rights[parts];
};

HWY_INLINE void scan_samples(const Facet& facet, const PixelBox& tile, const PixelBox& box, Crossings& crossings) {
  scan<Corner::fraction_bits - sample_bits>(facet, tile.top * samples, (box.top - tile.top) * samples,
                                            (box.bottom - tile.top) * samples, crossings);
}

/// Keeps the nearer of `nearness` and what `depths` holds, where `covered`. Returns a bit for each sample won.
template <class Mask>
HWY_INLINE std::uint32_t contest(Floats nearness, Mask covered, float* depths) {
  const Floats held = hn::Load(floats, depths);
  const auto won = hn::And(covered, nearness > held);
  hn::Store(hn::IfThenElse(won, nearness, held), floats, depths);
  return bits_of(won);
}

/// `box` without the rows at its foot where the polygon's plane is behind all that `depths` holds. Things mostly stand
/// behind one another, so that is where they are hidden, and asking costs a fraction of drawing.
HWY_INLINE PixelBox without_hidden_foot(const Facet& facet, const PixelBox tile, PixelBox box, const Depths& depths) {
  constexpr int group = 4;
  const Ramp ramp = facet.nearness;
  // More than the rounding errors that `claim_polygon` can gather.
  const float doubt = 0x1p-16F * (std::abs(ramp.start) + std::abs(ramp.per_x) * static_cast<float>(facet.box.width()) +
                                  std::abs(ramp.per_y) * static_cast<float>(facet.box.height()));
  const int left = std::min(box.left, tile.right - group);
  const int last = std::max(box.right - group, left) - left;
  const Ramp nearest_in_group{ramp.per_x, ramp.per_y, ramp.start + std::max(ramp.per_x * (group - 1), 0.0F) + doubt};
  for (; box.bottom > box.top; --box.bottom) {
    for (int part = 0; part < parts; ++part) {
      const float* row = &depths[pixel_of(tile, left, box.bottom - 1) * samples + part * lanes];
      const auto least_from = [&](int x) HWY_ATTR {
        const auto held = [&](int i) HWY_ATTR { return hn::Load(floats, row + (x + i) * samples); };
        return hn::Min(hn::Min(held(0), held(1)), hn::Min(held(2), held(3))) -
               splat(ramp.per_x * static_cast<float>(x));
      };
      Floats least = least_from(last);
      for (int x = 0; x < last; x += group) least = hn::Min(least, least_from(x));
      const Spots start = sample_spots(left - facet.box.left, box.bottom - 1 - facet.box.top, part);
      if (!hn::AllTrue(floats, least > value_at(nearest_in_group, start))) return box;
    }
  }
  return box;
}

// The functions below work on the part of a facet that is in `box`, and write its claims: a byte for each pixel, with a
// bit for each sample won. Rows of claims are padded with zeros to whole groups.

inline constexpr int claim_group = 8;
HWY_INLINE int claim_pitch(const PixelBox& box) { return (box.width() + claim_group - 1) & -claim_group; }

/// `win(covered, nearness, sample)` gives the bits of the covered samples that the polygon gets, for one vector of
/// them, whose first is the tile's `sample`.
template <class Win>
HWY_INLINE void claim_polygon(const Facet& facet, const PixelBox tile, const PixelBox box, std::uint8_t* claims,
                              const Win win) {
  Crossings crossings;
  scan_samples(facet, tile, box, crossings);
  // Visiting all of a narrow box is quicker than finding, and then mispredicting, where each row ends.
  const bool narrow = box.width() <= 16;
  const int pitch = claim_pitch(box);
  if (!narrow) std::memset(claims, 0, static_cast<std::size_t>(pitch) * box.height());
  const Floats per_x = splat(facet.nearness.per_x);
  const Floats per_y = splat(facet.nearness.per_y);
  Floats row_nearness[parts];
  for (int part = 0; part < parts; ++part) {
    row_nearness[part] =
        value_at(facet.nearness, sample_spots(box.left - facet.box.left, box.top - facet.box.top, part));
  }
  for (int y = box.top; y < box.bottom; ++y, claims += pitch) {
    if (narrow) std::memset(claims + pitch - claim_group, 0, claim_group);
    const RowCover cover(crossings, y - tile.top);
    const auto [left, right] = narrow ? std::pair(box.left, box.right) : cover.extent(box);
    Floats nearness[parts];
    // Offset by the least integer, one signed comparison tells whether 0 <= x - left < right - left.
    Ints along[parts];
    Ints length[parts];
    for (int part = 0; part < parts; ++part) {
      const int least = std::numeric_limits<int>::min();
      nearness[part] = row_nearness[part] + per_x * splat(static_cast<float>(left - box.left));
      row_nearness[part] = row_nearness[part] + per_y;
      along[part] = hn::Xor(splat(left) - cover.lefts[part], splat(least));
      length[part] = hn::Xor(hn::Max(cover.rights[part] - cover.lefts[part], splat(0)), splat(least));
    }
    const std::ptrdiff_t first = pixel_of(tile, box.left, y);
    for (std::ptrdiff_t i = left - box.left, end = right - box.left; i < end; ++i) {
      std::uint32_t won = 0;
      for (int part = 0; part < parts; ++part) {
        const auto covered = hn::RebindMask(floats, along[part] < length[part]);
        won |= win(covered, nearness[part], (first + i) * samples + part * lanes) << part * lanes;
        along[part] = hn::BitCast(ints, hn::BitCast(words, along[part]) + splat(1U));
        nearness[part] = nearness[part] + per_x;
      }
      claims[i] = static_cast<std::uint8_t>(won);
    }
  }
}

HWY_INLINE void claim_ellipsoid(const Facet& facet, const PixelBox tile, const PixelBox box, std::uint8_t* claims,
                                Depths& depths) {
  const Bulge bulge = *facet.bulge;
  const Ramp ramp = facet.nearness;
  const int pitch = claim_pitch(box);
  for (int y = box.top; y < box.bottom; ++y, claims += pitch) {
    std::memset(claims + pitch - claim_group, 0, claim_group);
    Spots at[parts];
    for (int part = 0; part < parts; ++part)
      at[part] = sample_spots(box.left - facet.box.left, y - facet.box.top, part);
    float* held = &depths[pixel_of(tile, box.left, y) * samples];
    for (std::ptrdiff_t i = 0; i < box.width(); ++i) {
      std::uint32_t won = 0;
      for (int part = 0; part < parts; ++part) {
        const Floats quadratic = quadratic_at(bulge, at[part]);
        const Floats nearness = value_at(ramp, at[part]) + hn::Sqrt(hn::Abs(quadratic));
        won |= contest(nearness, quadratic > splat(0.0F), held + i * samples + part * lanes) << part * lanes;
        at[part].x = at[part].x + splat(1.0F);
      }
      claims[i] = static_cast<std::uint8_t>(won);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

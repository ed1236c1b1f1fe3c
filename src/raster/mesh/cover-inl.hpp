// Which samples of a tile each facet covers and, in 3D, wins.
#if defined(WOBBLE_MESH_COVER) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_COVER
#undef WOBBLE_MESH_COVER
#else
#define WOBBLE_MESH_COVER
#endif

#include "raster/mesh/scan-inl.hpp"
#include "raster/mesh/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// The vectors that one pixel's samples fill.
inline constexpr int parts = samples / lanes;

/// The nearness of each sample of each pixel of a tile.
struct alignas(64) Depths : std::array<float, tile_pixels * samples> {};

HWY_INLINE int pixel_of(const PixelBox& tile, int x, int y) { return (y - tile.top) * tile_width + x - tile.left; }

template <class Mask>
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(floats, mask, bytes.data());
  return bytes[0];
}

/// Where some of the samples of the pixel (x, y) are.
HWY_INLINE Spots sample_spots(int x, int y, int part) {
  const Floats across = hn::ConvertTo(floats, hn::Load(ints, &sample_columns[part * lanes])) * splat(1.0F / 16);
  const Floats down = (hn::Iota(floats, 0) + splat(static_cast<float>(part * lanes) + 0.5F)) * splat(1.0F / samples);
  return {splat(static_cast<float>(x)) + across, splat(static_cast<float>(y)) + down};
}

/// The columns that a polygon covers in one row of pixels, for each sample and for any.
struct RowCover {
  HWY_INLINE RowCover(const Crossings& crossings, int row, const PixelBox& box) {
    Ints leftmost = splat(box.right);
    Ints rightmost = splat(box.left);
    for (int part = 0; part < parts; ++part) {
      constexpr int bits = Crossings::fraction_bits;
      const Ints rounding =
          splat((1 << bits) - 1) - hn::ShiftLeft<bits - 4>(hn::Load(ints, &sample_columns[part * lanes]));
      const int line = row * samples + part * lanes;
      lefts[part] = hn::ShiftRight<bits>(hn::Load(ints, &crossings.left[line]) + rounding);
      rights[part] = hn::ShiftRight<bits>(hn::Load(ints, &crossings.right[line]) + rounding);
      leftmost = hn::Min(leftmost, lefts[part]);
      rightmost = hn::Max(rightmost, rights[part]);
    }
    left = std::max(hn::GetLane(hn::MinOfLanes(ints, leftmost)), box.left);
    right = std::min(hn::GetLane(hn::MaxOfLanes(ints, rightmost)), box.right);
  }

  HWY_INLINE auto covers(Ints column, int part) const {
    return hn::RebindMask(floats, hn::AndNot(lefts[part] > column, rights[part] > column));
  }

  Ints lefts[parts];
  Ints rights[parts];
  int left;
  int right;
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

// The functions below work on the part of a facet that is in `box`. They append to a list and return its new end. An
// entry is always written, and kept only if it has samples, because a branch there would often be mispredicted.

HWY_INLINE std::uint32_t* claim_polygon(const Facet& facet, const PixelBox& tile, const PixelBox box, Depths& depths,
                                        std::uint32_t* claims) {
  Crossings crossings;
  scan_samples(facet, tile, box, crossings);
  const Floats per_x = splat(facet.nearness.per_x);
  for (int y = box.top; y < box.bottom; ++y) {
    const RowCover cover(crossings, y - tile.top, box);
    Floats nearness[parts];
    for (int part = 0; part < parts; ++part) {
      nearness[part] = value_at(facet.nearness, sample_spots(-facet.box.left, y - facet.box.top, part));
    }
    Ints column = splat(cover.left);
    for (int pixel = pixel_of(tile, cover.left, y), end = pixel_of(tile, cover.right, y); pixel < end; ++pixel) {
      const Floats rise = per_x * hn::ConvertTo(floats, column);
      std::uint32_t won = 0;
      for (int part = 0; part < parts; ++part) {
        won |= contest(nearness[part] + rise, cover.covers(column, part), &depths[pixel * samples + part * lanes])
               << part * lanes;
      }
      *claims = Claim::of(pixel, won);
      claims += won != 0 ? 1 : 0;
      column = column + splat(1);
    }
  }
  return claims;
}

HWY_INLINE std::uint32_t* claim_ellipsoid(const Facet& facet, const PixelBox& tile, const PixelBox box, Depths& depths,
                                          std::uint32_t* claims) {
  const Bulge bulge = *facet.bulge;
  const Ramp ramp = facet.nearness;
  for (int y = box.top; y < box.bottom; ++y) {
    Spots at[parts];
    for (int part = 0; part < parts; ++part)
      at[part] = sample_spots(box.left - facet.box.left, y - facet.box.top, part);
    for (int pixel = pixel_of(tile, box.left, y), end = pixel_of(tile, box.right, y); pixel < end; ++pixel) {
      std::uint32_t won = 0;
      for (int part = 0; part < parts; ++part) {
        const Floats quadratic = quadratic_at(bulge, at[part]);
        const Floats nearness = value_at(ramp, at[part]) + hn::Sqrt(hn::Abs(quadratic));
        won |= contest(nearness, quadratic > splat(0.0F), &depths[pixel * samples + part * lanes]) << part * lanes;
        at[part].x = at[part].x + splat(1.0F);
      }
      *claims = Claim::of(pixel, won);
      claims += won != 0 ? 1 : 0;
    }
  }
  return claims;
}

/// In 2D there is no depth: a polygon claims all that it covers.
HWY_INLINE std::uint32_t* claim_flat(const Facet& facet, const PixelBox& tile, const PixelBox box,
                                     std::uint32_t* claims) {
  Crossings crossings;
  scan_samples(facet, tile, box, crossings);
  for (int y = box.top; y < box.bottom; ++y) {
    const RowCover cover(crossings, y - tile.top, box);
    Ints column = splat(cover.left);
    for (int pixel = pixel_of(tile, cover.left, y), end = pixel_of(tile, cover.right, y); pixel < end; ++pixel) {
      std::uint32_t covered = 0;
      for (int part = 0; part < parts; ++part) covered |= bits_of(cover.covers(column, part)) << part * lanes;
      *claims++ = Claim::of(pixel, covered);
      column = column + splat(1);
    }
  }
  return claims;
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

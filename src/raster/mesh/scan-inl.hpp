// Finds where a polygon's edges cross evenly spaced horizontal lines.
#if defined(WOBBLE_MESH_SCAN) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_SCAN
#undef WOBBLE_MESH_SCAN
#else
#define WOBBLE_MESH_SCAN
#endif

#include <algorithm>
#include <limits>

#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// A polygon's extent on each line of a strip, in pixels with 16 fraction bits. A sample is inside if
/// left <= x < right. With an edge holding the line through its top and not that through its bottom, this is the
/// top-left rule: a sample on an edge belongs to exactly one of the two polygons that share it.
struct Crossings {
  static constexpr int lines = 256;
  static constexpr int fraction_bits = 16;

  /// On a line that misses the polygon these are `far_right` and 0.
  alignas(32) std::array<std::int32_t, lines> left;
  alignas(32) std::array<std::int32_t, lines> right;

  static constexpr std::int32_t far_right = (Size::max_side + 1) << fraction_bits;
};

/// Fills in the lines from `begin` to `end` of the strip that starts at the picture's line `first_line`. Lines are
/// 2^`SpacingBits` of a corner's units apart, and the first is half that below the picture's top.
template <int SpacingBits>
HWY_INLINE void scan(const Facet& facet, int first_line, int begin, int end, Crossings& crossings) {
  constexpr int spacing = 1 << SpacingBits;
  constexpr double to_crossing = 1 << (Crossings::fraction_bits - Corner::fraction_bits);
  const Ints none = splat(Crossings::far_right);
  for (int line = begin & -lanes; line < end; line += lanes) {
    hn::Store(none, ints, &crossings.left[line]);
    hn::Store(hn::Zero(ints), ints, &crossings.right[line]);
  }
  const int first_y = first_line * spacing + spacing / 2;
  const auto line_from = [&](int y) { return std::clamp((y - first_y + spacing - 1) >> SpacingBits, begin, end); };

  Corner before = facet.corners[facet.corner_count - 1];
  for (int i = 0; i < facet.corner_count; before = facet.corners[i++]) {
    // From the top down, whichever way the polygon winds, so that its neighbour gets the same numbers.
    const Corner here = facet.corners[i];
    const Corner top = here.y < before.y ? here : before;
    const int from = line_from(top.y);
    const int to = line_from(std::max(here.y, before.y));
    if (from == to) continue;
    const double slope = (here.x - before.x) * to_crossing / (here.y - before.y);
    const Ints start = splat(static_cast<int>(top.x * to_crossing + (first_y + from * spacing - top.y) * slope));
    // An edge too level for its step to fit meets only one line. Lanes off the edge wrap round, and are masked.
    const Words step = splat(static_cast<std::uint32_t>(static_cast<std::int64_t>(slope * spacing)));
    for (int line = from & -lanes; line < to; line += lanes) {
      const Ints along = hn::Iota(ints, 0) + splat(line - from);
      const auto on_edge = hn::And(along > splat(-1), along < splat(to - from));
      const Ints x = hn::BitCast(ints, hn::BitCast(words, start) + hn::BitCast(words, along) * step);
      std::int32_t* left = &crossings.left[line];
      std::int32_t* right = &crossings.right[line];
      hn::Store(hn::Min(hn::Load(ints, left), hn::IfThenElse(on_edge, x, none)), ints, left);
      hn::Store(hn::Max(hn::Load(ints, right), hn::IfThenElseZero(on_edge, x)), ints, right);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

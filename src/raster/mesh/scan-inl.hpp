// Finds where a polygon's edges cross evenly spaced horizontal lines.
#if defined(WOBBLE_MESH_SCAN) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_SCAN
#undef WOBBLE_MESH_SCAN
#else
#define WOBBLE_MESH_SCAN
#endif

#include <algorithm>
#include <span>

#include "raster/mesh/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// A polygon's extent on each line of a strip, in pixels with 16 fraction bits. A sample is inside if
/// left <= x < right. With an edge holding the line through its top and not that through its bottom, this is the
/// top-left rule: a sample on an edge belongs to exactly one of the two polygons that share it.
struct Crossings {
  static constexpr int lines = 256;
  static constexpr int fraction_bits = 16;

  /// On a line that misses the polygon these are `far_right` and -1.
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
  const int first_y = first_line * spacing + spacing / 2;
  const auto line_from = [&](int y) { return std::clamp((y - first_y + spacing - 1) >> SpacingBits, begin, end); };

  struct Edge {
    int from;
    int to;
    std::int32_t start;
    std::uint32_t step;
  };
  // All are set up before any is walked, so that their divisions overlap.
  std::array<Edge, Facet::max_corners> edges;
  Corner before = facet.corners[facet.corner_count - 1];
  for (int i = 0; i < facet.corner_count; before = facet.corners[i++]) {
    // From the top down, whichever way the polygon winds, so that its neighbour gets the same numbers.
    const Corner here = facet.corners[i];
    const Corner top{here.y < before.y ? here.x : before.x, std::min(here.y, before.y)};
    const int from = line_from(top.y);
    const int rise = here.y - before.y;
    const double slope = (here.x - before.x) * to_crossing / (rise + (rise == 0 ? 1 : 0));
    // Only the numbers of an edge that meets no line, and the step of one that meets one, can be too big to fit.
    edges[i] = {from, line_from(std::max(here.y, before.y)),
                static_cast<std::int32_t>(
                    static_cast<std::int64_t>(top.x * to_crossing + (first_y + from * spacing - top.y) * slope)),
                static_cast<std::uint32_t>(static_cast<std::int64_t>(slope * spacing))};
  }

  const Ints none = splat(Crossings::far_right);
  for (int line = begin & -lanes; line < end; line += lanes) {
    hn::Store(none, ints, &crossings.left[line]);
    hn::Store(splat(-1), ints, &crossings.right[line]);
  }
  for (const auto [from, to, start, step] : std::span(edges).first(facet.corner_count)) {
    Ints along = counting(ints) - splat(from % lanes);
    // Lanes that are off the edge may wrap round.
    Words x = hn::BitCast(words, splat(start)) + hn::BitCast(words, along) * splat(step);
    for (std::ptrdiff_t line = from & -lanes; line < to; line += lanes) {
      const Ints off_edge = hn::BroadcastSignBit(hn::Or(along, splat(to - from - 1) - along));
      // All ones is both the greatest unsigned number and a negative one, so it changes neither side.
      const Ints crossing = hn::Or(hn::BitCast(ints, x), off_edge);
      auto* left = reinterpret_cast<std::uint32_t*>(&crossings.left[line]);
      hn::Store(hn::Min(hn::Load(words, left), hn::BitCast(words, crossing)), words, left);
      hn::Store(hn::Max(hn::Load(ints, &crossings.right[line]), crossing), ints, &crossings.right[line]);
      along = along + splat(lanes);
      x = x + splat(step * lanes);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Draws facets with one sample to a texel, for maps of depth and shadow.
#if defined(WOBBLE_MESH_TEXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_TEXELS
#undef WOBBLE_MESH_TEXELS
#else
#define WOBBLE_MESH_TEXELS
#endif

#include "raster/mesh/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Calls `visit(x, y, inside, nearness)` for each vector of the texels of `window` that the facet may cover. A texel is
/// 2^`CoarseBits` of the facet's pixels wide. The window starts where a vector does, and is at most a strip high.
template <int CoarseBits, class Visit>
HWY_INLINE void for_each_texel(const Facet& facet, const PixelBox window, const Visit& visit) {
  constexpr int side = 1 << CoarseBits;
  const PixelBox box =
      window.within({facet.box.left >> CoarseBits, facet.box.top >> CoarseBits,
                     (facet.box.right + side - 1) >> CoarseBits, (facet.box.bottom + side - 1) >> CoarseBits});
  if (box.empty()) return;
  Crossings crossings;
  if (facet.bulge == nullptr)
    scan<Corner::fraction_bits + CoarseBits>(facet, window.top, box.top - window.top, box.bottom - window.top,
                                             crossings);
  const auto texel_from = [](std::int32_t x) { return ((x >> CoarseBits) + 0x7fff) >> Crossings::fraction_bits; };
  for (int y = box.top; y < box.bottom; ++y) {
    int left = box.left;
    int right = box.right;
    if (facet.bulge == nullptr) {
      left = std::max(left, texel_from(crossings.left[y - window.top]));
      right = std::min(right, texel_from(crossings.right[y - window.top]));
    }
    for (int x = left & -lanes; x < right; x += lanes) {
      const Ints column = counting(ints) + splat(x);
      const Spots at{
          hn::ConvertTo(floats, hn::ShiftLeft<CoarseBits>(column) - splat(facet.box.left)) + splat(side / 2.0F),
          splat(static_cast<float>(y * side - facet.box.top) + side / 2.0F)};
      auto inside = hn::RebindMask(floats, hn::And(column > splat(left - 1), column < splat(right)));
      Floats nearness = value_at(facet.nearness, at);
      if (facet.bulge != nullptr) {
        const Floats quadratic = quadratic_at(*facet.bulge, at);
        inside = hn::And(inside, quadratic > splat(0.0F));
        nearness = nearness + hn::Sqrt(at_least(quadratic, 0));
      }
      visit(x, y, inside, nearness);
    }
  }
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

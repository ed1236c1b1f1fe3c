// Reads the pyramids of soft_shadows.hpp.
#if defined(WOBBLE_STUDIO_SOFT_SHADOWS) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_STUDIO_SOFT_SHADOWS
#undef WOBBLE_STUDIO_SOFT_SHADOWS
#else
#define WOBBLE_STUDIO_SOFT_SHADOWS
#endif

#include "raster/studio/lookup-inl.hpp"
#include "raster/studio/soft_shadows.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Texels of a ShadowPyramid.
struct Surfaces {
  static constexpr int lower_shift = ShadowPyramid::share_bits;
  static constexpr int upper_shift = lower_shift + ShadowPyramid::height_bits;

  static HWY_INLINE Surfaces of(Words texels) {
    return {to_floats(hn::ShiftRight<upper_shift>(texels)),
            to_floats(hn::And(hn::ShiftRight<lower_shift>(texels), splat(std::uint32_t{ShadowPyramid::max_height}))),
            to_floats(hn::And(texels, splat(255U))) * splat(1.0F / 255)};
  }

  /// The share is rounded away from 0, so that nothing small is lost.
  HWY_INLINE Words packed() const {
    const auto whole = [](Floats value) HWY_ATTR { return hn::BitCast(words, flat::rounded(value)); };
    const Floats share = hn::IfThenElseZero(upper_share > splat(0.0F), at_least(upper_share * splat(255.0F), 1));
    return hn::Or(hn::Or(hn::ShiftLeft<upper_shift>(whole(upper)), hn::ShiftLeft<lower_shift>(whole(lower))),
                  whole(share));
  }

  Floats upper;
  Floats lower;
  Floats upper_share;
};

/// The three texels from each of `starts` on. Loading rows and transposing them is several times as fast as gathering.
HWY_INLINE std::array<Words, 3> load_triples(const std::uint32_t* texels, const std::int32_t* starts) {
  const auto row = [&](int lane) HWY_ATTR {
#if HWY_MAX_BYTES > 16
    const hn::Half<decltype(words)> half;
    return hn::Combine(words, hn::LoadU(half, texels + starts[lane + 4]), hn::LoadU(half, texels + starts[lane]));
#else
    return hn::LoadU(words, texels + starts[lane]);
#endif
  };
  const hn::Repartition<std::uint64_t, decltype(words)> pairs;
  const std::array rows{row(0), row(1), row(2), row(3)};
  const auto low = [&](int i) HWY_ATTR { return hn::BitCast(pairs, hn::InterleaveLower(words, rows[i], rows[i + 1])); };
  const auto high = [&](int i)
                        HWY_ATTR { return hn::BitCast(pairs, hn::InterleaveUpper(words, rows[i], rows[i + 1])); };
  return {hn::BitCast(words, hn::InterleaveLower(pairs, low(0), low(2))),
          hn::BitCast(words, hn::InterleaveUpper(pairs, low(0), low(2))),
          hn::BitCast(words, hn::InterleaveLower(pairs, high(0), high(2)))};
}

/// Points of a surface in a pyramid's space, with the rise of their tangent planes from one sample to the next.
struct ShadowReceivers {
  Vectors place;
  Floats per_x;
  Floats per_y;
  /// How far above the plane a blocker must be, for each sample of a texel's width.
  Floats bias;
};

/// The share of a filter that is blocked, and that share times the blockers' mean height above the receiver.
struct Blockers {
  Floats share;
  Floats gap;
};

/// Through a quadratic B-spline.
HWY_INLINE Blockers blockers_at(const ShadowPyramid& map, int level, const ShadowReceivers& receivers) {
  const auto& [size, texels] = map.levels[level];
  const auto width = static_cast<float>(2 << level);
  struct Axis {
    Ints first;
    /// From the point to the middle texel's centre.
    Floats offset;
    std::array<Floats, 3> weights;
  };
  const auto axis = [&](Floats samples, int side) HWY_ATTR {
    const Floats place =
        clamped(samples * splat(1 / width) + splat(float{ShadowPyramid::border}), 1, static_cast<float>(side - 3));
    const Floats middle = hn::Floor(place);
    const Floats past = place - middle;
    const Floats short_of = splat(1.0F) - past;
    return Axis{flat::rounded(middle) - splat(1),
                splat(0.5F) - past,
                {short_of * short_of * splat(0.5F), splat(0.5F) + past * short_of, past * past * splat(0.5F)}};
  };
  const Axis across = axis(receivers.place.x, size.width);
  const Axis down = axis(receivers.place.y, size.height);
  alignas(32) std::array<std::int32_t, max_lanes> starts;
  hn::Store(down.first * splat(size.width) + across.first, ints, starts.data());

  const Floats one = splat(1.0F);
  const Floats zero = splat(0.0F);
  const Floats per_x = receivers.per_x * splat(width);
  const Floats per_y = receivers.per_y * splat(width);
  const Floats to_share = splat(2 / (width * map.sample_height));
  Floats row_height = receivers.place.z + receivers.bias * splat(width) + splat(1.0F) + per_x * (across.offset - one) +
                      per_y * (down.offset - one);
  Blockers sum{zero, zero};
  for (int y = 0; y < 3; ++y, row_height += per_y) {
    const std::array<Words, 3> row = load_triples(&texels[static_cast<std::size_t>(y) * size.width], starts.data());
    // No surface of a texel is above its upper one, so most rows end here.
    const Floats highest = to_floats(hn::ShiftRight<Surfaces::upper_shift>(hn::Max(hn::Max(row[0], row[1]), row[2])));
    if (hn::AllFalse(floats, highest > at_least(hn::Min(row_height, row_height + per_x + per_x), 0))) continue;
    Floats height = row_height;
#pragma GCC unroll 3
    for (int x = 0; x < 3; ++x, height += per_x) {
      const Surfaces texel = Surfaces::of(row[x]);
      const Floats weight = across.weights[x] * down.weights[y];
      const Floats upper_weight = weight * texel.upper_share;
      const Floats upper_gap = hn::Max(texel.upper - height, zero);
      const Floats lower_gap = hn::IfThenElseZero(texel.lower > zero, hn::Max(texel.lower - height, zero));
      const Floats upper = upper_weight * hn::Min(upper_gap * to_share, one);
      const Floats lower = (weight - upper_weight) * hn::Min(lower_gap * to_share, one);
      sum.share += upper + lower;
      sum.gap += upper * upper_gap + lower * lower_gap;
    }
  }
  return sum;
}

/// The floor is not in the maps, so it needs no bias, and what one level does not block no finer level does.
enum class Shadowed { solid, floor };

/// The share of the sun that a pyramid's solids keep from the points that are `wanted`. From coarse to fine, each level
/// answers for as much as its blockers are far enough away to be that soft, and leaves the rest to the next.
template <Shadowed shadowed, class Mask>
HWY_INLINE Floats blocked_by(const ShadowPyramid& map, const SoftShadows& shadows, const Vectors& place,
                             const Vectors& facing, Mask wanted) {
  // The width of an edge through one level's filter, in its texels.
  constexpr float edge = 1.5F;
  const Floats to_slope = splat(-map.sample_height) / at_least(facing.z, 0.1F);
  ShadowReceivers receivers{place, facing.x * to_slope, facing.y * to_slope, splat(0.0F)};
  const Floats unevenness =
      (hn::Abs(receivers.per_x) + hn::Abs(receivers.per_y)) * splat(0.6F) + splat(0.5F * map.sample_height);
  receivers.bias = shadowed == Shadowed::solid ? unevenness : hn::Neg(unevenness);
  const float widest = shadows.widest / map.sample * (shadowed == Shadowed::solid ? 0.5F : 1);

  Floats blocked = splat(0.0F);
  Floats rest = hn::IfThenElseZero(wanted, splat(1.0F));
  for (int level = ShadowPyramid::level_count - 1; level >= 0 && !hn::AllFalse(floats, rest > splat(0.0F)); --level) {
    const auto texel = static_cast<float>(2 << level);
    if (level > 0 && widest <= edge * texel / 2) continue;
    const Blockers blockers = blockers_at(map, level, receivers);
    const Floats gap = blockers.gap / at_least(blockers.share, 1e-6F) + receivers.bias * splat(texel);
    const Floats penumbra = hn::Min(gap * splat(shadows.spread / map.sample_height), splat(widest));
    Floats taken = level == 0 ? splat(1.0F) : saturated(penumbra * splat(2 / (edge * texel)) - splat(1.0F));
    if constexpr (shadowed == Shadowed::floor) {
      taken = hn::IfThenElse(hn::Or(blockers.share == splat(0.0F), blockers.share > splat(0.999F)), splat(1.0F), taken);
    } else if (level > 0) {
      // A finer level may find near blockers that the bias hides here, so faint ones must not overrule it.
      taken *= saturated(blockers.share * splat(8.0F));
    }
    blocked += rest * taken * blockers.share;
    rest -= rest * taken;
  }
  return blocked;
}

/// The share of each colour of the sun that reaches points of a surface. Glass is not shaded by what is translucent,
/// since that is mostly itself.
template <Shadowed shadowed>
HWY_NOINLINE Vectors sunlight_at(const SoftShadows& shadows, const Vectors& point, const Vectors& normal,
                                 bool is_glass) {
  const Floats one = splat(1.0F);
  const Vectors facing = mapped(shadows.turn, normal);
  const auto sunlit = facing.z > splat(0.0F);
  const auto place_in = [&](const ShadowPyramid& map)
                            HWY_ATTR { return mapped(map.to_map, point) + splat(map.origin); };
  Vectors light = thrice(one);
  if (const ShadowPyramid& map = shadows.opaque; !map.empty())
    light = thrice(one - blocked_by<shadowed>(map, shadows, place_in(map), facing, sunlit));
  if (const ShadowPyramid& map = shadows.translucent; !map.empty() && !is_glass) {
    const Vectors place = place_in(map);
    const Floats to_tints = splat(1.0F / (1 << ShadowPyramid::tint_bits));
    const Floats blocked = blocked_by<shadowed>(map, shadows, place, facing, sunlit);
    if (!hn::AllTrue(floats, blocked == splat(0.0F))) {
      const Vectors tint =
          sampled(map.tints, {place.x * to_tints, place.y * to_tints}).rgb() * splat(1 / ShadowPyramid::clear);
      light = light * mixed(thrice(one), tint, blocked);
    }
  }
  return mixed(thrice(one), light, splat(shadows.strength));
}

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

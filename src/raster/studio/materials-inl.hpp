// How paint, metal and glass answer the studio's light.
#if defined(WOBBLE_STUDIO_MATERIALS) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_STUDIO_MATERIALS
#undef WOBBLE_STUDIO_MATERIALS
#else
#define WOBBLE_STUDIO_MATERIALS
#endif

#include "raster/studio/film-inl.hpp"
#include "raster/studio/glass.hpp"
#include "raster/studio/soft_shadows-inl.hpp"
#include "raster/studio/studio_tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// What fragments must have in common to be shaded together.
struct Shading {
  static Shading of(const Facet& facet, const Studio& studio) {
    const Space::Solid& solid = *facet.solid;
    const bool glass = solid.substance == Space::Solid::Substance::glass;
    const auto probe = std::ranges::find(studio.probes, &solid, &ReflectionProbe::ball);
    return {solid.substance,
            glass && facet.is_far_side,
            facet.gloss,
            static_cast<float>(solid.material.metal),
            solid.opacity,
            solid.thickness,
            probe == studio.probes.end() ? nullptr : &probe->faces};
  }

  Space::Solid::Substance substance{};
  bool is_far_side = false;
  float gloss = 0;
  float metal = 0;
  float opacity = 1;
  float thickness = 0;
  const Framebuffer* probe = nullptr;

  bool operator==(const Shading&) const = default;
};

/// A vector of fragments.
struct Points {
  Spots pixels;
  Floats nearness;
  Vectors place;
  Vectors normal;
  /// From the eye, as a unit vector, and the cosine at which it meets the surface.
  Vectors ray;
  Floats facing;
  /// How far the normal turns across a pixel, in radians.
  Floats curvature;
  /// Straight, from 0 to 1.
  Vectors colour;
  Floats alpha;
};

/// What translucent fragments add, what they take from what is behind, and how far they move it.
struct Veil {
  Vectors light;
  Vectors absorbed;
  Spots shift;
};

HWY_INLINE Floats fifth_power(Floats value) { return value * value * (value * value) * value; }

/// The share of a soft box that a reflection sees, when that is blurred over `blur` radians either way. The box is laid
/// out in a stereographic projection, where a blur can reach round behind.
HWY_INLINE Floats share_of(const LightRig::SoftBox& box, const Vectors& direction, Floats blur, Floats per_blur) {
  const Vectors turned = mapped(box.axes, direction);
  const Floats nearness = splat(1.0F) + turned.z;
  const Floats scale = splat(2.0F) / at_least(nearness, 1e-3F);
  const auto within = [&](Floats place, float half) HWY_ATTR {
    const Floats edge = hn::Max(splat(half), blur);
    return smoothstep((edge - hn::Abs(place)) * per_blur * splat(0.5F) + splat(0.5F)) *
           hn::Min(splat(half) * per_blur, splat(1.0F));
  };
  const Floats up = turned.y * scale;
  // It is brightest along its top, as a lamp behind a diffuser is.
  const Floats unevenness = splat(1.0F) + clamped(up * splat(0.55F / box.half_height), -0.55F, 0.55F);
  return within(turned.x * scale, box.half_width) * within(up, box.half_height) * unevenness * saturated(nearness);
}

/// From the faces of a ReflectionProbe.
HWY_INLINE Colours seen_towards(const Framebuffer& faces, const Vectors& direction) {
  const Vectors size{hn::Abs(direction.x), hn::Abs(direction.y), hn::Abs(direction.z)};
  const Floats major = greatest(size);
  const auto pick = [&](Floats on_x, Floats on_y, Floats on_z) HWY_ATTR {
    return hn::IfThenElse(size.x == major, on_x, hn::IfThenElse(size.y == major, on_y, on_z));
  };
  const Floats ahead = pick(direction.x, direction.y, direction.z);
  const Floats face =
      pick(splat(0.0F), splat(2.0F), splat(4.0F)) + hn::IfThenElseZero(ahead < splat(0.0F), splat(1.0F));
  const float half = static_cast<float>(faces.size().width) / 2;
  return sampled(faces, {pick(direction.y, direction.z, direction.x) * splat(half - 1) / ahead + splat(half),
                         pick(direction.z, direction.x, direction.y) * splat(half - 1) / major + splat(half) +
                             face * splat(2 * half)});
}

class StudioShader {
 public:
  StudioShader(const StudioView& view, const Shading& shading)
      : view_(view),
        rig_(view.studio.rig),
        shading_(shading),
        roughness_(0.012F + 0.85F * (1 - shading.gloss) * (1 - shading.gloss) * (1 - 0.55F * shading.metal)) {}

  /// Paint, metal or anything between, as the picture shows it.
  HWY_INLINE Vectors opaque(const Points& at) const {
    const Floats one = splat(1.0F);
    const Vectors albedo = decoded(at.colour);
    const Vectors sun = sunlight_at<Shadowed::solid>(view_.studio.shadows, at.place, at.normal, false);
    const Floats open = openness(at) * clear_of_floor(at);
    // Light that bounces about in a hollow keeps more of the surface's own colour.
    const Vectors bounced = thrice(open) + albedo * (open * (one - open) * splat(0.8F));
    const Vectors matte =
        albedo * (direct(at.normal) * sun * mixed(one, open, splat(0.3F)) + ambient(at.normal) * bounced);
    if (shading_.gloss == 0 && shading_.metal == 0) return tone_mapped(matte);

    const Floats metal = splat(shading_.metal);
    const Floats coat = fresnel(at) * splat(std::min(2.5F * shading_.gloss, 1.0F));
    const Vectors reflectance = mixed(thrice(coat), mixed(albedo, thrice(one), coat), metal);
    // Lamps that are bright enough to show in paint would burn out in metal.
    const Vectors seen = surroundings(at, sun, open, 1 - 0.72F * shading_.metal);
    return tone_mapped(matte * ((one - metal) * (one - coat)) + seen * reflectance);
  }

  /// `depth` is how far the eye looks through it.
  HWY_INLINE Veil glass(const Points& at, Floats depth) const {
    const Floats one = splat(1.0F);
    const Floats cloudiness = saturated(at.alpha * splat(1 / shading_.opacity));
    const Floats presence = hn::Min(cloudiness * splat(1 / clearest_glass), one) * splat(shading_.opacity);
    const Floats glance = (one - at.facing) * (one - at.facing);
    const Floats coat = fresnel(at) * splat(std::min(2.5F * shading_.gloss, 1.0F));
    if (shading_.is_far_side) {
      // From inside, the lamps show again, and light that leaves at a glance is trapped.
      const Vectors shine = crisp(tone_mapped(surroundings(at, thrice(one), one, 1) * (coat * splat(0.4F)))) * presence;
      return {
          shine,
          shine + (thrice(one) - shine) * (thrice(one) - at.colour * splat(0.6F)) * (glance * presence * splat(0.6F)),
          {splat(0.0F), splat(0.0F)}};
    }

    // Beer and Lambert's colour^optical_depth, by Schlick's rational stand-in for a power.
    const Floats path = clamped(depth * splat(1 / shading_.thickness), 0, 2);
    const Floats optical_depth = cloudiness * (splat(0.4F) + path * (splat(0.9F) + path * splat(0.7F))) + splat(1e-3F);
    const Vectors dye = at.colour * mixed(splat(0.86F), one, least(at.colour));
    const auto deepened = [&](Floats channel) HWY_ATTR { return channel / mixed(optical_depth, one, channel); };
    const Vectors tint{deepened(dye.x), deepened(dye.y), deepened(dye.z)};
    const Floats haze = cloudiness * cloudiness * (path + splat(0.25F)) * splat(0.24F) + splat(1e-6F);
    const Floats scattered = haze / (haze + one - cloudiness);

    // The sun gets through, and leaves on the far side.
    const Vectors sun = sunlight_at<Shadowed::solid>(view_.studio.shadows, at.place, splat(rig_.sunwards), true);
    const Floats slant = dot(at.normal, splat(rig_.sunwards));
    const Vectors inside =
        splat(rig_.sun) * sun * (splat(0.62F) + slant * (slant * splat(0.25F) + splat(0.12F))) + ambient(at.normal);
    const Vectors haze_light =
        tone_mapped(decoded(mixed(tint, at.colour, splat(0.6F))) * inside * splat(1.15F)) * scattered;
    const Floats far_side = smoothstep(splat(0.55F) - slant * splat(0.75F));
    const Vectors gathered =
        mixed(tint, at.colour, splat(0.45F)) * sun * splat(rig_.sun) *
        (cloudiness * (one - scattered) * (splat(0.12F) + far_side * splat(0.55F)) * hn::Min(path + splat(0.2F), one));
    const Vectors body = haze_light + gathered;
    const Vectors shine = crisp(tone_mapped(surroundings(at, sun, one, 1) * coat));
    const Vectors under = thrice(one) - shine;
    const Vectors passed = tint * under * (thrice(one) - gathered) * ((one - scattered) * (one - glance * splat(0.6F)));
    return {(shine + body * under) * presence, (thrice(one) - passed) * presence, refraction(at, depth, presence)};
  }

 private:
  /// Layers are blended in the picture's colours, where a faint reflection would weigh too much and turn glass milky.
  static HWY_INLINE Vectors crisp(const Vectors& shine) {
    return shine * hn::Min(greatest(shine) * splat(1.6F), splat(1.0F));
  }

  /// Schlick's, for a clear coat. A rough one does not brighten as much at a glance.
  HWY_INLINE Floats fresnel(const Points& at) const {
    return splat(0.045F) + fifth_power(splat(1.0F) - at.facing) * splat(0.15F + 0.7F * shading_.gloss);
  }

  /// A broad lamp sets gently.
  HWY_INLINE Vectors direct(const Vectors& normal) const {
    const Floats slant = at_least(dot(normal, splat(rig_.sunwards)), 0);
    return splat(rig_.sun) * (slant * mixed(slant * splat(3.0F), splat(1.0F), saturated(slant * splat(3.0F))));
  }

  HWY_INLINE Vectors ambient(const Vectors& normal) const {
    const Floats filled = splat(0.5F) + splat(0.5F) * dot(normal, splat(rig_.fillwards));
    return mixed(splat(rig_.bounce), splat(rig_.sky), splat(0.5F) + splat(0.5F) * normal.y) +
           splat(rig_.fill) * (filled * filled * filled);
  }

  /// Near its foot a solid shades the floor that would light it.
  HWY_INLINE Floats clear_of_floor(const Points& at) const {
    const Floats one = splat(1.0F);
    if (!rig_.has_floor) return one;
    const Floats height = hn::Abs(at.place.y);
    const Floats close = saturated(one - height * splat(1.0F / 16));
    const Floats low = saturated(one - height * splat(1.0F / 130));
    return one - (close * close * splat(0.25F) + low * low * splat(0.3F)) * hn::Min(one - at.normal.y, splat(1.3F));
  }

  /// The share of the surroundings that other solids do not hide, from those of four texels that are about as near as
  /// the point.
  HWY_INLINE Floats openness(const Points& at) const {
    const Floats one = splat(1.0F);
    const Plane& buffer = view_.occlusion;
    if (buffer.empty()) return one;
    const Footprint footprint(buffer.size(), buffer.stride(), {at.pixels.x * splat(0.5F), at.pixels.y * splat(0.5F)});
    const Floats to_difference = splat(50.0F) / at.nearness;
    Floats sum = splat(0.0F);
    Floats weights = splat(1e-3F);
    const auto add = [&](Ints texel, Floats share) HWY_ATTR {
      const Floats weight =
          (share + splat(0.02F)) * saturated(one - hn::Abs(hn::BitCast(floats, texel) - at.nearness) * to_difference);
      sum += weight * hn::ConvertTo(floats, hn::And(texel, splat(255)));
      weights += weight;
    };
    const auto add_row = [&](const flat::TexelPairs& texels, Floats share) HWY_ATTR {
      add(texels.left, share * (one - footprint.past_x));
      add(texels.right, share * footprint.past_x);
    };
    add_row(footprint.upper(buffer.row(0)), one - footprint.past_y);
    add_row(footprint.lower(buffer.row(0)), footprint.past_y);
    return one - sum / weights * splat(0.92F / 255);
  }

  /// What the surface mirrors, in linear light.
  HWY_NOINLINE Vectors surroundings(const Points& at, const Vectors& sun, Floats open, float lamps) const {
    const Floats one = splat(1.0F);
    const Vectors direction = at.ray + at.normal * (at.facing + at.facing);
    // A reflection is blurred over what a pixel sees of it, or it would sparkle.
    const Floats blur = hn::Min(splat(roughness_) + at.curvature * splat(1.5F), splat(1.2F));
    const Floats per_blur = one / blur;
    const Floats sunlit = saturated(dot(at.normal, splat(rig_.sunwards)) * splat(5.0F));
    const Vectors key =
        splat(rig_.boxes[0].radiance) * sun * (share_of(rig_.boxes[0], direction, blur, per_blur) * sunlit);
    Vectors others = thrice(splat(0.0F));
    for (const LightRig::SoftBox& box : std::span(rig_.boxes).subspan(1))
      others = others + splat(box.radiance) * share_of(box, direction, blur, per_blur);
    const Floats lowness = one - saturated(direction.y);
    const Vectors walls =
        mixed(splat(rig_.zenith), splat(rig_.horizon), fifth_power(lowness)) +
        splat(rig_.spill) * fifth_power(splat(0.5F) + splat(0.5F) * dot(direction, splat(rig_.sunwards)));
    const Floats above = smoothstep(direction.y * per_blur * splat(0.5F) + splat(0.5F));
    const Vectors upper = (key + others * open) * splat(lamps) + walls * open;
    const Vectors room = mixed(floor_seen(at, direction, blur) * open, upper, above);
    if (shading_.probe == nullptr) return room;
    const Colours solids = seen_towards(*shading_.probe, direction);
    return mixed(room, decoded(solids.rgb() * (one / at_least(solids.a, 1e-3F))) * open, solids.a * splat(1.0F / 255));
  }

  HWY_INLINE Vectors floor_seen(const Points& at, const Vectors& direction, Floats blur) const {
    const Floats one = splat(1.0F);
    const Floats fall = at_least(hn::Neg(direction.y), 1e-3F);
    const Vectors floor =
        mixed(splat(rig_.horizon) * splat(0.45F), splat(rig_.floor), saturated(fall * splat(2.5F) + blur));
    const FloorLight& light = view_.studio.floor;
    // In paint, the floor's shadows are too faint to be worth finding.
    if (shading_.metal == 0 || light.map.empty()) return floor;
    const Floats distance = at_least(at.place.y, 0) / fall;
    const Floats per_texel = splat(1 / light.texel);
    const Spots hit{(at.place.x + direction.x * distance - splat(light.left)) * per_texel,
                    (at.place.z + direction.z * distance - splat(light.top)) * per_texel};
    const Vectors shade = decoded(sampled(light.map, hit).rgb() * splat(1 / FloorLight::full));
    return floor * mixed(shade, thrice(one), saturated(blur * distance / fall * splat(1.0F / 90)));
  }

  /// How far away in the picture the ray is, once Snell's law has bent it and it has gone through.
  HWY_INLINE Spots refraction(const Points& at, Floats depth, Floats presence) const {
    const Floats one = splat(1.0F);
    const Plane& buffer = view_.occlusion;
    if (buffer.empty()) return {splat(0.0F), splat(0.0F)};
    constexpr float ratio = 1 / 1.38F;
    const Floats inner = hn::Sqrt(one - splat(ratio * ratio) * (one - at.facing * at.facing));
    const Vectors bend = at.ray * splat(ratio - 1) + at.normal * (splat(ratio) * at.facing - inner);
    const Vectors moved =
        mapped(view_.projection, bend * (clamped(depth, 0, 1.5F * shading_.thickness) * presence * at.nearness));
    const Floats scale = one / at_least(one + moved.z, 0.2F);
    const Spots shift{(moved.x - at.pixels.x * moved.z) * scale, (moved.y - at.pixels.y * moved.z) * scale};
    // What is in front of the glass must not show in it.
    const Footprint there(buffer.size(), buffer.stride(),
                          {(at.pixels.x + shift.x) * splat(0.5F), (at.pixels.y + shift.y) * splat(0.5F)});
    const auto nearer = [](const flat::TexelPairs& texels)
                            HWY_ATTR { return hn::BitCast(floats, hn::Max(texels.left, texels.right)); };
    const Floats nearest = hn::Max(nearer(there.upper(buffer.row(0))), nearer(there.lower(buffer.row(0))));
    const Floats behind = saturated((at.nearness - nearest) / at.nearness * splat(60.0F) + one);
    return {shift.x * behind, shift.y * behind};
  }

  const StudioView& view_;
  const LightRig& rig_;
  Shading shading_;
  /// How far a reflection is blurred either way, in radians.
  float roughness_;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The studio's floor.
#if defined(WOBBLE_STUDIO_FLOOR) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_STUDIO_FLOOR
#undef WOBBLE_STUDIO_FLOOR
#else
#define WOBBLE_STUDIO_FLOOR
#endif

#include "raster/mesh/floor-inl.hpp"
#include "raster/studio/film-inl.hpp"
#include "raster/studio/lookup-inl.hpp"
#include "raster/studio/studio_tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// It works on the picture's colours, because all that needs linear light is in the light map already.
class StudioFloorPainter {
 public:
  StudioFloorPainter(const Lighting& lighting, const StudioView& view) : view_(view), row_(lighting) {
    const Floats alpha = splat(lighting.ground->colour[3]);
    lit_ = Colours::of(tone_mapped(splat(view.studio.rig.floor)) * alpha, alpha);
  }

  /// Draws over the pixels of the picture's row `y` that FloorRow lists.
  void paint(int left, int right, int y, const std::uint8_t* hidden, Pixel* row) {
    const Floats one = splat(1.0F);
    const Floats per_level = splat(1.0F / 255);
    const FloorLight& light = view_.studio.floor;
    const Floats to_texels = splat(-view_.eye[1] / light.texel);
    const Spots eye{splat((view_.eye[0] - light.left) / light.texel), splat((view_.eye[2] - light.top) / light.texel)};
    for (const FloorRow::Run& run : row_.runs(left, right, y, hidden)) {
      const Colours behind = colours_at(row + run.x);
      const Colours own = dimmed(lit_, run.tone) * run.presence;
      Colours colour = own + behind * (one - own.a * per_level);
      // Shadows and reflections fade later than the floor does, and fall on the background where that shows.
      const Floats presence = saturated(run.presence * splat(3.0F));

      const Spots on_map{eye.x + run.lean[0] * to_texels, eye.y + run.lean[1] * to_texels};
      if (meets(light.map, on_map)) {
        const Vectors lost = (thrice(splat(FloorLight::full)) - sampled(light.map, on_map).rgb()) *
                             (presence * splat(1 / FloorLight::full));
        const Floats cover = (splat(255.0F) - colour.a) * at_least(lost.x + lost.y + lost.z, 0) * splat(1.0F / 3);
        colour = Colours::of(colour.rgb() - colour.rgb() * lost, colour.a + cover);
      }
      if (!view_.reflection.empty()) {
        const Spots pixels = row_.pixels_of(run);
        const Colours mirrored =
            sampled(view_.reflection, {pixels.x * splat(0.5F), pixels.y * splat(0.5F)}) * (reflectance(run) * presence);
        colour = mirrored + colour * (one - mirrored.a * per_level);
      }
      store(Colours::of(colour.rgb() + thrice(dither_at(run.x, y)), colour.a), row + run.x);
    }
  }

 private:
  /// It rises at a glance, as Fresnel's does.
  HWY_INLINE Floats reflectance(const FloorRow::Run& run) const {
    const Floats glance =
        saturated(splat(1.0F) - splat(2.0F) / (splat(1.0F) + run.lean[0] * run.lean[0] + run.lean[1] * run.lean[1]));
    return splat(view_.reflectance) * (splat(1.0F) + glance * glance * splat(0.5F * (1 - view_.reflectance)));
  }

  Colours lit_;
  const StudioView& view_;
  FloorRow row_;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

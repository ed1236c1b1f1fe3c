// The floor needs no samples: it has no edges, and solids hide it by their own coverage.
#if defined(WOBBLE_MESH_FLOOR) == defined(HWY_TARGET_TOGGLE)
#ifdef WOBBLE_MESH_FLOOR
#undef WOBBLE_MESH_FLOOR
#else
#define WOBBLE_MESH_FLOOR
#endif

#include "raster/mesh/light-inl.hpp"
#include "raster/mesh/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::mesh::HWY_NAMESPACE {

/// Finds what the floor's pixels show, a row of a tile at a time. Each step is a loop of its own, because one long
/// chain of divisions would leave the CPU waiting.
class FloorRow {
 public:
  /// One vector of pixels.
  struct Run {
    /// The ray's x and z over its y.
    std::array<Floats, 2> lean;
    Floats distance;
    /// What is left after fading with distance.
    Floats presence;
    Floats tone;
    Floats sun;
    int x;
  };

  explicit FloorRow(const Lighting& lighting) : lighting_(lighting), ground_(*lighting.ground) {}

  /// The pixels from `left` up to `right` of the picture's row `y`, but for those whose byte of `hidden`, from `left`
  /// on, is full.
  HWY_INLINE std::span<Run> runs(int left, int right, int y, const std::uint8_t* hidden) {
    y_ = static_cast<float>(y) + 0.5F;
    const Ramp& fall = lighting_.ray[1];
    if (fall.at(static_cast<float>(left), y_) >= 0 && fall.at(static_cast<float>(Band::round_up(right)), y_) >= 0)
      return {};
    const hn::Rebind<std::uint8_t, decltype(words)> bytes;
    std::size_t count = 0;
    for (int x = left; x < right; x += lanes) {
      runs_[count].x = x;
      count += hn::AllTrue(bytes, hn::LoadU(bytes, hidden + (x - left)) == hn::Set(bytes, 255)) ? 0 : 1;
    }
    const std::span<Run> runs(runs_.data(), count);
    for (Run& run : runs) locate(run);
    if (ground_.to_squares > 0) {
      for (Run& run : runs) chequer(run);
    }
    return runs;
  }

  HWY_INLINE Spots pixels_of(const Run& run) const {
    return {counting(floats) + splat(static_cast<float>(run.x) + 0.5F), splat(y_)};
  }

 private:
  HWY_INLINE void locate(Run& run) const {
    const Floats one = splat(1.0F);
    const Vectors ray = value_at(lighting_.ray, pixels_of(run));
    const Floats per_height = one / ray.y;
    run.lean = {ray.x * per_height, ray.z * per_height};
    run.distance = splat(-ground_.eye_height) * per_height;
    const Floats to_fade = splat(-ground_.eye_height * ground_.to_fade);
    const Floats x = run.lean[0] * to_fade + splat(ground_.eye_in_fade[0]);
    const Floats z = run.lean[1] * to_fade + splat(ground_.eye_in_fade[1]);
    const Floats spread = one + x * x + z * z;
    run.presence = at_least(hn::IfThenElseZero(ray.y < splat(0.0F), one / (spread * spread)), 0);
    run.tone = one;
  }

  HWY_INLINE void chequer(Run& run) const {
    const Ramp& fall = lighting_.ray[1];
    // 1 and -1 by turns along one axis, averaged over the pixel's footprint.
    const auto stripes = [&](int axis) HWY_ATTR {
      const Ramp& ramp = lighting_.ray[2 * axis];
      const Floats lean = run.lean[axis];
      const Floats width = (hn::Abs(splat(ramp.per_x) - lean * splat(fall.per_x)) +
                            hn::Abs(splat(ramp.per_y) - lean * splat(fall.per_y))) *
                           (run.distance * splat(ground_.to_squares));
      const Floats period =
          lean * splat(-ground_.eye_height * ground_.to_squares / 2) + splat(ground_.eye_in_squares[axis] / 2 + 0.25F);
      const Floats from_edge = splat(1.0F) - hn::Abs((period - hn::Floor(period)) * splat(4.0F) - splat(2.0F));
      return clamped(from_edge / width, -1, 1) * at_least(splat(1.0F) - width, 0);
    };
    run.tone = splat(1.0F) + splat(ground_.contrast) * stripes(0) * stripes(1);
  }

  std::array<Run, tile_width / lanes> runs_;
  const Lighting& lighting_;
  const Lighting::Ground ground_;
  float y_ = 0;
};

/// The floor under the simple light.
class FloorPainter {
 public:
  FloorPainter(const Lighting& lighting, const PixelBox& box)
      : in_shade_(matte(lighting, splat(lighting.ground->colour), up(), splat(0.0F))),
        from_sun_(matte(lighting, splat(lighting.ground->colour), up(), splat(1.0F)) + in_shade_ * splat(-1.0F)),
        lighting_(lighting),
        row_(lighting),
        may_be_shaded_(lighting.may_shade_ground(box)) {
    // Where the floor is see-through, a shadow darkens the background instead.
    from_sun_.a = (in_shade_.a - splat(255.0F)) * splat(0.4F);
    in_shade_.a = in_shade_.a - from_sun_.a;
  }

  void paint(int left, int right, int y, const std::uint8_t* hidden, Pixel* row) {
    const std::span<Run> runs = row_.runs(left, right, y, hidden);
    for (Run& run : runs)
      run.sun =
          may_be_shaded_ ? sunlight<Receiver::floor>(lighting_, row_.pixels_of(run), run.distance, up()) : splat(1.0F);
    for (const Run& run : runs) blend(run, row + run.x);
  }

 private:
  using Run = FloorRow::Run;

  static HWY_INLINE Vectors up() { return splat(Triple{0, 1, 0}); }

  /// It rounds only once, or the long fade would show bands of other hues.
  HWY_INLINE void blend(const Run& run, Pixel* pixels) const {
    const Colours colour = in_shade_ + from_sun_ * run.sun;
    const Floats alpha = colour.a * run.presence;
    const Floats strength = run.tone * run.presence;
    const Colours behind = colours_at(pixels) * (splat(1.0F) - alpha * splat(1.0F / 255));
    const Colours floor{colour.r * strength, colour.g * strength, colour.b * strength, alpha};
    store(floor + behind, pixels);
  }

  Colours in_shade_;
  Colours from_sun_;
  const Lighting& lighting_;
  FloorRow row_;
  bool may_be_shaded_;
};

}  // namespace wobble::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

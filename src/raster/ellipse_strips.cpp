// The area of an ellipse above and to the left of a point has a closed form, and a pixel's coverage is that form's
// second difference over the pixel's corners. With u, v, lean and girth as in SmallEllipse, and
//
//     S(t) = girth (t sqrt(1 - t²) + asin t) / 2        k = S(1)
//
// the area, less S(v) + k, which does not survive the difference along a row, is
//
//     above the ellipse    ±(S(v) + k)                  + if the point is right of the ellipse's highest point
//     below it             ±(S(v) - k) + 2 S(u)         + if it is right of the lowest
//     inside it            u v - lean (u² + v²) / 2 + S(u) + girth asin(lean) / 2
//
// Roots and arcsines depend on the row or the column alone, which leaves ten cheap operations for each pixel.
#include "raster/ellipse_strips.hpp"

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "raster/ellipse_strips.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::HWY_NAMESPACE {
namespace {

using namespace flat;

constexpr auto quarter_turn = static_cast<float>(pi / 2);

/// Abramowitz and Stegun's formula 4.4.46, good to 2e-8.
HWY_INLINE Floats arc_sine(Floats sine) {
  const Floats x = Min(Abs(sine), all(1.0F));
  const Floats x2 = x * x;
  const Floats low = (all(1.5707963050F) - all(0.2145988016F) * x) + (all(0.0889789874F) - all(0.0501743046F) * x) * x2;
  const Floats high =
      (all(0.0308918810F) - all(0.0170881256F) * x) + (all(0.0066700901F) - all(0.0012624911F) * x) * x2;
  return CopySign(all(quarter_turn) - Sqrt(all(1.0F) - x) * (low + high * (x2 * x2)), sine);
}

/// Where neighbouring grid lines cut the unit circle.
struct Chords {
  Floats at;           // u or v
  Floats half_length;  // sqrt(1 - t²)
  Floats area;         // between the chord and the diameter: 2 S / girth

  HWY_INLINE Chords(int first_line, float centre, float reach)
      : at(Clamp((counting_from(first_line) - all(centre)) / all(reach), all(-1.0F), all(1.0F))),
        half_length(Sqrt((all(1.0F) - at) * (all(1.0F) + at))),
        area(at * half_length + arc_sine(at)) {}
};

/// Measures the ellipse without its hole, and either sets the strips to that or adds it to them.
template <bool adding>
void measure(const SmallEllipse& ellipse, const PixelBox& box, float scale, EllipseStrips& strips) {
  const float unit = ellipse.reach_x * ellipse.reach_y * scale;
  const Floats lean = all(ellipse.lean);
  const Floats half_girth = all(ellipse.girth * unit / 2);
  const Floats half_lean = all(ellipse.lean * unit / 2);
  const Floats k = half_girth * all(quarter_turn);
  const Floats inside_constant = half_girth * arc_sine(lean);

  struct {
    alignas(32) std::array<float, Band::max_rows + Band::block> v, above, below, inside;
  } rows;
  const int row_count = box.height();
  for (int i = 0; i <= row_count; i += lanes) {
    const Chords v(box.top + i, ellipse.centre_y, ellipse.reach_y);
    Store(v.at, floats, &rows.v[i]);
    Store(v.area * half_girth + k, floats, &rows.above[i]);
    Store(v.area * half_girth - k, floats, &rows.below[i]);
    Store(inside_constant - half_lean * v.at * v.at, floats, &rows.inside[i]);
  }

  for (int x = 0, last_line = box.width(); x <= last_line; x += lanes) {
    const Chords u(box.left + x, ellipse.centre_x, ellipse.reach_x);
    const Floats enters = lean * u.at - all(ellipse.girth) * u.half_length;
    const Floats leaves = lean * u.at + all(ellipse.girth) * u.half_length;
    const Floats sign_above = And(u.at + lean, SignBit(floats));
    const Floats sign_below = And(u.at - lean, SignBit(floats));
    const Floats s = u.area * half_girth;
    const Floats twice_s = s + s;
    const Floats inside_base = s - half_lean * u.at * u.at;
    const Floats inside_slope = u.at * all(unit);
    const auto area_above = [&](int i) HWY_ATTR {
      const Floats v = all(rows.v[i]);
      const Floats above = Xor(all(rows.above[i]), sign_above);
      const Floats below = Xor(all(rows.below[i]), sign_below) + twice_s;
      const Floats inside = inside_slope * v + inside_base + all(rows.inside[i]);
      return IfThenElse(v <= enters, above, IfThenElse(v < leaves, inside, below));
    };
    Floats upper = area_above(0);
    for (int i = 0; i < row_count; ++i) {
      const Floats lower = area_above(i + 1);
      float* const strip = &strips.area[i][x];
      Store(adding ? Load(floats, strip) + (lower - upper) : lower - upper, floats, strip);
      upper = lower;
    }
  }
}

}  // namespace

void measure_strips(const SmallEllipse& ellipse, const PixelBox& box, float scale, EllipseStrips& strips) {
  measure<false>(ellipse, box, scale, strips);
  if (ellipse.hole == 0) return;
  SmallEllipse hole = ellipse;
  hole.reach_x *= ellipse.hole;
  hole.reach_y *= ellipse.hole;
  measure<true>(hole, box, -scale, strips);
}

}  // namespace wobble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wobble::measure_strips(const SmallEllipse& ellipse, const PixelBox& box, float scale, EllipseStrips& strips) {
  WOBBLE_KERNEL(measure_strips)(ellipse, box, scale, strips);
}
#endif

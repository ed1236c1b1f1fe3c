#pragma once

#include <optional>
#include <span>

#include "base/affine.hpp"
#include "base/function_ref.hpp"
#include "draw/display_list.hpp"
#include "draw/paint.hpp"
#include "draw/path.hpp"
#include "draw/stroke.hpp"

namespace wobble {

/// The unit disc under a transform. Its paint is given in the disc's own space, so a picture turns and stretches with
/// it.
struct Ellipse {
  Affine from_unit_disc;

  static constexpr Ellipse circle(Vec2 centre, double radius) { return {{{radius, 0}, {0, radius}, centre}}; }
};

/// The light that something sheds round itself.
struct Glow {
  /// About how far it shows.
  double radius = 0;
  double strength = 1;
  /// Without one, each part glows in its own colour.
  std::optional<Colour> colour;
  double opacity = 1;
};

/// Records drawing into a display list, back to front. It is a cheap handle: the list and a transform to its pixels.
class Canvas {
 public:
  using Drawing = FunctionRef<void(Canvas)>;

  explicit Canvas(DisplayList& list, const Affine& to_pixels = {}) : list_(&list), to_pixels_(to_pixels) {}

  /// A canvas whose coordinates `placement` turns into this one's.
  Canvas transformed(const Affine& placement) const { return Canvas(*list_, to_pixels_ * placement); }
  const Affine& to_pixels() const { return to_pixels_; }
  /// How many pixels one unit along x spans, for choosing a level of detail.
  double pixels_per_unit() const { return length(to_pixels_.x_axis); }
  DisplayList& list() const { return *list_; }

  /// Paints the whole picture.
  void fill_all(const Paint& paint) const;
  void fill(const Ellipse& ellipse, const Paint& paint) const;
  void fill(const Path& path, const Paint& paint, FillRule rule = FillRule::nonzero) const;

  /// The width is in this canvas's units all the way round, however stretched the ellipse is.
  void stroke(const Ellipse& ellipse, double width, const Paint& paint) const;
  void stroke(const Path& path, const Stroke& stroke, const Paint& paint) const;

  /// Triangles without seams (draw/mesh/mesh.hpp), and a 3D picture (draw/space/space.hpp).
  void draw(Mesh<Vec2> mesh) const;
  void draw(Space space) const;
  /// For a space that `needs_offscreen`. It replaces the whole picture, and stands before `background`, which is in
  /// pixels.
  void draw_offscreen(Space space, const Paint& background) const;

  /// Draws `contents` and fades them as one. It costs nothing at an opacity of 1, and little for a single shape.
  void group(double opacity, Drawing contents) const { group(opacity, BlendMode::normal, contents); }
  void group(double opacity, BlendMode blend, Drawing contents) const;

  /// Draws `contents` and shows only what is inside the shape, whose edge is anti-aliased once for all of them.
  void clip(const Ellipse& ellipse, Drawing contents) const;
  void clip(const Path& path, Drawing contents, FillRule rule = FillRule::nonzero) const;

  /// Draws only the shadow of what `caster` draws, where that would be. Its edge fades over `blur` either way.
  void shadow(double blur, const Colour& colour, Drawing caster) const;
  /// Draws only the glow of what `source` draws.
  void glow(const Glow& glow, Drawing source) const;
  /// Draws `contents` so that their edges fade over `blur` either way.
  void blurred(double blur, Drawing contents) const;

 private:
  DisplayList* list_;
  Affine to_pixels_;
};

}  // namespace wobble

#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/aabb.hpp"
#include "draw/artwork.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/space/space.hpp"

namespace wobble {
namespace {

/// Doubles this large are an eighth of a pixel apart. What lies further out, or is not a number, is not drawn.
constexpr double farthest = 1e15;

bool in_range(Vec2 v) { return std::abs(v.x) < farthest && std::abs(v.y) < farthest; }
bool in_range(const Affine& m) { return in_range(m.x_axis) && in_range(m.y_axis) && in_range(m.origin); }
bool drawable(const Affine& to_pixels) { return in_range(to_pixels) && std::abs(to_pixels.determinant()) > 1e-30; }

bool drawable(const Path& path, const Affine& to_pixels) {
  return drawable(to_pixels) &&
         std::ranges::all_of(path.points(), [&](Vec2 point) { return in_range(to_pixels * point); });
}

/// With an empty box it is nothing.
struct BoundedShape {
  PixelShape shape;
  PixelBox box;
};

/// Room for a shape on its way into a list, kept so that recording allocates nothing.
thread_local Polylines flattened;

BoundedShape outlined(const Polylines& lines, const OutlineStyle& style, DisplayList& list) {
  const auto [id, box] = list.outlines().add(lines, style, list.size());
  return {id, box};
}

BoundedShape shape_of(const Path& path, FillRule rule, const Canvas& canvas) {
  if (!drawable(path, canvas.to_pixels())) return {};
  Flattener(canvas.to_pixels(), canvas.list().size()).flatten(path, flattened);
  return outlined(flattened, {.to_pixels = canvas.to_pixels(), .rule = rule}, canvas.list());
}

bool is_small(Vec2 reach) { return reach.x <= SmallEllipse::max_reach && reach.y <= SmallEllipse::max_reach; }

/// The shape of the unit disc under `m`.
BoundedShape shape_of(const Affine& m, DisplayList& list) {
  if (!drawable(m)) return {};
  const Vec2 reach = reach_of(m);
  const PixelBox box = PixelBox::touched(m.origin - reach, m.origin + reach, list.size());
  if (box.empty() || std::min(reach.x, reach.y) < 1e-6) return {};
  if (!is_small(reach)) {
    Flattener({}, list.size()).flatten(m, flattened);
    return outlined(flattened, {}, list);
  }
  const double per_bounds = 1 / (reach.x * reach.y);
  const double lean = (m.x_axis.x * m.x_axis.y + m.y_axis.x * m.y_axis.y) * per_bounds;
  return {SmallEllipse{static_cast<float>(m.origin.x), static_cast<float>(m.origin.y), static_cast<float>(reach.x),
                       static_cast<float>(reach.y), static_cast<float>(lean),
                       static_cast<float>(std::abs(m.determinant()) * per_bounds)},
          box};
}

/// `curve` is a Path, or the transform from the unit circle to an ellipse.
template <class Curve>
BoundedShape shape_of_stroke(const Curve& curve, const Stroke& stroke, const Canvas& canvas) {
  if (!(stroke.width > 0) || !drawable(canvas.to_pixels() * Affine::scaling(stroke.width))) return {};
  const Flattener flattener(canvas.to_pixels(), canvas.list().size(),
                            stroke.width / 2 * std::max(stroke.mitre_limit, 1.5));
  flattener.flatten(curve, flattened);
  return outlined(flattened, {canvas.to_pixels(), stroke, flattener.tolerance()}, canvas.list());
}

/// The stroke of a small circle lies between two ellipses of one shape, which is many times quicker than an outline.
std::optional<BoundedShape> small_ring(const Ellipse& ellipse, double width, const Canvas& canvas) {
  const Affine& m = ellipse.from_unit_disc;
  const double radius = length(m.x_axis);
  const Vec2 round_y_axis = perpendicular(m.x_axis) * std::copysign(1.0, m.determinant());
  if (!(width > 0) || length(m.y_axis - round_y_axis) > radius * 1e-6) return std::nullopt;

  const double outer_radius = radius + width / 2;
  const Affine outer = canvas.to_pixels() * Ellipse::circle(m.origin, outer_radius).from_unit_disc;
  if (!is_small(reach_of(outer))) return std::nullopt;
  BoundedShape ring = shape_of(outer, canvas.list());
  const double hole = (radius - width / 2) / outer_radius;
  if (auto* disc = std::get_if<SmallEllipse>(&ring.shape); disc != nullptr && hole > 1e-6)
    disc->hole = static_cast<float>(hole);
  return ring;
}

void add_fill(const BoundedShape& bounded, const Paint& paint, const Affine& paint_to_pixels, DisplayList& list) {
  if (bounded.box.empty()) return;
  const auto* picture = std::get_if<Picture>(&paint);
  if (const Artwork* artwork = picture != nullptr && picture->texture ? picture->texture->artwork().get() : nullptr) {
    const Affine to_unit_square = Affine::scaling(1 / artwork->size.x, 1 / artwork->size.y);
    const Canvas page(list, paint_to_pixels * picture->placement * to_unit_square);
    list.add_clipped(bounded.shape, bounded.box, [&] { artwork->root.draw(page); });
    return;
  }
  const auto [shader, opacity] = list.shaders().add(paint, paint_to_pixels);
  if (opacity > 0) list.add({bounded.box, FillShape{bounded.shape, shader, opacity}});
}

}  // namespace

void Canvas::fill_all(const Paint& paint) const {
  add_fill({WholeBox{}, PixelBox::whole(list_->size())}, paint, to_pixels_, *list_);
}

void Canvas::fill(const Ellipse& ellipse, const Paint& paint) const {
  const Affine disc_to_pixels = to_pixels_ * ellipse.from_unit_disc;
  add_fill(shape_of(disc_to_pixels, *list_), paint, disc_to_pixels, *list_);
}

void Canvas::fill(const Path& path, const Paint& paint, FillRule rule) const {
  add_fill(shape_of(path, rule, *this), paint, to_pixels_, *list_);
}

void Canvas::stroke(const Ellipse& ellipse, double width, const Paint& paint) const {
  const Affine disc_to_pixels = to_pixels_ * ellipse.from_unit_disc;
  if (!drawable(to_pixels_) || !in_range(disc_to_pixels)) return;
  const std::optional<BoundedShape> ring = small_ring(ellipse, width, *this);
  add_fill(ring ? *ring : shape_of_stroke(ellipse.from_unit_disc, {width}, *this), paint, disc_to_pixels, *list_);
}

void Canvas::stroke(const Path& path, const Stroke& stroke, const Paint& paint) const {
  if (drawable(path, to_pixels_)) add_fill(shape_of_stroke(path, stroke, *this), paint, to_pixels_, *list_);
}

void Canvas::draw(FlatMesh mesh) const {
  Aabb bounds;
  for (const Vec2 point : mesh.points) {
    if (const Vec2 placed = to_pixels_ * point; is_finite(placed)) bounds.include(to_vec3(placed));
  }
  if (bounds.empty()) return;
  // Points move a little when they are rounded to fixed point, but never across a pixel's border.
  const PixelBox box = PixelBox::touched(bounds.min.xy(), bounds.max.xy(), list_->size());
  if (!box.empty()) list_->add_mesh({std::make_shared<const FlatMesh>(std::move(mesh)), to_pixels_}, box);
}

void Canvas::draw(Space space) const {
  list_->add_mesh({std::make_shared<const Space>(std::move(space)), to_pixels_}, PixelBox::whole(list_->size()));
}

void Canvas::draw_offscreen(Space space, const Paint& background) const {
  list_->add_offscreen({std::make_shared<const Space>(std::move(space)), to_pixels_, background});
}

void Canvas::group(double opacity, BlendMode blend, Drawing contents) const {
  if (opacity >= 1 && blend == BlendMode::normal) {
    contents(*this);
  } else if (opacity > 0) {
    list_->add_group(static_cast<float>(std::min(opacity, 1.0)), blend, [&] { contents(*this); });
  }
}

void Canvas::clip(const Ellipse& ellipse, Drawing contents) const {
  const auto [shape, box] = shape_of(to_pixels_ * ellipse.from_unit_disc, *list_);
  list_->add_clipped(shape, box, [&] { contents(*this); });
}

void Canvas::clip(const Path& path, Drawing contents, FillRule rule) const {
  const auto [shape, box] = shape_of(path, rule, *this);
  list_->add_clipped(shape, box, [&] { contents(*this); });
}

}  // namespace wobble

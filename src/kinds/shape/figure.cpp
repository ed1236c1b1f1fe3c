#include "kinds/shape/figure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/mask.hpp"
#include "assets/mesh_interior.hpp"
#include "base/overloaded.hpp"
#include "sim/soft/topology.hpp"

namespace wobble {
namespace {

/// What takes something of the size `own` to the size that is wanted.
Vec3 scale_to(const std::optional<ShapeSize>& wanted, Vec3 own) {
  if (!wanted) return {1, 1, 1};
  if (const auto* longest = std::get_if<double>(&*wanted)) {
    return Vec3{1, 1, 1} * (*longest / std::max({own.x, own.y, own.z}));
  }
  const Vec3 sides = std::get<Vec3>(*wanted);
  if ((own.z > 0) != (sides.z > 0)) {
    throw InputError(fmt::format("the 'size' of this shape is its longest side, or {}",
                                 own.z > 0 ? "[width, height, depth]" : "[width, height]"));
  }
  return {sides.x / own.x, sides.y / own.y, own.z > 0 ? sides.z / own.z : 1};
}

void add_marks(const Artwork::Group& group, const Affine& placement, std::vector<OutlineMark>& marks) {
  for (const Artwork::Shape& shape : group.shapes) {
    for (const Vec2 start : shape.path.starts()) marks.push_back({placement * (shape.placement * start), marks.size()});
  }
  for (const Artwork::Group& inner : group.groups) add_marks(inner, placement, marks);
}

class FigureBuilder {
 public:
  FigureBuilder(const ShapeSpec& shape, const Context& context, const FigureOptions& options)
      : shape_(shape),
        context_(context),
        scale_(options.scale),
        tolerance_(options.tolerance),
        needs_silhouette_(options.needs_silhouette) {}

  Figure figure() const {
    if (shape_.mesh) return mesh(*shape_.mesh);
    if (shape_.svg) return svg(*shape_.svg);
    if (shape_.path) return path(*shape_.path);
    if (shape_.hills) return hills(*shape_.hills);
    if (shape_.text) return text(*shape_.text);
    if (shape_.mask) return mask(*shape_.mask);
    if (shape_.size) throw InputError("this shape's own numbers say how large it is; remove 'size'");
    if (shape_.sphere) return {Figure::Sphere{*shape_.sphere * scale_}, Aabb{{}, {}}.grown(*shape_.sphere * scale_)};
    if (shape_.ring) return ring(*shape_.ring);
    // A larger circle needs more corners.
    return as_placed(shape_.circle
                         ? std::vector<Contour>{circle_contour(std::min(*shape_.circle * scale_, longest_shape_length))}
                         : transformed({shape_.polygon}, Affine::scaling(scale_)));
  }

 private:
  double depth() const { return shape_.depth.value_or(0) * scale_; }

  Figure as_placed(std::vector<Contour> contours) const {
    const Aabb frame = bounds_of(contours);
    return {Figure::Flat{std::move(contours), depth()}, frame};
  }

  /// Scales what has y down, and stands it upright.
  Affine upright(Vec3 scale) const { return Affine::scaling(scale.x, -scale.y * context_.up().y); }

  /// Puts the middle of `frame` at the origin. The contours and the marks have y down.
  Figure centred(Figure::Flat flat, const Aabb& frame, const std::optional<ShapeSize>& size) const {
    const Vec3 scale = scale_to(size, frame.size());
    const Affine placement = upright(scale) * Affine::translation(-frame.centre().xy());
    flat.contours = transformed(transformed(std::move(flat.contours), placement), Affine::scaling(scale_));
    for (OutlineMark& mark : flat.marks) mark.point = placement * mark.point * scale_;
    flat.depth = depth();
    const Vec3 half = Vec3{frame.size().x * scale.x / 2, frame.size().y * scale.y / 2} * scale_;
    return {std::move(flat), {-half, half}};
  }

  Figure mesh(SurfaceMesh mesh) const {
    const Aabb own = bounds_of(mesh);
    const Vec3 scale = scale_to(shape_.size, own.size());
    for (Vec3& point : mesh.points) {
      for (int axis = 0; axis < 3; ++axis) point[axis] = (point[axis] - own.centre()[axis]) * scale[axis] * scale_;
    }
    const Aabb frame = bounds_of(mesh);
    return {std::move(mesh), frame};
  }

  Figure svg(const Artwork& artwork) const {
    const Vec3 scale = scale_to(shape_.size, to_vec3(artwork.size)) * scale_;
    const Affine placement = upright(scale) * Affine::translation(-artwork.size / 2);
    const Vec3 half{artwork.size.x * scale.x / 2, artwork.size.y * scale.y / 2};
    Figure::Flat flat;
    if (needs_silhouette_ || artwork.root.empty()) {
      flat = painted_by(artwork.root, placement, tolerance_);
    } else {
      flat.contours = contours_of(Path::rectangle({}, half.xy() * 2), tolerance_);
      flat.decal = std::make_shared<const Decal>(artwork.root, placement, flat.contours);
    }
    if (flat.contours.empty()) {
      throw InputError(
          "this SVG paints nothing inside its view box; convert its text to outlines, and give its shapes a fill");
    }
    flat.depth = depth();
    return {std::move(flat), {-half, half}};
  }

  Figure path(const Path& written) const {
    const Aabb own = tight_bounds(written);
    if (!(own.size().x > 0 && own.size().y > 0)) throw InputError("this 'path' encloses nothing; give it an area");
    const Path placed = written.transformed(upright(scale_to(shape_.size, own.size()) * scale_));
    Figure figure = as_placed(contours_of(placed, tolerance_));
    std::vector<OutlineMark>& marks = std::get<Figure::Flat>(figure.form).marks;
    for (const Vec2 start : placed.starts()) marks.push_back({start, marks.size()});
    return figure;
  }

  Figure ring(const Ring& ring) const {
    Figure figure = as_placed(contours_of(ring.outline().transformed(Affine::scaling(scale_)), tolerance_));
    const Vec3 half = Vec3{1, 1, 0} * ((ring.radius + ring.thickness / 2) * scale_);
    figure.frame = {-half, half};
    return figure;
  }

  Figure hills(const Hills& hills) const {
    const Vec3 usual{1.0 * context_.size.width, context_.size.height / 2.0};
    const Vec3 scale = scale_to(hills.size ? ShapeSize(to_vec3(*hills.size)) : shape_.size, usual);
    const Vec2 size{usual.x * scale.x, usual.y * scale.y};
    return centred({hills.contours(size, context_.random.fork("hills"))}, {{}, to_vec3(size)}, {});
  }

  Figure text(const std::string& text) const {
    ShapedText shaped(text, shape_.fonts.empty() ? Fonts{Font::built_in()} : shape_.fonts,
                      {.ligatures = shape_.letter_spacing == 0});
    TextLayout layout{shape_.font_size, shape_.align, shape_.line_spacing, shape_.letter_spacing};
    if (shape_.max_width && shape_.fit == TextFit::wrap) shaped = shaped.wrapped(*shape_.max_width, layout);
    if (shape_.max_width && shape_.fit == TextFit::shrink) layout = shaped.shrunk(*shape_.max_width, layout);
    std::vector<Contour> contours = shaped.polygons(layout, tolerance_ / scale_);
    const Aabb frame = bounds_of(contours);
    if (frame.empty()) throw InputError("this 'text' is blank, so there would be no shape");
    return centred({.contours = std::move(contours), .marks = shaped.marks(layout)}, frame, shape_.size);
  }

  Figure mask(const Texture& picture) const {
    std::vector<Contour> contours = trace_mask(picture);
    if (contours.empty()) throw InputError("the mask has no opaque part; its alpha is what gives the shape");
    return centred({std::move(contours)}, {{}, to_vec3(picture.size().extent())}, shape_.size);
  }

  const ShapeSpec& shape_;
  const Context& context_;
  double scale_;
  double tolerance_;
  bool needs_silhouette_;
};

}  // namespace

Aabb Figure::bounds() const {
  const auto of_flat = [](const Flat& flat) {
    Aabb box = bounds_of(flat.contours);
    box.min.z = -flat.depth / 2;
    box.max.z = flat.depth / 2;
    return box;
  };
  return std::visit(
      Overloaded{of_flat, [](const SurfaceMesh& mesh) { return bounds_of(mesh); }, [&](Sphere) { return frame; }},
      form);
}

Figure figure_of(const ShapeSpec& shape, const Context& context, const FigureOptions& options) {
  return FigureBuilder(shape, context, options).figure();
}

Figure::Flat painted_by(const Artwork::Group& group, const Affine& placement, double tolerance) {
  const double half = tolerance / 2 / std::max(length(placement.x_axis), length(placement.y_axis));
  // Shapes that abut are flattened apart, and the margin closes the hairlines between them.
  Figure::Flat flat{.contours = transformed(group.silhouette(half).thickened(half).contours(), placement)};
  flat.decal = std::make_shared<const Decal>(group, placement, flat.contours);
  add_marks(group, placement, flat.marks);
  return flat;
}

}  // namespace wobble

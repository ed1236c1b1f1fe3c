#include "kinds/gel/gel_shape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/mask.hpp"
#include "base/affine.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

constexpr Range lengths{0.01, 1e6};
constexpr double curve_tolerance = 0.05;

Aabb bounds_of(std::span<const Contour> contours) {
  Aabb box;
  for (const Contour& contour : contours) {
    for (const Vec2 point : contour) box.include(to_vec3(point));
  }
  return box;
}

Aabb bounds_of(const ClosedMesh& mesh) {
  Aabb box;
  for (const Vec3 point : mesh.points) box.include(point);
  return box;
}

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

Figure mesh_figure(ClosedMesh mesh, const std::optional<ShapeSize>& size) {
  const Aabb own = bounds_of(mesh);
  const Vec3 scale = scale_to(size, own.size());
  for (Vec3& point : mesh.points) {
    for (int axis = 0; axis < 3; ++axis) point[axis] = (point[axis] - own.centre()[axis]) * scale[axis];
  }
  const Aabb frame = bounds_of(mesh);
  return {std::move(mesh), frame};
}

/// Centres `frame`, scales it and stands it upright. The contours have y down.
Figure artwork_figure(std::vector<Contour> contours, const Aabb& frame, const GelShape& shape, const Context& context) {
  const Vec3 scale = scale_to(shape.size, frame.size());
  const Affine placement =
      Affine::scaling(scale.x, -scale.y * context.up().y) * Affine::translation(-frame.centre().xy());
  for (Contour& contour : contours) {
    for (Vec2& point : contour) point = placement * point;
  }
  const Vec3 half{frame.size().x * scale.x / 2, frame.size().y * scale.y / 2};
  return {Figure::Flat{std::move(contours), shape.depth.value_or(0)}, {-half, half}};
}

Figure hills_figure(const Hills& hills, const GelShape& shape, const Context& context) {
  const Vec3 usual{1.0 * context.size.width, context.size.height / 2.0};
  const Vec3 scale = scale_to(hills.size ? ShapeSize(to_vec3(*hills.size)) : shape.size, usual);
  const Vec2 size{usual.x * scale.x, usual.y * scale.y};
  return artwork_figure(hills.contours(size, context.random.fork("hills")), {{}, to_vec3(size)}, {.depth = shape.depth},
                        context);
}

Figure text_figure(const std::string& text, const GelShape& shape, double scale, const Context& context) {
  ShapedText shaped(text, shape.fonts.empty() ? Fonts{Font::built_in()} : shape.fonts,
                    {.ligatures = shape.letter_spacing == 0});
  TextLayout layout{shape.font_size, shape.align, shape.line_spacing, shape.letter_spacing};
  if (shape.max_width && shape.fit == TextFit::wrap) shaped = shaped.wrapped(*shape.max_width, layout);
  if (shape.max_width && shape.fit == TextFit::shrink) layout = shaped.shrunk(*shape.max_width, layout);
  std::vector<Contour> contours = shaped.polygons(layout, curve_tolerance / scale);
  const Aabb frame = bounds_of(contours);
  if (frame.empty()) throw InputError("this 'text' is blank, so the gel would have no shape");
  return artwork_figure(std::move(contours), frame, shape, context);
}

/// A sheet's render mesh as the front and back of a solid, with walls along its outline.
TopologyPtr extruded(const Topology& sheet, double depth, double spacing) {
  const auto count = static_cast<std::uint32_t>(sheet.render_mesh().vertices.size());
  ClosedMesh solid;
  for (const double z : {depth / 2, -depth / 2}) {
    for (const Anchor& vertex : sheet.render_mesh().vertices)
      solid.points.push_back(sheet.grid.rest_position(vertex) + Vec3{0, 0, z});
  }
  for (const auto& [a, b, c] : sheet.render_mesh().triangles) {
    solid.triangles.insert(solid.triangles.end(), {{a, b, c}, {a + count, c + count, b + count}});
  }
  for (const RenderMesh::Loop& loop : sheet.render_mesh().loops) {
    std::uint32_t from = loop.vertices.back();
    for (const std::uint32_t to : loop.vertices) {
      solid.triangles.insert(solid.triangles.end(), {{to, from, from + count}, {to, from + count, to + count}});
      from = to;
    }
  }
  return mesh_topology(solid.points, solid.triangles, spacing);
}

void check_shape(const GelShape& shape, const Written& written) {
  const std::vector<std::string_view> forms{"circle", "sphere", "polygon", "mask", "mesh", "hills", "text"};
  if (std::ranges::count_if(forms, [&](std::string_view form) { return written.has(form); }) != 1) {
    written.complain({}, fmt::format("a 'shape' has exactly one of {}", one_of(forms)));
  } else if (written.context().flat()) {
    if (shape.sphere) written.complain("sphere", "a sphere needs 'dimensions: 3'; in 2D use a 'circle'");
    if (shape.mesh) written.complain("mesh", "a mesh needs 'dimensions: 3'; in 2D use a 'polygon' or a 'mask'");
    if (shape.depth) written.complain("depth", "'depth' needs 'dimensions: 3'");
  } else if (shape.depth && (shape.sphere || shape.mesh)) {
    written.complain("depth", "'depth' makes a flat shape solid, and this one is solid already; remove it");
  }
  for (const char* key : {"font", "font_size", "align", "line_spacing", "letter_spacing", "max_width", "fit"}) {
    if (written.has(key) && !shape.text) written.complain(key, fmt::format("'{}' is for a 'text'; remove it", key));
  }
}

}  // namespace

Aabb Figure::bounds() const {
  const auto* flat = std::get_if<Flat>(&form);
  if (flat == nullptr) return frame;
  Aabb box = bounds_of(flat->contours);
  box.min.z = -flat->depth / 2;
  box.max.z = flat->depth / 2;
  return box;
}

TopologyPtr Figure::topology(double spacing, int dimensions, double radius) const {
  const auto of_flat = [&](const Flat& flat) {
    if (flat.depth == 0) return contour_topology(flat.contours, spacing, dimensions, radius);
    return extruded(*contour_topology(flat.contours, spacing, 2, 0), flat.depth, spacing);
  };
  const auto of_mesh = [&](const ClosedMesh& mesh) {
    if (const double across = length(frame.size()); across < spacing) {
      throw InputError(fmt::format("the mesh is {:.3g} px across, less than one 'spacing'; give it a 'size'", across));
    }
    return mesh_topology(mesh.points, mesh.triangles, spacing);
  };
  return std::visit(
      Overloaded{of_flat, of_mesh, [&](Sphere sphere) { return sphere_topology(sphere.radius, spacing); }}, form);
}

Figure figure_of(const GelShape& shape, double scale, const Written& written) {
  const auto enlarged = [&](Figure figure) {
    const auto flat = [&](Figure::Flat& form) {
      form.depth *= scale;
      for (Contour& contour : form.contours) std::ranges::for_each(contour, [&](Vec2& point) { point *= scale; });
    };
    const auto mesh = [&](ClosedMesh& form) {
      std::ranges::for_each(form.points, [&](Vec3& point) { point *= scale; });
    };
    std::visit(Overloaded{flat, mesh, [&](Figure::Sphere& form) { form.radius *= scale; }}, figure.form);
    figure.frame = {figure.frame.min * scale, figure.frame.max * scale};
    return figure;
  };
  if (shape.mesh) return enlarged(mesh_figure(*shape.mesh, shape.size));
  if (shape.hills) return enlarged(hills_figure(*shape.hills, shape, written.context()));
  if (shape.text) return enlarged(text_figure(*shape.text, shape, scale, written.context()));
  if (shape.mask) {
    std::vector<Contour> contours = trace_mask(*shape.mask);
    if (contours.empty()) throw InputError("the mask has no opaque part; its alpha is what gives the shape");
    return enlarged(
        artwork_figure(std::move(contours), {{}, to_vec3(shape.mask->size().extent())}, shape, written.context()));
  }
  if (shape.size) throw InputError("this shape's own numbers say how large it is; remove 'size'");
  if (shape.sphere) return enlarged({Figure::Sphere{*shape.sphere}, Aabb{{}, {}}.grown(*shape.sphere)});
  const double depth = shape.depth.value_or(0);
  if (!shape.circle) return enlarged({Figure::Flat{{shape.polygon}, depth}, bounds_of(std::span(&shape.polygon, 1))});
  // A larger circle needs more corners.
  const std::vector<Contour> contours{circle_contour(std::min(*shape.circle * scale, lengths.max))};
  return {Figure::Flat{contours, depth * scale}, bounds_of(contours)};
}

Type<ShapeSize> types::shape_size() {
  const auto one = pixels(lengths);
  const auto sides = list(one, 2, 3);
  return {any_of({one.form, sides.form}), [one, sides](const Node& node, Reader& reader) -> ShapeSize {
            if (!node.is_list()) return one.read(node, reader);
            std::vector<double> read = sides.read(node, reader);
            read.resize(3);
            return Vec3{read[0], read[1], read[2]};
          }};
}

Type<GelShape> types::gel_shape() {
  const auto obj = converted<ClosedMesh>(file(), [](const std::filesystem::path& path, const Node&, Reader& reader) {
    return *reader.assets.parsed(path, "mesh", [&](std::string_view bytes) { return parse_obj(bytes, path.string()); });
  });
  return Fields<GelShape>("shape", "A gel's outline, which is kept exactly. In 3D a flat one is a cloth.")
      .add("circle", &GelShape::circle, pixels(lengths), "Its radius.")
      .add("sphere", &GelShape::sphere, pixels(lengths), "Its radius, in 3D.")
      .add("polygon", &GelShape::polygon, list(pair(), 3),
           "Its corners, relative to `position`, or to the origin if there is none.")
      .add("mask", &GelShape::mask, picture(), "A PNG's opaque part. The whole picture is centred on `position`.")
      .add("mesh", &GelShape::mesh, obj, "A closed surface in an OBJ file, centred on `position`, in 3D.")
      .add("hills", &GelShape::hills, hills(), "Land from the seed. By default it stands on the canvas's lower edge.")
      .add("text", &GelShape::text, text(), "Letters, centred on `position`. Each is a piece of its own.")
      .add("font", &GelShape::fonts, fonts(), "A TrueType or OpenType file for them, or a list of fallbacks.")
      .add("font_size", &GelShape::font_size, pixels(lengths), "Their em.")
      .add("align", &GelShape::align, text_align(), "How several lines line up with each other.")
      .add("line_spacing", &GelShape::line_spacing, number({0, 1000}), "From baseline to baseline, in ems.")
      .add("letter_spacing", &GelShape::letter_spacing, pixels({-1e6, 1e6}), "Added between letters.")
      .add("max_width", &GelShape::max_width, pixels(lengths), "No line of them is wider.")
      .add("fit", &GelShape::fit, text_fit(), "Whether they then get more lines or become smaller.")
      .add("size", &GelShape::size, shape_size(),
           "Scales a mask, a mesh or text to this longest side, or to these sides.")
      .add("depth", &GelShape::depth, pixels(lengths), "In 3D, makes a flat shape a solid this deep.")
      .finish(check_shape)
      .no_effect(
          {"align", "line_spacing"},
          [](const GelShape& shape) {
            return shape.text && types::is_one_line(*shape.text) && !(shape.max_width && shape.fit == TextFit::wrap);
          },
          "on a single line")
      .no_effect(
          {"fit"}, [](const GelShape& shape) { return !shape.max_width; }, "without a 'max_width'", "add one")
      .type();
}

}  // namespace wobble

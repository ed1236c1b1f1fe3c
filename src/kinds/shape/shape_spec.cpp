#include "kinds/shape/shape_spec.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/svg/path_data.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using namespace types;

constexpr Range lengths{0.01, longest_shape_length};

Type<Ring> ring_type() {
  return Fields<Ring>("ring", "A round band, which may have an opening.")
      .require("radius", &Ring::radius, pixels(lengths), "To the middle of the band.")
      .add("thickness", &Ring::thickness, pixels(lengths), "Of the band.")
      .add("gap", &Ring::gap, degrees({0, 359}), "The opening, centred on +x.")
      .type();
}

Type<Path> path_data_type() {
  return converted<Path>(text(), [](const std::string& written, const Node& node, Reader& /*reader*/) {
    svg::PathData data = svg::parse_path_data(written);
    if (data.fault.empty()) return std::move(data.path);
    throw Diagnostic(node.place, fmt::format("this is not SVG path data from {} on; write commands such as "
                                             "\"M0 0 L90 0 Q90 60 0 60 Z\", or name a file with 'svg'",
                                             quote(data.fault)));
  });
}

Type<std::shared_ptr<const Artwork>> svg_file_type() {
  return converted<std::shared_ptr<const Artwork>>(file(), [](const std::filesystem::path& path, const Node&,
                                                              Reader& reader) { return reader.assets.artwork(path); });
}

Type<std::shared_ptr<const SurfaceMesh>> obj_file_type() {
  return converted<std::shared_ptr<const SurfaceMesh>>(file(), [](const std::filesystem::path& path, const Node&,
                                                                  Reader& reader) {
    return reader.assets.parsed(path, "mesh", [&](std::string_view bytes) { return parse_obj(bytes, path.string()); });
  });
}

void complete_shape(ShapeSpec& shape, const Written& written) {
  if (shape.mask && shape.mask->artwork()) shape.svg = std::exchange(shape.mask, nullptr)->artwork();

  const std::vector<std::string_view> forms{"circle", "sphere", "ring", "polygon", "path",
                                            "svg",    "mask",   "mesh", "hills",   "text"};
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
  if (shape.pieces == Split::glyphs && !shape.text)
    written.complain("pieces", "only a 'text' has glyphs; write 'pieces: islands'");
  if (shape.pieces == Split::paths && !shape.svg)
    written.complain("pieces", "only an 'svg' is cut into its paths; write 'pieces: islands'");
}

}  // namespace

Path Ring::outline() const {
  const Affine outer = Affine::scaling(radius + thickness / 2);
  const Affine inner = Affine::scaling(std::max(radius - thickness / 2, 0.0));
  const Angle from = gap / 2;
  const Angle sweep = Angle{360} - gap;
  Path path;
  path.move_to(outer * direction(from)).arc(outer, from, sweep);
  const Vec2 turning_point = inner * direction(-from);
  gap == Angle{} ? path.close().move_to(turning_point) : path.line_to(turning_point);
  return std::move(path.arc(inner, -from, -sweep).close());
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

Type<ShapeSpec> types::shape() {
  const auto splits = choice<Split>(
      {{"islands", Split::islands}, {"glyphs", Split::glyphs}, {"paths", Split::paths}, {"one", Split::one}});
  static const Type<ShapeSpec> type =
      Fields<ShapeSpec>("shape", "An outline or a mesh, which is kept exactly. In 3D a flat gel is a cloth.")
          .add("circle", &ShapeSpec::circle, pixels(lengths), "Its radius.")
          .add("sphere", &ShapeSpec::sphere, pixels(lengths), "Its radius, in 3D.")
          .add("ring", &ShapeSpec::ring, ring_type(), "Centred on `position`.")
          .add("polygon", &ShapeSpec::polygon, list(pair(), 3),
               "Its corners, relative to `position`, or to the origin if there is none.")
          .add("path", &ShapeSpec::path, path_data_type(), "SVG path data, relative to `position` and with y down.")
          .add("svg", &ShapeSpec::svg, svg_file_type(),
               "All that an SVG file paints, one unit to a pixel. Its view box is centred on `position`.")
          .add("mask", &ShapeSpec::mask, picture(), "A PNG's opaque part. The whole picture is centred on `position`.")
          .add("mesh", &ShapeSpec::mesh, obj_file_type(),
               "The inside of the faces in an OBJ file, centred on `position`, in 3D. They may be open or overlap.")
          .add("hills", &ShapeSpec::hills, hills(),
               "Land from the seed. By default it stands on the canvas's lower edge.")
          .add("text", &ShapeSpec::text, text(), "Letters, centred on `position`.")
          .add("font", &ShapeSpec::fonts, fonts(), "A TrueType or OpenType file for them, or a list of fallbacks.")
          .add("font_size", &ShapeSpec::font_size, pixels(lengths), "Their em.")
          .add("align", &ShapeSpec::align, text_align(), "How several lines line up with each other.")
          .add("line_spacing", &ShapeSpec::line_spacing, number({0, 1000}), "From baseline to baseline, in ems.")
          .add("letter_spacing", &ShapeSpec::letter_spacing, pixels({-1e6, 1e6}), "Added between letters.")
          .add("max_width", &ShapeSpec::max_width, pixels(lengths), "No line of them is wider.")
          .add("fit", &ShapeSpec::fit, text_fit(), "Whether they then get more lines or become smaller.")
          .add("size", &ShapeSpec::size, shape_size(),
               "Scales an SVG, a path, a mask, a mesh or text to this longest side, or to these sides.")
          .add("depth", &ShapeSpec::depth, pixels(lengths),
               "In 3D, extrudes a flat shape to this depth. That of a `solid` is 40 by default.")
          .add("pieces", &ShapeSpec::pieces, splits,
               "What moves by itself. By default a `solid` is `one`, a gel's text is `glyphs` and its other shapes "
               "are `islands`.")
          .finish(complete_shape)
          .no_effect(
              {"align", "line_spacing"},
              [](const ShapeSpec& shape) {
                return shape.text && is_one_line(*shape.text) && !(shape.max_width && shape.fit == TextFit::wrap);
              },
              "on a single line")
          .no_effect(
              {"fit"}, [](const ShapeSpec& shape) { return !shape.max_width; }, "without a 'max_width'", "add one")
          .no_effect(
              {"pieces"}, [](const ShapeSpec& shape) { return shape.circle || shape.sphere || shape.ring; },
              "on a shape that is always one piece")
          .type();
  return type;
}

}  // namespace wobble

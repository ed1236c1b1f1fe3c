#include "assets/svg/shapes.hpp"

#include <fmt/core.h>

#include <numeric>

#include "assets/svg/gradients.hpp"
#include "assets/svg/path_data.hpp"
#include "assets/svg/scanner.hpp"
#include "assets/svg/values.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "draw/dashes.hpp"
#include "image/read_image.hpp"

namespace wobble::svg {
namespace {

class ShapeReader {
 public:
  ShapeReader(const Element& element, const Style& style, Document& document)
      : element_(element), style_(style), document_(document) {}

  /// Each starts and runs as the specification says, which dashes show.
  Path outline() const {
    const std::string& name = element_.name;
    if (name == "path") return path();
    if (name == "rect") return rectangle();
    if (name == "ellipse") return ellipse(radii());
    if (name == "circle")
      return ellipse(Vec2{1, 1} * read_length(element_, "r", style_.diagonal(), document_).value_or(0));
    if (name == "line") return Path().move_to(point("x1", "y1")).line_to(point("x2", "y2"));
    if (name == "polyline") return Path::polyline(corners());
    return name == "polygon" ? Path::polygon(corners()) : Path();
  }

  std::vector<Artwork::Shape> painted(const Path& outline) const {
    if (style_.is_clip) return {{outline, style_.placement, colours::black, style_.clip_rule}};
    if (style_.has_markers) document_.warn(element_, "has markers, which are not drawn; convert its stroke to a path");
    std::vector<Artwork::Shape> shapes;
    if (std::optional<Paint> paint = paint_of(style_.fill, style_.fill_opacity, outline);
        paint && element_.name != "line")
      shapes.push_back({outline, style_.placement, std::move(*paint), style_.fill_rule});
    if (std::optional<Paint> paint = paint_of(style_.stroke, style_.stroke_opacity, outline);
        paint && style_.line.width > 0) {
      Stroke line = style_.line;
      if (element_.property("vector-effect") == "non-scaling-stroke")
        line.width /= std::sqrt(std::abs(style_.placement.determinant()));
      shapes.insert(
          style_.is_stroke_first ? shapes.begin() : shapes.end(),
          {.path = with_dashes(outline), .placement = style_.placement, .paint = std::move(*paint), .stroke = line});
    }
    return shapes;
  }

  std::vector<Artwork::Shape> image() const {
    const std::shared_ptr<const Texture> texture = embedded_picture();
    if (!texture) return {};
    const Vec2 own = texture->size().extent();
    const Vec2 corner = point("x", "y");
    const Vec2 size{read_length(element_, "width", style_.viewport.x, document_).value_or(own.x),
                    read_length(element_, "height", style_.viewport.y, document_).value_or(own.y)};
    if (!(size.x > 0 && size.y > 0)) return {};
    const Affine placement = fitted({{}, to_vec3(own)}, {to_vec3(corner), to_vec3(corner + size)},
                                    element_.attribute("preserveAspectRatio")) *
                             Affine::scaling(own.x, own.y);
    const Vec2 low = placement * Vec2{0, 0};
    const Vec2 high = placement * Vec2{1, 1};
    const Vec2 from{std::max(low.x, corner.x), std::max(low.y, corner.y)};
    const Vec2 to{std::min(high.x, corner.x + size.x), std::min(high.y, corner.y + size.y)};
    return {{Path::rectangle((from + to) / 2, to - from), style_.placement, Picture{texture, placement}}};
  }

 private:
  Vec2 point(std::string_view x, std::string_view y) const {
    return read_point(element_, x, y, style_.viewport, document_);
  }

  /// Either stands for the other.
  Vec2 radii() const {
    const std::optional<double> x = read_length(element_, "rx", style_.viewport.x, document_);
    const std::optional<double> y = read_length(element_, "ry", style_.viewport.y, document_);
    return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
  }

  Path path() const {
    const std::string_view text = element_.attribute("d");
    document_.spend(element_, 4 * text.size());
    PathData data = parse_path_data(text);
    if (!data.fault.empty())
      document_.warn(element_, fmt::format("is drawn only as far as {}; mend its path data there", quote(data.fault)));
    return std::move(data.path);
  }

  Path rectangle() const {
    const Vec2 half = point("width", "height") / 2;
    if (!(half.x > 0 && half.y > 0)) return {};
    const Vec2 centre = point("x", "y") + half;
    const Vec2 wanted = radii();
    const bool is_round = wanted.x > 0 && wanted.y > 0;
    const Vec2 r = is_round ? Vec2{std::min(wanted.x, half.x), std::min(wanted.y, half.y)} : Vec2{};
    Path path;
    path.move_to(centre + Vec2{r.x - half.x, -half.y});
    Angle from{-90};
    for (const Vec2 side : {Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
      const Affine corner{{r.x, 0}, {0, r.y}, centre + Vec2{side.x * (half.x - r.x), side.y * (half.y - r.y)}};
      path.line_to(corner * direction(from));
      if (is_round) path.arc(corner, from, {90});
      from += Angle{90};
    }
    return std::move(path.close());
  }

  Path ellipse(Vec2 r) const {
    if (!(r.x > 0 && r.y > 0)) return {};
    const Affine placement{{r.x, 0}, {0, r.y}, point("cx", "cy")};
    return Path().move_to(placement * Vec2{1, 0}).arc(placement, {}, {360}).close();
  }

  std::vector<Vec2> corners() const {
    Scanner scanner(element_.attribute("points"));
    document_.spend(element_, 4 * scanner.rest().size());
    std::vector<Vec2> corners;
    while (const std::optional<Vec2> corner = scanner.point()) corners.push_back(*corner);
    if (!scanner.done())
      document_.warn(element_, fmt::format("is drawn only as far as {}; mend its points there", quote(scanner.rest())));
    return corners;
  }

  std::optional<Paint> paint_of(const Style::Ink& ink, double opacity, const Path& outline) const {
    const Element* const server = ink.address.empty() ? nullptr : document_.find(ink.address, element_);
    if (server != nullptr && (server->name == "linearGradient" || server->name == "radialGradient"))
      return opacity > 0 ? gradient_paint(*server, tight_bounds(outline), opacity, style_, document_) : std::nullopt;
    if (server != nullptr) {
      document_.warn(element_, fmt::format("is painted with a {}, which is not drawn; expand it into shapes",
                                           quote(server->name)));
    }
    const Colour colour = (ink.is_current_colour ? style_.current_colour : ink.colour).faded(opacity);
    return colour.a > 0 ? std::optional<Paint>(colour) : std::nullopt;
  }

  Path with_dashes(const Path& outline) const {
    document_.spend(element_, style_.dashes.size());
    std::vector<double> pattern = *parse_lengths(style_.dashes, style_.diagonal());
    for (std::size_t i = 0, count = pattern.size(); count % 2 == 1 && i < count; ++i) pattern.push_back(pattern[i]);
    const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
    if (!(period > 0)) return outline;

    const double whole = length_of(outline);
    const double stated = read_length(element_, "pathLength", 0, document_).value_or(0);
    const double scale = stated > 1e-9 && whole > 1e-9 ? whole / stated : 1;
    for (double& part : pattern) part *= scale;
    const double rounds = whole / (period * scale) + static_cast<double>(outline.verbs().size());
    document_.spend(element_,
                    static_cast<std::size_t>(std::min(1e9, 100 * rounds * static_cast<double>(pattern.size()))));
    return dashed(outline, pattern, style_.dash_offset * scale);
  }

  std::shared_ptr<const Texture> embedded_picture() const {
    const std::string_view address = element_.attribute("href");
    document_.spend(element_, address.size());
    const std::optional<std::string> bytes = parse_data_address(address);
    if (!bytes) {
      document_.warn(
          element_,
          fmt::format("names {}, but an SVG never makes wobble read another file; embed the picture", quote(address)));
      return nullptr;
    }
    Image picture;
    try {
      picture = decode_to_srgb(*bytes, "its picture").image;
    } catch (const InputError& error) {
      document_.warn(element_, fmt::format("is not drawn: {}", error.what()));
      return nullptr;
    }
    document_.spend(element_, picture.size().pixel_count());
    return std::make_shared<const Texture>(picture);
  }

  const Element& element_;
  const Style& style_;
  Document& document_;
};

}  // namespace

std::vector<Artwork::Shape> shapes_of(const Element& element, const Style& style, Document& document) {
  const ShapeReader reader(element, style, document);
  if (!style.is_visible) return {};
  if (element.name == "image") return reader.image();
  const Path outline = reader.outline();
  return outline.verbs().size() < 2 ? std::vector<Artwork::Shape>() : reader.painted(outline);
}

}  // namespace wobble::svg

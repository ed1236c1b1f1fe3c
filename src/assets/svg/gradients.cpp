#include "assets/svg/gradients.hpp"

#include "assets/svg/values.hpp"
#include "base/text.hpp"

namespace wobble::svg {
namespace {

/// A gradient with what it takes from those that its `href` leads to.
Element with_templates(const Element& gradient, Document& document) {
  constexpr int most_templates = 16;
  Element whole{.name = gradient.name};
  const Element* next = &gradient;
  for (int i = 0; next != nullptr && i < most_templates; ++i) {
    for (const auto& [key, value] : next->attributes) document.spend(gradient, key.size() + value.size());
    whole.attributes.insert(next->attributes.begin(), next->attributes.end());
    if (whole.children.empty()) whole.children = next->children;
    next = next->attribute("href").empty() ? nullptr : document.find(next->attribute("href"), *next);
  }
  return whole;
}

Colour current_colour_at(const Element* element) {
  for (; element != nullptr; element = element->parent) {
    const std::string_view text = element->property("color");
    if (const auto colour = text.empty() ? std::nullopt : parse_css_colour(text, colours::black)) return *colour;
  }
  return colours::black;
}

/// SVG mixes colour and alpha apart, and the rasterizer mixes them premultiplied. Where both change, further stops make
/// up the difference.
void add_stop(const ColourStop& to, std::vector<ColourStop>& stops) {
  constexpr int steps = 12;
  const ColourStop from = stops.empty() ? to : stops.back();
  const Colour& a = from.colour;
  const Colour& b = to.colour;
  const bool both_change = a.a != b.a && (a.r != b.r || a.g != b.g || a.b != b.b) && to.at > from.at;
  for (int i = 1; both_change && i < steps; ++i) {
    const double t = 1.0 * i / steps;
    stops.push_back({mix(from.at, to.at, t), {mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t)}});
  }
  stops.push_back(to);
}

std::vector<ColourStop> stops_of(std::span<const Element* const> children, double opacity, Document& document) {
  std::vector<ColourStop> stops;
  for (const Element* stop : children) {
    document.spend(*stop, 100);
    if (stop->name != "stop") continue;
    const auto colour = document.read(*stop, "stop-color", [&](std::string_view text) {
      return parse_css_colour(text,
                              equal_ignoring_case(text, "currentColor") ? current_colour_at(stop) : colours::black);
    });
    const double alpha = document.read(*stop, "stop-opacity", parse_share).value_or(1) * opacity;
    const double at = document.read(*stop, "offset", parse_share).value_or(0);
    add_stop({std::max(at, stops.empty() ? 0 : stops.back().at), colour.value_or(colours::black).faded(alpha)}, stops);
  }
  return stops;
}

/// Circles that grow from a focus are ellipses round it, once they are squeezed along the line to their centre.
void place_circles(Vec2 centre, double radius, Vec2 focus, Gradient& gradient) {
  const double e = gradient.eccentricity = std::min(length(centre - focus) / radius, 0.999);
  const Vec2 along = normalized(centre - focus);
  gradient.placement = Affine::translation(centre - along * (e * radius)) * Affine::rotation(along) *
                       Affine::scaling(radius * (1 - e * e), radius * std::sqrt(1 - e * e));
}

}  // namespace

std::optional<Paint> gradient_paint(const Element& element, const Aabb& box, double opacity, const Style& style,
                                    Document& document) {
  const Element whole = with_templates(element, document);
  const bool follows_box = whole.attribute("gradientUnits") != "userSpaceOnUse";
  Gradient gradient{.stops = stops_of(whole.children, opacity, document)};
  if (gradient.stops.empty() || (follows_box && !(box.size().x > 0 && box.size().y > 0))) return {};

  const auto read = [&](std::string_view key, const auto& parse) {
    const std::string_view text = whole.attribute(key);
    const auto value = text.empty() ? std::nullopt : parse(text);
    if (!value && !text.empty()) document.warn_of_value(element, key, text);
    return value;
  };
  const Vec2 space = follows_box ? Vec2{1, 1} : style.viewport;
  const auto number = [&](std::string_view key, double all, double usual) {
    return read(key, [&](std::string_view text) { return parse_length(text, all); }).value_or(usual);
  };
  const auto point = [&](std::string_view x, std::string_view y, Vec2 usual) {
    return Vec2{number(x, space.x, usual.x), number(y, space.y, usual.y)};
  };

  if (element.name == "linearGradient") {
    const Vec2 from = point("x1", "y1", {});
    const Vec2 run = point("x2", "y2", {space.x, 0}) - from;
    gradient.placement = {run, perpendicular(run), from};
  } else {
    const double diagonal = follows_box ? 1 : style.diagonal();
    const Vec2 centre = point("cx", "cy", space / 2);
    const double radius = number("r", diagonal, diagonal / 2);
    if (!(radius > 0)) return gradient.stops.back().colour;
    gradient.shape = Gradient::Shape::radial;
    place_circles(centre, radius, point("fx", "fy", centre), gradient);
    const double inner = saturate(number("fr", diagonal, 0) / radius);
    for (ColourStop& stop : gradient.stops) stop.at = mix(inner, 1.0, stop.at);
  }
  gradient.placement = (follows_box ? from_unit_square(box) : Affine{}) *
                       read("gradientTransform", parse_transform).value_or(Affine{}) * gradient.placement;
  if (whole.attribute("spreadMethod") == "repeat") gradient.spread = Gradient::Spread::repeat;
  if (whole.attribute("spreadMethod") == "reflect") gradient.spread = Gradient::Spread::reflect;
  return gradient;
}

}  // namespace wobble::svg

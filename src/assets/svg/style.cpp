#include "assets/svg/style.hpp"

#include "assets/svg/values.hpp"
#include "base/text.hpp"

namespace wobble::svg {
namespace {

std::optional<Style::Ink> parse_ink(std::string_view text) {
  Style::Ink ink;
  if (const std::optional<Reference> reference = parse_reference(text)) {
    ink.address = reference->address;
    text = reference->rest;
  }
  if (text.empty() || text == "none") return ink;
  const std::optional<Colour> colour = parse_css_colour(text, colours::black);
  if (!colour) return {};
  ink.colour = *colour;
  ink.is_current_colour = equal_ignoring_case(text, "currentColor");
  return ink;
}

template <class T>
auto keyword_of(std::vector<std::pair<std::string_view, T>> choices) {
  return [choices = std::move(choices)](std::string_view text) -> std::optional<T> {
    const auto found = std::ranges::find(choices, text, &std::pair<std::string_view, T>::first);
    return found != choices.end() ? std::optional(found->second) : std::nullopt;
  };
}

std::optional<std::string_view> checked_dashes(std::string_view text) {
  if (text == "none") return "";
  const std::optional<std::vector<double>> lengths = parse_lengths(text, 1);
  if (!lengths || std::ranges::any_of(*lengths, [](double length) { return length < 0; })) return {};
  return text;
}

}  // namespace

Style Style::inside(const Element& element, Document& document) const {
  using Join = Stroke::Join;
  using Cap = Stroke::Cap;
  static const auto rule = keyword_of<FillRule>({{"nonzero", FillRule::nonzero}, {"evenodd", FillRule::even_odd}});
  static const auto join = keyword_of<Join>({{"miter", Join::mitre}, {"round", Join::round}, {"bevel", Join::bevel}});
  static const auto cap = keyword_of<Cap>({{"butt", Cap::butt}, {"round", Cap::round}, {"square", Cap::square}});
  static const auto visibility = keyword_of<bool>({{"visible", true}, {"hidden", false}, {"collapse", false}});
  const auto length = [&](std::string_view text) { return parse_length(text, diagonal()); };

  Style style = *this;
  const auto take = [&](std::string_view key, auto& member, const auto& parse) {
    if (const auto value = document.read(element, key, parse)) member = *value;
  };
  take("color", style.current_colour, [&](std::string_view text) { return parse_css_colour(text, current_colour); });
  take("fill", style.fill, parse_ink);
  take("fill-opacity", style.fill_opacity, parse_share);
  take("fill-rule", style.fill_rule, rule);
  take("clip-rule", style.clip_rule, rule);
  take("stroke", style.stroke, parse_ink);
  take("stroke-opacity", style.stroke_opacity, parse_share);
  take("stroke-width", style.line.width, length);
  take("stroke-linejoin", style.line.join, join);
  take("stroke-linecap", style.line.cap, cap);
  take("stroke-miterlimit", style.line.mitre_limit, length);
  take("stroke-dasharray", style.dashes, checked_dashes);
  take("stroke-dashoffset", style.dash_offset, length);
  take("visibility", style.is_visible, visibility);
  take("paint-order", style.is_stroke_first,
       [](std::string_view text) { return std::optional(text.find("stroke") < text.find("fill")); });
  for (const std::string_view key : {"marker", "marker-start", "marker-mid", "marker-end"})
    style.has_markers = style.has_markers || element.property(key).starts_with("url");
  style.line.mitre_limit = std::clamp(style.line.mitre_limit, 1.0, 1000.0);
  if (const std::optional<Affine> own = document.read(element, "transform", parse_transform))
    style.placement = placement * *own;
  return style;
}

std::optional<double> read_length(const Element& element, std::string_view key, double whole, Document& document) {
  if (element.property(key) == "auto") return {};
  return document.read(element, key, [&](std::string_view text) { return parse_length(text, whole); });
}

Vec2 read_point(const Element& element, std::string_view x, std::string_view y, Vec2 whole, Document& document) {
  return {read_length(element, x, whole.x, document).value_or(0),
          read_length(element, y, whole.y, document).value_or(0)};
}

}  // namespace wobble::svg

#include "kinds/common/fill.hpp"

#include <algorithm>
#include <cmath>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "draw/artwork.hpp"
#include "kinds/common/pixels.hpp"
#include "schema/animated_types.hpp"

namespace wobble {
namespace {

using Stops = std::vector<Fill::Stop>;

std::vector<ColourStop> stops_at(const Stops& stops, double time) {
  std::vector<ColourStop> result;
  result.reserve(stops.size());
  for (const Fill::Stop& stop : stops) result.push_back({stop.at, stop.colour.at(time)});
  return result;
}

bool always_opaque(const Animated<Colour>& colour) {
  return colour.first().opaque() && std::ranges::all_of(colour.keys(), &Colour::opaque, &Animated<Colour>::Key::value);
}

/// Gives the stops without a place one, as CSS does: evenly between their neighbours that have.
Stops spread(Stops stops, const Node& node, Reader& /*reader*/) {
  if (stops.front().at < 0) stops.front().at = 0;
  if (stops.back().at < 0) stops.back().at = 1;
  std::size_t placed = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].at < 0) continue;
    if (stops[i].at < stops[placed].at)
      throw Diagnostic(node.children[i]->place, "a gradient's stops must be in order");
    for (std::size_t k = placed + 1; k < i; ++k) {
      stops[k].at =
          mix(stops[placed].at, stops[i].at, static_cast<double>(k - placed) / static_cast<double>(i - placed));
    }
    placed = i;
  }
  return stops;
}

Type<Stops> stops_type() {
  using namespace types;
  const auto any_colour = animated(colour());
  const FormPtr placed = make_form({.kind = Form::Kind::list,
                                    .summary = "`[share, colour]`",
                                    .parts = {any_of({share().form, any_colour.form})},
                                    .min_items = 2,
                                    .max_items = 2});
  const Type<Fill::Stop> stop{any_of({any_colour.form, placed}), [any_colour](const Node& node, Reader& reader) {
                                if (!node.is_list()) return Fill::Stop{.colour = any_colour.read(node, reader)};
                                if (node.children.size() != 2) reader.refuse(node, "a colour, or [share, colour]");
                                return Fill::Stop{share().read(*node.children[0], reader),
                                                  any_colour.read(*node.children[1], reader)};
                              }};
  return converted<Stops>(list(stop, 2, 256), spread);
}

bool names_a_picture(const Node& node) {
  const std::string extension = lower_case(std::filesystem::path(node.text).extension().string());
  return node.is_scalar() && node.text.find('(') != 3 && node.text.find('(') != 4 && extension.size() > 1 &&
         extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) == std::string::npos;
}

Type<Fill> make_fill_type() {
  using namespace types;
  using Photo = Fill::Photo;
  const auto plain = animated(colour());
  const auto linear =
      Fields<Fill::Linear>("gradient", "Colours along a line that spans the shape.")
          .require("gradient", &Fill::Linear::stops, stops_type(), "The colours, evenly spread unless placed.")
          .add("angle", &Fill::Linear::angle, animated(degrees()), "Where it runs to: 0 is right and 90 is down.")
          .type();
  const auto radial =
      Fields<Fill::Radial>("radial", "Colours in rings.")
          .require("radial", &Fill::Radial::stops, stops_type(), "The colours from the centre outwards.")
          .add("center", &Fill::Radial::centre, animated(pair("")), "As shares of the shape's width and height.")
          .add("radius", &Fill::Radial::radius, animated(number(Range::above(0))), "As a share of its longer side.")
          .type();
  const auto photo =
      Fields<Photo>("image", "A picture. A file's name by itself is short for this.")
          .require("image", &Photo::texture, picture(), "A PNG, JPEG or SVG.")
          .add("fit", &Photo::fit, choice<Photo::Fit>({{"cover", Photo::Fit::cover}, {"stretch", Photo::Fit::stretch}}),
               "Whether it is cropped or distorted to fill the shape.")
          .type();

  const auto read = [=](const Node& node, Reader& reader) {
    if (is_word(node, "none")) return Fill();
    if (names_a_picture(node)) return Fill(Photo{picture().read(node, reader)});
    if (node.find("image") != nullptr) return Fill(photo.read(node, reader));
    if (node.find("radial") != nullptr) return Fill(radial.read(node, reader));
    if (node.is_map() && node.find("keys") == nullptr) return Fill(linear.read(node, reader));
    if (node.is_list()) reader.refuse(node, "a colour, a picture's file or {gradient: [colours]}");
    return Fill(Fill::Kind(plain.read(node, reader)));
  };
  return {named(any_of({plain.form, words({"none"}), linear.form, radial.form, photo.form}), "fill",
                "What covers a shape or the background. It moves and turns with the shape."),
          read, [](const Fill& fill) { return fill.colour(0).a == 0 ? "none" : colour().show(fill.colour(0)); },
          &Fill::find_keyed};
}

}  // namespace

Paint Fill::paint(double time, Vec2 centre, Vec2 size) const {
  const auto linear = [&](const Linear& gradient) -> Paint {
    // Long enough for the end colours to fall on the corners.
    const Vec2 along = direction(gradient.angle.at(time));
    const Vec2 run = along * (std::abs(along.x * size.x) + std::abs(along.y * size.y));
    return Gradient{
        Gradient::Shape::linear, stops_at(gradient.stops, time), {run, perpendicular(run), centre - run / 2}};
  };
  const auto radial = [&](const Radial& gradient) -> Paint {
    const Vec2 share = gradient.centre.at(time);
    const Vec2 middle = centre + Vec2{(share.x - 0.5) * size.x, (share.y - 0.5) * size.y};
    return Gradient{Gradient::Shape::radial, stops_at(gradient.stops, time),
                    Affine::translation(middle) * Affine::scaling(gradient.radius.at(time) * std::max(size.x, size.y))};
  };
  const auto photo = [&](const Photo& picture) -> Paint {
    const Texture& texture = *picture.texture;
    const Vec2 own = texture.artwork() ? texture.artwork()->size : texture.size().extent();
    const Vec2 shown = picture.fit == Photo::Fit::stretch ? size : own * std::max(size.x / own.x, size.y / own.y);
    return Picture{picture.texture, Affine::translation(centre - shown / 2) * Affine::scaling(shown.x, shown.y)};
  };
  const auto plain = [&](const Animated<Colour>& colour) -> Paint { return colour.at(time); };
  return std::visit(Overloaded{plain, linear, radial, photo}, kind_);
}

Colour Fill::colour(double time) const {
  const auto photo = [](const Photo& picture) {
    return colour_of_texel(picture.texture->levels().back().premultiplied.front());
  };
  const auto gradient = [&](const auto& any) {
    return mix(any.stops.front().colour.at(time), any.stops.back().colour.at(time), 0.5);
  };
  return std::visit(Overloaded{[&](const Animated<Colour>& colour) { return colour.at(time); }, photo, gradient},
                    kind_);
}

std::optional<Keyed> Fill::find_keyed(KeyedPath path) {
  const auto is = [&](std::string_view key) { return path.first() == key; };
  const auto stop = [&](Stops& stops) {
    const std::size_t index = types::item_named(path.rest().keys, stops.size());
    return index < stops.size() ? std::optional(Keyed{&stops[index].colour}) : std::nullopt;
  };
  if (auto* linear = std::get_if<Linear>(&kind_)) {
    if (is("gradient")) return stop(linear->stops);
    if (is("angle")) return Keyed{&linear->angle};
  }
  if (auto* radial = std::get_if<Radial>(&kind_)) {
    if (is("radial")) return stop(radial->stops);
    if (is("center")) return Keyed{&radial->centre};
    if (is("radius")) return Keyed{&radial->radius, Range::at_least(1e-6)};
  }
  if (!path.empty()) return std::nullopt;
  if (!std::holds_alternative<Animated<Colour>>(kind_)) kind_ = colour(path.time);
  return Keyed{&std::get<Animated<Colour>>(kind_)};
}

std::shared_ptr<const Texture> Fill::texture() const {
  const auto* photo = std::get_if<Photo>(&kind_);
  return photo != nullptr ? photo->texture : nullptr;
}

bool Fill::opaque() const {
  const auto gradient = [](const auto& any) { return std::ranges::all_of(any.stops, always_opaque, &Stop::colour); };
  return std::visit(Overloaded{[](const Animated<Colour>& colour) { return always_opaque(colour); },
                               [](const Photo& photo) { return photo.texture->opaque(); }, gradient},
                    kind_);
}

Type<Fill> types::fill() {
  static const Type<Fill> type = make_fill_type();
  return type;
}

}  // namespace wobble

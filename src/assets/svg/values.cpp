#include "assets/svg/values.hpp"

#include <array>

#include "assets/svg/scanner.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble::svg {
namespace {

std::optional<double> scan_length(Scanner& scanner, double whole) {
  const std::optional<double> number = scanner.number();
  const std::string_view unit = scanner.word();
  if (!number || unit.empty()) return number;
  if (unit == "%") return *number * whole / 100;
  // Text is not drawn, so an em is that of the default font size.
  constexpr std::array<std::pair<std::string_view, double>, 9> units{{{"px", 1},
                                                                      {"pt", 96.0 / 72},
                                                                      {"pc", 16},
                                                                      {"in", 96},
                                                                      {"cm", 96 / 2.54},
                                                                      {"mm", 96 / 25.4},
                                                                      {"em", 16},
                                                                      {"rem", 16},
                                                                      {"ex", 8}}};
  for (const auto& [name, size] : units) {
    if (equal_ignoring_case(unit, name)) return *number * size;
  }
  return {};
}

std::optional<Affine> transform_named(std::string_view name, std::span<const double> v) {
  const std::size_t count = v.size();
  const auto tangent = [&] { return sin(Angle{v[0]}) / cos(Angle{v[0]}); };
  if (name == "matrix" && count == 6) return Affine{{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
  if (count == 0 || count > 3) return {};
  if (name == "rotate" && count != 2) {
    const Vec2 pivot = count == 3 ? Vec2{v[1], v[2]} : Vec2{};
    return Affine::translation(pivot) * Affine::rotation(Angle{v[0]}) * Affine::translation(-pivot);
  }
  if (name == "translate" && count <= 2) return Affine::translation({v[0], count == 2 ? v[1] : 0});
  if (name == "scale" && count <= 2) return Affine::scaling(v[0], v.back());
  if (name == "skewX" && count == 1) return Affine{.y_axis = {tangent(), 1}};
  if (name == "skewY" && count == 1) return Affine{.x_axis = {1, tangent()}};
  return {};
}

}  // namespace

std::optional<double> parse_length(std::string_view text, double whole) {
  Scanner scanner(text);
  const std::optional<double> length = scan_length(scanner, whole);
  return scanner.done() ? length : std::nullopt;
}

std::optional<std::vector<double>> parse_lengths(std::string_view text, double whole) {
  std::vector<double> lengths;
  for (Scanner scanner(text); !scanner.done();) {
    const std::optional<double> length = scan_length(scanner, whole);
    if (!length) return {};
    lengths.push_back(*length);
  }
  return lengths;
}

std::optional<double> parse_share(std::string_view text) {
  const std::optional<double> share = parse_length(text, 1);
  return share ? std::optional(saturate(*share)) : std::nullopt;
}

std::optional<Affine> parse_transform(std::string_view text) {
  Affine whole;
  for (Scanner scanner(text == "none" ? "" : text); !scanner.done();) {
    const std::string_view name = scanner.word();
    if (!scanner.accept('(')) return {};
    std::vector<double> values;
    while (const std::optional<double> value = scanner.number()) {
      values.push_back(*value);
      // In a style sheet they have units.
      if (const std::string_view unit = scanner.word(); !unit.empty() && unit != "px" && unit != "deg") return {};
    }
    const std::optional<Affine> step = transform_named(name, values);
    if (!step || !scanner.accept(')')) return {};
    whole = whole * *step;
  }
  return whole;
}

std::optional<Aabb> parse_view_box(std::string_view text) {
  Scanner scanner(text);
  const std::optional<Vec2> corner = scanner.point();
  const std::optional<Vec2> size = scanner.point();
  if (!corner || !size || !scanner.done()) return {};
  const Aabb box{to_vec3(*corner), to_vec3(*corner + *size)};
  return std::min(box.size().x, box.size().y) > 1e-9 ? std::optional(box) : std::nullopt;
}

Affine fitted(const Aabb& view_box, const Aabb& viewport, std::string_view aspect) {
  const auto says = [&](std::string_view word) { return aspect.find(word) != std::string_view::npos; };
  Vec2 scale{viewport.size().x / view_box.size().x, viewport.size().y / view_box.size().y};
  if (!says("none")) scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  const Vec2 share{says("xMin") ? 0 : says("xMax") ? 1 : 0.5, says("YMin") ? 0 : says("YMax") ? 1 : 0.5};
  const auto pivot = [&](const Aabb& box) {
    return box.min.xy() + Vec2{box.size().x * share.x, box.size().y * share.y};
  };
  return Affine::translation(pivot(viewport)) * Affine::scaling(scale.x, scale.y) *
         Affine::translation(-pivot(view_box));
}

std::optional<Colour> parse_css_colour(std::string_view text, const Colour& current) {
  // A colour for print may follow the one for the screen.
  text = trim(text.substr(0, text.find("icc-color")));
  if (equal_ignoring_case(text, "currentColor")) return current;
  try {
    return parse_colour(text);
  } catch (const InputError&) {
    return {};
  }
}

std::optional<Reference> parse_reference(std::string_view text) {
  const std::size_t end = text.find(')');
  if (!text.starts_with("url(") || end == std::string_view::npos) return {};
  std::string_view address = trim(text.substr(4, end - 4));
  if (address.size() >= 2 && (address.front() == '"' || address.front() == '\''))
    address = address.substr(1, address.size() - 2);
  return Reference{address, trim(text.substr(end + 1))};
}

std::optional<std::string> parse_data_address(std::string_view text) {
  constexpr std::string_view mark = ";base64,";
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  if (!text.starts_with("data:") || text.find(mark) == std::string_view::npos) return {};
  std::string bytes;
  unsigned held = 0;
  int bits = 0;
  for (const char digit : text.substr(text.find(mark) + mark.size())) {
    const std::size_t value = digits.find(digit);
    if (value == std::string_view::npos) continue;
    held = held << 6 | static_cast<unsigned>(value);
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(held >> bits & 255);
  }
  return bytes;
}

}  // namespace wobble::svg

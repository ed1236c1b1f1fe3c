#include "base/colour.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include "base/colour_names.hpp"
#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view cure) {
  throw InputError(fmt::format("{} is not a colour; {}", quote(text), cure));
}

bool is_hex(std::string_view digits) {
  return digits.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
         (digits.size() == 3 || digits.size() == 4 || digits.size() == 6 || digits.size() == 8);
}

Colour from_hex(std::string_view digits) {
  const std::size_t width = digits.size() < 6 ? 1 : 2;
  std::array<double, 4> channels{0, 0, 0, 1};
  for (std::size_t i = 0; i * width < digits.size(); ++i) {
    unsigned value = 0;
    std::from_chars(&digits[i * width], &digits[i * width] + width, value, 16);
    channels[i] = (width == 1 ? value * 17 : value) / 255.0;
  }
  return {channels[0], channels[1], channels[2], channels[3]};
}

/// One argument of rgb() or hsl(), from 0 to 1. `full` is the plain number that means 100%.
double share_of(std::string_view argument, double full, std::string_view text) {
  const bool percent = argument.ends_with('%');
  const auto number = parse_number(argument.substr(0, argument.size() - (percent ? 1 : 0)));
  const double share = number.value_or(-1) / (percent ? 100 : full);
  if (share < 0 || share > 1) {
    refuse(text, fmt::format("{} must be from 0 to {}, or from 0% to 100%", quote(argument), full));
  }
  return share;
}

Colour from_function(std::string_view name, std::string_view inside, std::string_view text) {
  std::vector<std::string_view> arguments = split(inside, ", /\t");
  std::erase(arguments, "");
  const bool is_rgb = name == "rgb" || name == "rgba";
  if ((!is_rgb && name != "hsl" && name != "hsla") || arguments.size() < 3 || arguments.size() > 4) {
    refuse(text, "write rgb(255, 128, 0), rgba(255, 128, 0, 0.5) or hsl(30, 100%, 50%)");
  }
  const double alpha = arguments.size() == 4 ? share_of(arguments[3], 1, text) : 1;
  if (is_rgb) {
    return {share_of(arguments[0], 255, text), share_of(arguments[1], 255, text), share_of(arguments[2], 255, text),
            alpha};
  }
  if (arguments[0].ends_with("deg")) arguments[0].remove_suffix(3);
  const auto hue = parse_number(arguments[0]);
  if (!hue) refuse(text, "its hue must be a number of degrees");
  const double saturation = share_of(arguments[1], 100, text);
  return Colour::hsl(*hue, saturation, share_of(arguments[2], 100, text), alpha);
}

Colour from_name(std::string_view name, std::string_view text) {
  if (name == "transparent") return colours::transparent;
  std::vector<std::string_view> names{"transparent"};
  for (const NamedColour& known : css_colours) {
    if (known.name == name) return Colour::hex(known.rgb);
    names.push_back(known.name);
  }
  if (is_hex(name)) refuse(text, fmt::format("did you mean \"#{}\"?", name));
  if (const auto near = nearest_word(name, names)) refuse(text, fmt::format("did you mean {}?", quote(*near)));
  refuse(text, "write \"#rrggbb\", a CSS name, rgb() or hsl()");
}

}  // namespace

Colour Colour::hsl(double hue, double saturation, double lightness, double alpha) {
  const double reach = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](double offset) {
    const double hour = std::fmod(offset + 12 + std::fmod(hue, 360) / 30, 12);
    return lightness - reach * std::clamp(std::min(hour - 3, 9 - hour), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4), alpha};
}

Colour Colour::lighter(double share) const { return {mix(r, 1.0, share), mix(g, 1.0, share), mix(b, 1.0, share), a}; }
Colour Colour::darker(double share) const { return {mix(r, 0.0, share), mix(g, 0.0, share), mix(b, 0.0, share), a}; }

Colour mix(const Colour& from, const Colour& to, double share) {
  const double alpha = mix(from.a, to.a, share);
  if (alpha <= 0) return colours::transparent;
  const auto channel = [&](double a, double b) { return saturate(mix(a * from.a, b * to.a, share) / alpha); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), saturate(alpha)};
}

std::string to_hex(const Colour& colour) {
  const auto byte = [](double channel) { return std::lround(saturate(channel) * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", byte(colour.r), byte(colour.g), byte(colour.b), byte(colour.a));
}

Colour parse_colour(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  const std::string_view plain = lower;
  if (plain.starts_with('#')) {
    if (!is_hex(plain.substr(1))) refuse(text, "after # come 3, 4, 6 or 8 hexadecimal digits");
    return from_hex(plain.substr(1));
  }
  const std::size_t open = plain.find('(');
  if (open == std::string_view::npos) return from_name(plain, text);
  if (!plain.ends_with(')'))
    refuse(text, "its bracket is not closed (inside [...] or {...}, put the colour in quotes)");
  return from_function(trim(plain.substr(0, open)), plain.substr(open + 1, plain.size() - open - 2), text);
}

}  // namespace wobble

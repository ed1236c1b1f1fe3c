// The values of SVG's attributes and properties. Each reader gives nothing for a text that is not valid.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/aabb.hpp"
#include "base/affine.hpp"
#include "base/colour.hpp"

namespace wobble::svg {

/// In user units, at 96 to the inch. A percentage is one of `whole`.
std::optional<double> parse_length(std::string_view text, double whole);
std::optional<std::vector<double>> parse_lengths(std::string_view text, double whole);
/// A number or a percentage, clamped to 0..1.
std::optional<double> parse_share(std::string_view text);

std::optional<Affine> parse_transform(std::string_view text);
std::optional<Aabb> parse_view_box(std::string_view text);
/// Puts a view box into a viewport, as a `preserveAspectRatio` says.
Affine fitted(const Aabb& view_box, const Aabb& viewport, std::string_view aspect);

std::optional<Colour> parse_css_colour(std::string_view text, const Colour& current);

/// `url(address) rest`
struct Reference {
  std::string_view address;
  std::string_view rest;
};
std::optional<Reference> parse_reference(std::string_view text);

/// The bytes of a `data:` address in base 64.
std::optional<std::string> parse_data_address(std::string_view text);

}  // namespace wobble::svg

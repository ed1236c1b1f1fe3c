// SVG files. pugixml reads the XML. SVG++ would read the values, but it has no style sheets, takes minutes to compile,
// and works out arcs and turns with libm, whose last bits differ between machines.
#pragma once

#include <string>

#include "draw/artwork.hpp"

namespace wobble {

struct DecodedArtwork {
  /// Its size is that of the view box.
  Artwork artwork;
  /// What is not drawn as it is written, each with the file's name, the line, the element and the cure.
  std::vector<std::string> warnings;
};

/// Whether a file starts as XML does, in any encoding.
bool looks_like_xml(std::string_view bytes);

/// Reads nothing but `bytes`. Throws an InputError that starts with `name`.
DecodedArtwork parse_svg(std::string_view bytes, std::string_view name);

}  // namespace wobble

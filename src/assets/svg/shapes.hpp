#pragma once

#include "assets/svg/style.hpp"
#include "draw/artwork.hpp"

namespace wobble::svg {

/// The fill and the stroke of a path or a basic shape, or the picture of an `<image>`. Other elements have none.
std::vector<Artwork::Shape> shapes_of(const Element& element, const Style& style, Document& document);

}  // namespace wobble::svg

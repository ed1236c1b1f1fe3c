#pragma once

#include "assets/svg/style.hpp"
#include "draw/paint.hpp"

namespace wobble::svg {

/// The paint of a `<linearGradient>` or `<radialGradient>` on a shape with this bounding box in the user space of
/// `style`. There is none if it would paint nothing.
std::optional<Paint> gradient_paint(const Element& element, const Aabb& box, double opacity, const Style& style,
                                    Document& document);

}  // namespace wobble::svg

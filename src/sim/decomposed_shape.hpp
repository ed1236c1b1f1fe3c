// Any outline or mesh as the shape of a rigid body.
#pragma once

#include "base/contour.hpp"
#include "sim/body.hpp"

namespace wobble {

/// What the contours of each island enclose, to within `tolerance` if it is not too intricate for that. In 3D it is
/// drawn out along z, by half of `depth` to either side. Throws InputError.
DecomposedShape decomposed_outline(std::span<const std::vector<Contour>> islands, double tolerance, int dimensions,
                                   double depth);

/// The inside of a closed mesh that faces outwards. It collides as some hundred thin plates that follow its surface,
/// and weighs and floats as a solid. Throws InputError.
DecomposedShape decomposed_mesh(std::span<const Vec3> vertices,
                                std::span<const std::array<std::uint32_t, 3>> triangles);

}  // namespace wobble

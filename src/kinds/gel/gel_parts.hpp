#pragma once

#include "kinds/gel/gel_spec.hpp"

namespace wobble {

/// The lattices of a gel with a `shape`, and of one with a `lattice`. These also set its `frame`, and throw InputError.
std::vector<GelPart> parts_of_shape(GelSpec& spec, const Written& written);
GelPart part_of_lattice(GelSpec& spec, const Written& written);

}  // namespace wobble

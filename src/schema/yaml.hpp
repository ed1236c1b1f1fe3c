#pragma once

#include "schema/document.hpp"

namespace wobble {

/// Parses the one YAML document of `source`, resolving aliases and `<<`. An empty text gives `nothing`.
/// Throws a Diagnostic if the text is not YAML; faults that leave a usable tree, such as a repeated key, go to
/// `diagnostics`.
const Node& parse_yaml(const Source& source, Document& document, Diagnostics& diagnostics);

}  // namespace wobble

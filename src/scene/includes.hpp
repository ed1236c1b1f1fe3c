#pragma once

#include "base/function_ref.hpp"
#include "schema/document.hpp"

namespace wobble {

/// Of a scene's text, together with all that it includes.
inline constexpr std::size_t max_scene_bytes = 8 << 20;

/// The map of keys in a scene's text, which has been decoded. Throws a Diagnostic if it is anything else.
const Node& parse_scene(const Source& source, Document& document, Diagnostics& diagnostics);

struct IncludedScene {
  /// All files as one, without the key `include`.
  const Node* tree = nullptr;
  /// Each as it is written, after those that it includes.
  std::vector<const Node*> files;
};

/// Merges `root` over the files that it includes, each of which is read once. A file's name may use the variables of
/// the files that lead to it, and `with_variables_set` gives a scene with those that the command line sets.
IncludedScene with_includes(const Node& root, FunctionRef<const Node&(const Node&)> with_variables_set,
                            Document& document, Diagnostics& diagnostics);

}  // namespace wobble

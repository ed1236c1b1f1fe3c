#pragma once

#include "scene/scene.hpp"

namespace wobble {

struct ResolvedScene {
  /// Its `objects` are the nodes of `names`, in one list.
  const Node* tree = nullptr;
  ObjectNames names;
  /// Before any override but those of variables; or null.
  const Node* written_duration = nullptr;
  std::vector<std::filesystem::path> includes;
};

/// Makes a scene's file what it stands for: with its includes merged, the overrides made, variables and expressions
/// substituted, and repeats and groups written out.
ResolvedScene resolve_scene(const Node& file, const std::vector<Override>& overrides, Document& document,
                            Diagnostics& diagnostics);

/// The keys of `vars`, in the file and in those that it includes.
std::vector<std::string> variable_names(const Node& file, const std::vector<Override>& overrides, Document& document,
                                        Diagnostics& diagnostics);

}  // namespace wobble

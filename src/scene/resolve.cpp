#include "scene/resolve.hpp"

#include "base/text.hpp"
#include "scene/includes.hpp"
#include "scene/overrides.hpp"

namespace wobble {
namespace {

IncludedScene included(const Node& file, Overrides& overrides, Document& document, Diagnostics& diagnostics) {
  const auto with_variables_set = [&](const Node& scene) -> const Node& {
    return overrides.with_variables_set(scene, false);
  };
  return with_includes(overrides.with_include_set(file), with_variables_set, document, diagnostics);
}

const Node& list_of_nodes(std::span<const ListedObject> objects, Place place, Document& document) {
  std::vector<const Node*> nodes;
  nodes.reserve(objects.size());
  for (const ListedObject& object : objects) nodes.push_back(object.node);
  return document.collection(place, Node::Kind::list, std::move(nodes));
}

}  // namespace

ResolvedScene resolve_scene(const Node& file, const std::vector<Override>& overrides, Document& document,
                            Diagnostics& diagnostics) {
  Overrides changes(overrides, document, diagnostics);
  auto [whole, texts] = included(file, changes, document, diagnostics);
  const Node& as_written = changes.with_variables_set(*whole, true);
  const Node& changed = changes.with_keys_set(as_written);

  Variables variables(changed, document, diagnostics);
  variables.check_declared();
  const Node& scene = variables.opened(changed);
  const std::vector<WrittenObject> written = written_objects(scene, variables);
  const auto amend = [&](const ListedObject& object) -> const Node& { return changes.amended(object, variables); };
  ResolvedScene resolved{.names = list_objects(written, amend, variables, document, diagnostics)};
  changes.check_all_made(resolved.names.objects());

  std::vector<const Node*> entries = scene.children;
  for (std::size_t entry = 0; entry < scene.entry_count(); ++entry) {
    const std::string key = lower_case(scene.key(entry).text);
    const Node*& value = entries[2 * entry + 1];
    if (key == "objects" && !written.empty()) {
      value = &list_of_nodes(resolved.names.objects(), value->place, document);
    } else if (key != "vars") {
      value = &variables.substituted(*value, "scene.keys", key);
    }
  }
  resolved.tree = &document.collection(scene.place, Node::Kind::map, std::move(entries));
  if (const Node* duration = as_written.find("duration")) {
    resolved.written_duration = &variables.substituted(*duration, "scene.keys", "duration");
  }

  for (const Node* text : std::span(texts).first(texts.size() - 1))
    resolved.includes.emplace_back(text->place.source->name);
  for (const Node* value : changes.values()) texts.push_back(value);
  // An included file's variables are on offer, and a scene need not use them all.
  if (diagnostics.count() == 0) variables.warn_of_unused(file.find("vars"), texts);
  return resolved;
}

std::vector<std::string> variable_names(const Node& file, const std::vector<Override>& overrides, Document& document,
                                        Diagnostics& diagnostics) {
  Overrides changes(overrides, document, diagnostics);
  const Node* const variables = included(file, changes, document, diagnostics).tree->find("vars");
  std::vector<std::string> names(variables != nullptr ? variables->entry_count() : 0);
  for (std::size_t entry = 0; entry < names.size(); ++entry) names[entry] = variables->key(entry).text;
  return names;
}

}  // namespace wobble

// The changes that the command line makes to a scene.
#pragma once

#include "scene/object_list.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// They are made on the scene as it is written, so that expressions and repeats follow them. What only a copy of an
/// object has, such as its own name or an expression's result, is changed when that copy is made.
class Overrides {
 public:
  Overrides(const std::vector<Override>& given, Document& document, Diagnostics& diagnostics);

  const Node& with_include_set(const Node& file);
  /// One that the scene does not declare is passed over, unless `all` must be.
  const Node& with_variables_set(const Node& scene, bool all);
  const Node& with_keys_set(const Node& scene);

  /// The copy's node with the rest of the changes.
  const Node& amended(const ListedObject& object, Variables& variables);
  /// Reports those that no copy has taken.
  void check_all_made(std::span<const ListedObject> objects);

  /// The values as they are typed.
  std::vector<const Node*> values() const;

 private:
  using Steps = std::vector<std::string>;
  struct Assignment {
    Place place;
    Steps path;
    const Node* value = nullptr;
    /// Of a variable's text, which is never read as YAML.
    const Override* text = nullptr;
    /// It was typed with `objects.` in front.
    bool names_an_object = false;
    bool made = false;
  };

  void parse(const Override& given);
  /// The path from the scene's root, if it leads to a variable.
  std::optional<Steps> path_to_variable(const Assignment& assignment, const Node& scene);
  const Node& text_for(const Assignment& assignment, const Node& declared);
  const Node& with_key_set(const Node& scene, Assignment& assignment);
  /// A copy of `node`, which may be null, with the value at `path` replaced. What it shares with aliases stays as it
  /// is. Null if the path leads into an expression and not `into_expressions`.
  const Node* assigned(const Node* node, std::span<const std::string> path, const Node& value, Place place,
                       Variables& variables, bool into_expressions);

  Document& document_;
  Diagnostics& diagnostics_;
  std::vector<Assignment> assignments_;
  /// Their paths start with an object's name.
  std::vector<Assignment> for_copies_;
};

}  // namespace wobble

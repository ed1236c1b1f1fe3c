// Writes out a scene's repeats and groups as one list of named objects.
#pragma once

#include "base/function_ref.hpp"
#include "schema/object_names.hpp"
#include "schema/variables.hpp"

namespace wobble {

/// Each takes a few kilobytes, however briefly it is written.
inline constexpr std::size_t max_objects = 200'000;

/// An item of `objects`, before any copy is made.
struct WrittenObject {
  /// Opened, but not substituted.
  const Node* node = nullptr;
  /// As written or by default. It is empty if it differs from copy to copy.
  std::string name;
  /// Of a group.
  std::vector<WrittenObject> members;
};

/// None if the scene's `objects` are no list. Throws a Diagnostic if there are too many.
std::vector<WrittenObject> written_objects(const Node& scene, Variables& variables);

/// Is called for each object while the names of its repeats are bound, and gives the node to read it from.
using AmendObject = FunctionRef<const Node&(const ListedObject&)>;

/// Throws a Diagnostic as soon as it is certain that a limit will be passed.
ObjectNames list_objects(std::span<const WrittenObject> written, AmendObject amend, Variables& variables,
                         Document& document, Diagnostics& diagnostics);

}  // namespace wobble

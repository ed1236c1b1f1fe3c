// An object's `repeat`. It is read in two parts: which copies there are, before any is made, and how they are spaced,
// with each of them.
#pragma once

#include <optional>
#include <string>

#include "schema/fields.hpp"

namespace wobble {

struct Copies {
  std::uint32_t count = 0;
  /// A list, or null.
  const Node* each = nullptr;
  /// The names that expressions use, in lower case.
  std::string index = "i";
  std::string item = "item";
};

/// Nothing after a mistake.
std::optional<Copies> read_copies(const Node& key, const Node& repeat, Reader& reader);

/// What is left of a `repeat` for each copy to read.
const Node& without_copies(const Node& repeat, Document& document);

/// The `stagger` of a copy's `repeat`. Its other keys depend on that, so it is read before them.
double read_stagger(const Node& object, Reader& reader);

namespace types {
/// How far its `step` moves the copy that is being read.
Type<Vec3> repeat_offset();
}  // namespace types

}  // namespace wobble

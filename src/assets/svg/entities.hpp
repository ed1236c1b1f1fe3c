#pragma once

#include <string>
#include <string_view>

namespace wobble::svg {

/// `text` with the entities that a DOCTYPE declares written out, which pugixml leaves to its user. Illustrator keeps
/// namespaces and styles in them. Lines keep their numbers. Throws an InputError that starts with `name` for an entity
/// that names another file, and for those that would grow without bounds.
std::string with_entities_expanded(std::string_view text, std::string_view doctype, std::string_view name);

}  // namespace wobble::svg

// The part of Variables that warns of those that nothing mentions.
#include <fmt/core.h>

#include "base/text.hpp"
#include "schema/variables.hpp"

namespace wobble {

void Variables::note_mentions(const Node& node, std::set<std::string>& names) {
  if (!node.has_dollar) return;
  for (const Node* child : node.children) note_mentions(*child, names);
  if (!node.is_scalar()) return;
  for (std::string& name : names_in(node)) names.insert(std::move(name));
  // These have a warning of their own.
  if (whole_name(node)) return;
  for (const std::string& name : interpolation_of(node).bare_names) names.insert(lower_case(name));
}

void Variables::warn_of_unused(const Node* written, std::span<const Node* const> texts) {
  if (written == nullptr) return;
  std::set<std::string> used;
  for (const Node* text : texts) note_mentions(*text, used);
  for (std::size_t entry = 0; entry < written->entry_count(); ++entry) {
    const Node& name = written->key(entry);
    if (used.contains(lower_case(name.text)) || document_.holds_aliased(written->value(entry))) continue;
    diagnostics_.warn(name.place, fmt::format("the variable {} is never used; remove it, or write {} as a whole value",
                                              quote(name.text), quote("$" + name.text)));
  }
}

}  // namespace wobble

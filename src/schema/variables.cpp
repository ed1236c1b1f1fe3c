#include "schema/variables.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace wobble {

Variables::Variables(const Node* declared, Document& document, Diagnostics& diagnostics)
    : document_(document), diagnostics_(diagnostics) {
  for (std::size_t entry = 0; declared != nullptr && entry < declared->entry_count(); ++entry) {
    values_.emplace(lower_case(declared->key(entry).text), &declared->value(entry));
  }
}

const Node& Variables::substituted(const Node& node) {
  if (node.is_scalar()) return substituted_scalar(node);
  if (const auto known = done_.find(&node); known != done_.end()) return *known->second;

  std::vector<const Node*> children = node.children;
  const std::size_t stride = node.is_map() ? 2 : 1;  // keys stay as they are
  for (std::size_t i = stride - 1; i < children.size(); i += stride) children[i] = &substituted(*children[i]);
  const Node& result = children == node.children ? node : document_.collection(node.place, node.kind, children);
  // Only what is large can make a pyramid of aliases slow.
  if (node.values > 16 || &result != &node) done_.emplace(&node, &result);
  return result;
}

void Variables::warn_of_unused(const Node* written) const {
  for (std::size_t entry = 0; written != nullptr && entry < written->entry_count(); ++entry) {
    const Node& name = written->key(entry);
    if (used_.contains(lower_case(name.text)) || document_.holds_aliased(written->value(entry))) continue;
    diagnostics_.warn(name.place, fmt::format("the variable {} is never used; remove it, or write {} as a whole value",
                                              quote(name.text), quote("$" + name.text)));
  }
}

const Node& Variables::substituted_scalar(const Node& node) {
  if (!node.text.starts_with('$') || node.text.starts_with("$$") || node.text.size() == 1) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live as long as their document
    if (node.text.find("$$") == std::string::npos) return node;
    std::string text;
    for (std::size_t at = 0; at < node.text.size(); at += node.text.compare(at, 2, "$$") == 0 ? 2 : 1) {
      text += node.text[at];
    }
    return document_.scalar(node.place, text);
  }

  const std::string_view name = std::string_view(node.text).substr(1);
  const auto variable = values_.find(lower_case(name));
  if (variable == values_.end()) {
    std::vector<std::string_view> names;
    names.reserve(values_.size());
    for (const auto& [known, value] : values_) names.emplace_back(known);
    const auto near = nearest_word(name, names);
    diagnostics_.add(node.place, fmt::format("{} is not declared in 'vars'; {}", quote(node.text),
                                             near ? fmt::format("did you mean '${}'?", *near)
                                                  : "a variable stands for a whole value, and $$ is a dollar"));
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live as long as their document
    return node;
  }
  used_.insert(variable->first);
  if (!under_way_.insert(variable->second).second) {
    throw Diagnostic(node.place, fmt::format("the variable {} is defined by itself", quote(node.text)));
  }
  check_depth(under_way_.size(), node.place);
  const Node& result = substituted(*variable->second);
  under_way_.erase(variable->second);
  return result;
}

}  // namespace wobble

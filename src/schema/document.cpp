#include "schema/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace wobble {

std::size_t Node::entry_of(std::string_view wanted) const {
  std::size_t entry = 0;
  while (entry < entry_count() && !equal_ignoring_case(key(entry).text, wanted)) ++entry;
  return entry;
}

void Node::add_to(Hash& hash) const {
  hash.add(kind, static_cast<std::uint32_t>(children.size()));
  if (is_scalar()) hash.add_text(text);
  for (const Node* child : children) child->add_to(hash);
}

const Node* Node::find(std::string_view wanted) const {
  const std::size_t entry = entry_of(wanted);
  return entry < entry_count() ? &value(entry) : nullptr;
}

const Node& Document::nothing(Place place, std::string comment) {
  return nodes_.emplace_back(Node{.place = place, .text = std::move(comment)});
}

const Node& Document::scalar(Place place, std::string text, Node::Style style) {
  const Node& node = literal(place, std::move(text), style);
  nodes_.back().has_dollar = node.text.find('$') != std::string::npos;
  return node;
}

const Node& Document::literal(Place place, std::string text, Node::Style style) {
  // A long text counts as several values, or its aliases could stand for terabytes.
  const auto values = static_cast<std::uint32_t>(1 + text.size() / 64);
  return nodes_.emplace_back(
      Node{.place = place, .text = std::move(text), .values = values, .kind = Node::Kind::scalar, .style = style});
}

const Node& Document::live(Place place, std::string text, std::vector<const Node*> variables) {
  collection(place, Node::Kind::scalar, std::move(variables));
  Node& node = nodes_.back();
  node.values += text.size() / 64;
  node.text = std::move(text);
  node.style = Node::Style::live;
  return node;
}

const Node& Document::with_entry(const Node& map, const Node& key, const Node& value) {
  std::vector<const Node*> children = map.children;
  const std::size_t entry = map.entry_of(key.text);
  if (entry == map.entry_count()) children.insert(children.end(), {&key, nullptr});
  children[2 * entry + 1] = &value;
  return collection(map.place, Node::Kind::map, std::move(children));
}

const Node& Document::collection(Place place, Node::Kind kind, std::vector<const Node*> children) {
  Node node{.place = place, .children = std::move(children), .depth = 1, .kind = kind};
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const Node* const child = node.children[i];
    node.has_dollar = node.has_dollar || (child->has_dollar && (node.is_list() || i % 2 == 1));
    node.depth = std::max<std::uint8_t>(node.depth, child->depth + 1);
    node.values += child->values;
    check_values(node.values, place);
  }
  check_depth(node.depth, place);
  return nodes_.emplace_back(std::move(node));
}

bool Document::holds_aliased(const Node& node) const {
  return aliased_.contains(&node) ||
         std::ranges::any_of(node.children, [&](const Node* child) { return holds_aliased(*child); });
}

void check_values(std::size_t values, Place place) {
  if (values <= Node::max_values) return;
  throw Diagnostic(place, fmt::format("with its aliases, variables and repeats written out, this holds more than {} "
                                      "million values; use fewer, or `count` for many of a kind",
                                      Node::max_values / 1'000'000));
}

void check_depth(std::size_t depth, Place place) {
  if (depth > Node::max_depth) {
    throw Diagnostic(place, fmt::format("this nests more than {} deep; is a bracket left open?", Node::max_depth));
  }
}

}  // namespace wobble

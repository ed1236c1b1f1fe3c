// YAML as a tree of our own. Nodes never change, so an alias or a variable shares its value instead of copying it.
#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "schema/diagnostics.hpp"

namespace wobble {

struct Node {
  enum class Kind : std::uint8_t { nothing, scalar, list, map };
  /// What is known of a scalar besides its letters. A `plain` one is unquoted, and a number if it looks like one.
  /// Expressions make the others, of which `joined` is a text with values printed in it. A `live` one still holds the
  /// expressions that can only be worked out while the scene runs, and its children are their variables' names and
  /// values in turn.
  enum class Style : std::uint8_t { plain, text, joined, number, truth, live };

  static constexpr int max_depth = 64;
  static constexpr std::uint32_t max_values = 5'000'000;

  Place place;
  /// A scalar's text. For `nothing`, the comment that stands in the value's place, if there is one.
  std::string text;
  /// A list's items, or a map's keys and values in turn.
  std::vector<const Node*> children;
  /// Itself and everything below, with aliases written out.
  std::uint32_t values = 1;
  std::uint8_t depth = 0;
  Kind kind = Kind::nothing;
  Style style = Style::plain;
  /// A variable, an expression or a `$$` in it or below it may be waiting to be substituted.
  bool has_dollar = false;

  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }

  std::size_t entry_count() const { return is_map() ? children.size() / 2 : 0; }
  const Node& key(std::size_t entry) const { return *children[2 * entry]; }
  const Node& value(std::size_t entry) const { return *children[2 * entry + 1]; }

  /// The entry with this key in any letter case, or `entry_count()`.
  std::size_t entry_of(std::string_view wanted) const;
  /// Its value, or null.
  const Node* find(std::string_view wanted) const;

  /// With all below it. Stored frames hold such hashes, so this must not change.
  void add_to(Hash& hash) const;
};

/// Owns nodes and the texts that they point into.
class Document {
 public:
  Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Source& add(Source source) { return sources_.emplace_back(std::move(source)); }

  const Node& nothing(Place place, std::string comment = {});
  /// As it is written.
  const Node& scalar(Place place, std::string text, Node::Style style = Node::Style::plain);
  /// A scalar that is final: its dollars are only characters.
  const Node& literal(Place place, std::string text, Node::Style style = Node::Style::text);
  const Node& live(Place place, std::string text, std::vector<const Node*> variables);
  /// The map with this value for the key of `key`, which is added if the map lacks it.
  const Node& with_entry(const Node& map, const Node& key, const Node& value);
  /// A list or a map. Throws a Diagnostic if it nests too deep or holds too much.
  const Node& collection(Place place, Node::Kind kind, std::vector<const Node*> children);

  void note_alias_of(const Node& node) { aliased_.insert(&node); }
  /// Whether an alias stands for this node, or for one below it.
  bool holds_aliased(const Node& node) const;

 private:
  std::set<const Node*> aliased_;
  std::deque<Source> sources_;
  std::deque<Node> nodes_;
};

/// These throw a Diagnostic if the number is past its limit.
void check_values(std::size_t values, Place place);
void check_depth(std::size_t depth, Place place);

}  // namespace wobble

// What an expression computes with.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "schema/document.hpp"

namespace wobble {

/// A number, a truth, a text, a list or a map. What comes from the scene stays its node, and so keeps its place.
///
/// Taking a value for what it is not throws an InputError that says what it is.
class Value {
 public:
  Value() = default;
  /// Throws InputError unless it is finite.
  explicit Value(double number);
  explicit Value(bool truth) : held_(truth) {}
  explicit Value(std::string text) : held_(std::move(text)) {}
  explicit Value(std::vector<Value> items) : held_(std::make_shared<const std::vector<Value>>(std::move(items))) {}
  /// Nothing in the node may be left to substitute.
  explicit Value(const Node& node) : held_(&node) {}

  /// True counts as 1, and a text as the number that it spells.
  std::optional<double> if_number() const;
  double number() const;
  /// A number counts as true unless it is 0.
  bool truth() const;
  /// Quoted digits are text, and keep their leading zeros.
  bool is_text() const;
  /// As it is printed inside a text.
  std::string printed() const;

  bool is_list() const;
  /// Of a list.
  std::size_t size() const;
  Value item(std::size_t index) const;
  /// Null unless it is one.
  const Node* map() const;

  /// Null if it has been computed.
  const Node* node() const;

  /// For messages: "the text 'red'" or "a list of 2 items".
  std::string description() const;
  /// What has been computed stands at `place`.
  const Node& to_node(Place place, Document& document) const;

 private:
  using Items = std::shared_ptr<const std::vector<Value>>;

  /// Null unless it is a text or a scalar of the scene.
  const std::string* spelling() const;

  std::variant<double, bool, std::string, Items, const Node*> held_;
};

/// A whole number has no decimals, and any other at most 15 digits, so that 0.1 + 0.2 is 0.3.
std::string printed_number(double number);

/// The whole number that a computed one is, but for rounding errors.
std::optional<double> nearly_whole(double number);

}  // namespace wobble

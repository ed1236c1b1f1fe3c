#include "schema/expression/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace wobble {
namespace {

/// Such as a seed or an account's number, which a double would round.
bool has_too_many_digits(std::string_view spelling) {
  return spelling.size() > 15 && spelling.find_first_not_of("-0123456789") == std::string_view::npos;
}

}  // namespace

std::string printed_number(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e21;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.15g}", number);
}

std::optional<double> nearly_whole(double number) {
  const double whole = std::round(number);
  return std::abs(number - whole) <= 1e-9 ? std::optional(whole + 0.0) : std::nullopt;
}

// Adding 0 turns -0 into 0.
Value::Value(double number) : held_(number + 0.0) {
  if (!std::isfinite(number)) throw InputError("the result is too large to be a number");
}

const Node* Value::node() const {
  const auto* held = std::get_if<const Node*>(&held_);
  return held != nullptr ? *held : nullptr;
}

const std::string* Value::spelling() const {
  if (node() != nullptr && node()->style == Node::Style::live) {
    throw InputError(fmt::format("{} changes while the scene runs, and cannot stand here", quote(node()->text)));
  }
  return node() != nullptr && node()->is_scalar() ? &node()->text : std::get_if<std::string>(&held_);
}

std::optional<double> Value::if_number() const {
  if (const auto* number = std::get_if<double>(&held_)) return *number;
  if (const auto* truth = std::get_if<bool>(&held_)) return *truth ? 1 : 0;
  if (spelling() == nullptr) return std::nullopt;
  if (const auto number = parse_number(*spelling())) return number;
  if (equal_ignoring_case(*spelling(), "true")) return 1;
  if (equal_ignoring_case(*spelling(), "false")) return 0;
  return std::nullopt;
}

double Value::number() const {
  if (const auto number = if_number()) return *number;
  throw InputError(fmt::format("{} is not a number", description()));
}

bool Value::truth() const {
  if (const auto number = if_number()) return *number != 0;
  const std::string word = spelling() != nullptr ? lower_case(*spelling()) : "";
  if (word == "yes" || word == "on") return true;
  if (word == "no" || word == "off") return false;
  throw InputError(fmt::format("{} is neither true nor false; compare it with == or !=", description()));
}

bool Value::is_text() const {
  if (spelling() == nullptr) return false;
  const Node::Style style = node() != nullptr ? node()->style : Node::Style::text;
  if (style == Node::Style::plain) return has_too_many_digits(*spelling()) || !parse_number(*spelling());
  return style == Node::Style::text || style == Node::Style::joined;
}

std::string Value::printed() const {
  if (is_text() || (node() != nullptr && node()->style == Node::Style::truth)) return *spelling();
  if (const auto* truth = std::get_if<bool>(&held_)) return *truth ? "true" : "false";
  if (const auto number = if_number()) return printed_number(*number);
  throw InputError(fmt::format("{} cannot stand inside a text; {}", description(),
                               is_list()          ? "pick an item, as in list[0]"
                               : map() != nullptr ? "pick a value, as in map.key"
                                                  : "write \"\" for an empty text, and put null or ~ in quotes"));
}

bool Value::is_list() const { return std::holds_alternative<Items>(held_) || (node() != nullptr && node()->is_list()); }

std::size_t Value::size() const { return node() != nullptr ? node()->children.size() : std::get<Items>(held_)->size(); }

Value Value::item(std::size_t index) const {
  return node() != nullptr ? Value(*node()->children[index]) : (*std::get<Items>(held_))[index];
}

const Node* Value::map() const { return node() != nullptr && node()->is_map() ? node() : nullptr; }

std::string Value::description() const {
  if (is_list()) return "a list of " + counted(static_cast<std::int64_t>(size()), "item");
  if (map() != nullptr) return "a map";
  if (is_text()) return "the text " + quote(*spelling());
  return if_number() ? printed() : "an empty value";
}

const Node& Value::to_node(Place place, Document& document) const {
  if (const auto* text = std::get_if<std::string>(&held_)) return document.literal(place, *text);
  if (const auto* truth = std::get_if<bool>(&held_)) {
    return document.literal(place, *truth ? "true" : "false", Node::Style::truth);
  }
  if (const auto* items = std::get_if<Items>(&held_)) {
    std::vector<const Node*> children;
    children.reserve(size());
    for (const Value& item : **items) children.push_back(&item.to_node(place, document));
    return document.collection(place, Node::Kind::list, std::move(children));
  }
  if (node() != nullptr && (!node()->is_scalar() || node()->style != Node::Style::plain || is_text())) return *node();
  return document.literal(place, fmt::format("{}", number()), Node::Style::number);
}

}  // namespace wobble

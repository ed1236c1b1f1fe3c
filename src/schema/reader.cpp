#include "schema/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "schema/syntax_help.hpp"

namespace wobble {
namespace {

std::string what_was_written(const Node& node) {
  switch (node.kind) {
    case Node::Kind::scalar:
      return quote(node.text);
    case Node::Kind::list:
      return "a list of " + counted(std::ssize(node.children), "item");
    case Node::Kind::map:
      return node.entry_count() == 0 ? "an empty map" : "a map with the key " + quote(node.key(0).text);
    case Node::Kind::nothing:
      break;
  }
  return "empty";
}

std::string unknown_key(const Node& key, const Form& record) {
  const std::string problem =
      fmt::format("unknown key {}{}", quote(key.text), record.name.empty() ? "" : " in " + record.name);
  if (key.text.find_first_of(":=") != std::string::npos)
    return problem + "; write key: value, with a space after the colon";
  if (parse_number(key.text)) return problem + "; a comma ends a value here, so write decimals with a point";
  std::vector<std::string_view> known;
  known.reserve(record.fields.size());
  for (const Form::Field& field : record.fields) known.emplace_back(field.key);
  return problem + "; " + suggestion(key.text, known);
}

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  if (const auto near = nearest_word(typed, known)) return fmt::format("did you mean {}?", quote(*near));
  constexpr std::size_t most_listed = 40;
  if (known.empty()) return "there are none";
  return "choose from " + one_of(std::span(known).first(std::min(known.size(), most_listed)));
}

std::string Reader::subject() const { return key_.empty() ? "the scene" : quote(key_); }

void Reader::refuse(const Node& node, std::string_view expected) const {
  if (node.kind == Node::Kind::nothing && !node.text.empty()) throw Mistake(node.place, quote_the_colour(node.text));
  throw Mistake(node.place, fmt::format("{} must be {}, not {}", subject(), expected, what_was_written(node)));
}

bool Reader::read_fields(const Node& node, const Form& record, FunctionRef<void(std::size_t, const Node&)> read_field) {
  const auto& fields = record.fields;
  // A key with nothing under it is a map whose entries have all been commented out.
  if (!node.is_map() && (node.kind != Node::Kind::nothing || !node.text.empty())) {
    refuse(node, fmt::format("a map of keys such as '{}'", fields.front().key));
  }

  const std::size_t mistakes_before = mistakes.count();
  const std::string_view outer_key = key_;
  bool misspelt = false;
  for (std::size_t entry = 0; entry < node.entry_count(); ++entry) {
    const Node& key = node.key(entry);
    const auto field =
        std::ranges::find_if(fields, [&](const auto& f) { return equal_ignoring_case(f.key, key.text); });
    if (field == fields.end()) {
      mistakes.add(key.place, unknown_key(key, record));
      misspelt = true;
      continue;
    }
    key_ = field->key;
    mistakes.attempt(node.value(entry).place, [&] { read_field(field - fields.begin(), node.value(entry)); });
  }
  key_ = outer_key;

  for (const Form::Field& field : fields) {
    if (!field.required || misspelt || node.find(field.key) != nullptr) continue;
    mistakes.add(node.place, fmt::format("{} needs the key '{}'",
                                         record.name.empty() ? subject() : "this " + record.name, field.key));
  }
  return mistakes.count() == mistakes_before;
}

void Reader::claim_parts(double count, Place place) {
  if (parts_ + count > max_parts) {
    throw Mistake(place,
                  fmt::format("this makes {:.0f} balls, joints, tiles and gel points in the scene, and the limit "
                              "is {}; use fewer",
                              parts_ + count, max_parts));
  }
  parts_ += count;
}

}  // namespace wobble

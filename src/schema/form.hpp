#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace wobble {

/// The numbers that a field accepts. Unless it says otherwise they are within a billion either way, which keeps every
/// product of a few of them far from overflow.
struct Range {
  static constexpr double largest = 1e9;

  double min = -largest;
  double max = largest;
  bool min_excluded = false;

  static constexpr Range at_least(double least) { return {least}; }
  static constexpr Range above(double least) { return {least, largest, true}; }
  static constexpr Range share() { return {0, 1}; }

  constexpr bool contains(double x) const { return (min_excluded ? x > min : x >= min) && x <= max; }
  /// Such as "from 0 to 1" or "above 0"; empty for the default range.
  std::string to_string() const;
};

struct Form;
using FormPtr = std::shared_ptr<const Form>;

/// Describes what may be written for a value. The JSON Schema and the reference page are made from these.
struct Form {
  /// `same_as` stands for the form that its `summary` names, which so may hold itself.
  enum class Kind { number, integer, boolean, text, choice, list, record, any_of, same_as, anything };

  struct Field {
    std::string key;
    FormPtr form;
    std::string description;
    /// As it would be written in a scene; empty if there is none to show.
    std::string default_text;
    bool required = false;
    /// It changes only what is drawn or heard, unless a rule reads it.
    bool is_cosmetic = false;
  };

  Kind kind = Kind::anything;
  /// If it has one, the form is described once under this name and referred to elsewhere.
  std::string name;
  /// What it is, for a named form; or how the reference calls it where that is shorter than its parts.
  std::string summary;

  Range range;
  std::string unit;
  /// For text: a regular expression that it matches.
  std::string pattern;
  std::vector<std::string> choices;
  /// A list's item, or the alternatives.
  std::vector<FormPtr> parts;
  std::size_t min_items = 0;
  std::size_t max_items = std::numeric_limits<std::size_t>::max();
  std::vector<Field> fields;

  /// Of the field with this key in any letter case, or the number of fields.
  std::size_t index_of(std::string_view key) const;
};

inline FormPtr make_form(Form form) { return std::make_shared<const Form>(std::move(form)); }
inline FormPtr any_of(std::vector<FormPtr> alternatives) {
  return make_form({.kind = Form::Kind::any_of, .parts = std::move(alternatives)});
}
/// A copy of `form` with a section of its own in the reference.
FormPtr named(const FormPtr& form, std::string name, std::string summary);

/// A JSON Schema (draft 7) for documents of the form `root`.
std::string json_schema(const Form& root);
/// A Markdown page with a table for `root` and for each named form in it.
std::string reference_page(const Form& root);

}  // namespace wobble

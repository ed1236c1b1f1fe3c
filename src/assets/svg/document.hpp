// An SVG file as a tree of elements, with its entities expanded and its style sheets applied.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace wobble::svg {

struct Element {
  using Values = std::map<std::string, std::string, std::less<>>;
  /// For each property, the values that are given for it, from the weakest to the strongest.
  using Cascade = std::map<std::string, std::vector<std::string>, std::less<>>;

  /// Without the prefix of SVG's namespace.
  std::string name;
  std::size_t line = 0;
  Values attributes;
  /// From the style sheets and its `style`.
  Cascade declarations;
  std::string text;
  const Element* parent = nullptr;
  std::vector<const Element*> children;

  /// Empty if it has none.
  std::string_view attribute(std::string_view key) const;
  /// What is declared for it, or else the attribute. Nothing is inherited.
  std::string_view property(std::string_view key) const;
  /// All that is given for it, with the strongest first.
  std::vector<std::string_view> candidates(std::string_view key) const;
};

class Document {
 public:
  /// These count each copy that a `<use>` makes.
  static constexpr std::size_t max_elements = 100'000;
  static constexpr std::size_t max_bytes = 64 << 20;
  static constexpr std::size_t max_depth = 100;

  /// Throws an InputError that starts with `name`.
  Document(std::string_view bytes, std::string_view name);

  const Element& root() const { return elements_.front(); }
  /// What an address such as `#id` names, or else null, with a warning about `user`.
  const Element* find(std::string_view address, const Element& user);

  /// What `parse` makes of a property, which is an optional. As in CSS, a value that it cannot read gives way to the
  /// next: Figma writes a colour for wide gamuts after its sRGB one. The result is empty if the property is absent or
  /// `inherit`, and with a warning if no value is valid.
  template <class Parse>
  auto read(const Element& element, std::string_view key, const Parse& parse) {
    using Result = decltype(parse(key));
    const std::vector<std::string_view> texts = element.candidates(key);
    for (const std::string_view text : texts) {
      if (text == "inherit") return Result();
      spend(element, text.size());
      if (Result value = parse(text)) return value;
      spend(element, cost_of_mistake);
    }
    if (!texts.empty()) warn_of_value(element, key, texts.front());
    return Result();
  }

  /// `problem` continues a sentence that starts with the element. Only the first element that has it is named.
  void warn(const Element& element, std::string_view problem);
  void warn_of_value(const Element& element, std::string_view key, std::string_view text);
  [[noreturn]] void refuse(const Element& element, std::string_view problem) const;
  /// Counts work, as so many bytes of the file, towards `max_bytes`.
  void spend(const Element& element, std::size_t bytes);

  std::vector<std::string> warnings() const;

 private:
  class Builder;

  /// Each takes a while to find and to word.
  static constexpr std::size_t cost_of_mistake = 1000;

  struct Warning {
    std::string problem;
    const Element* first;
    std::set<const Element*> all;
  };

  std::string described(const Element& element) const;

  std::string name_;
  std::deque<Element> elements_;
  std::map<std::string_view, const Element*> by_id_;
  std::vector<Warning> warnings_;
  std::size_t spent_ = 0;
};

}  // namespace wobble::svg

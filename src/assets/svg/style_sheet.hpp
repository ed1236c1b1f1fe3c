// As much of CSS as drawing programs write: selectors of type, class and id, with descendants and children.
#pragma once

#include <array>

#include "assets/svg/document.hpp"

namespace wobble::svg {

class StyleSheet {
 public:
  /// Adds the rules of a `<style>`, and warns of those that it cannot follow.
  void add(const Element& style, Document& document);
  /// The values of the rules that match and of the element's own `style`.
  Element::Cascade declarations_for(const Element& element, Document& document) const;

  struct Declaration {
    std::string key;
    std::string value;
    bool is_important = false;
  };

  /// A compound selector, such as `rect.a#b`.
  struct Step {
    /// Each is a type, or starts with a dot or a hash.
    std::vector<std::string> tests;
    /// The step before it must match its parent, and not just any ancestor.
    bool is_child = false;
  };

 private:
  struct Rule {
    std::vector<Step> steps;
    /// How many ids, classes and types it names.
    std::array<int, 3> specificity{};
    std::size_t block = 0;
  };

  void add_rule(std::vector<Step> steps);

  std::vector<std::vector<Declaration>> blocks_;
  /// By the last test of their last step, or by `*`.
  std::multimap<std::string, Rule, std::less<>> rules_;
};

}  // namespace wobble::svg

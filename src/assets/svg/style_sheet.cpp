#include "assets/svg/style_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"

namespace wobble::svg {
namespace {

using Declaration = StyleSheet::Declaration;
using Step = StyleSheet::Step;

std::string without_comments(std::string_view text) {
  std::string kept;
  for (std::size_t start = 0; (start = text.find("/*")) != std::string_view::npos;) {
    kept += text.substr(0, start);
    text.remove_prefix(std::min(text.find("*/", start + 2), text.size() - 2) + 2);
  }
  return kept += text;
}

/// Takes the text up to the first of `ends` that is outside brackets, and drops that character.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  std::size_t at = 0;
  for (int depth = 0; at < text.size() && (depth > 0 || ends.find(text[at]) == std::string_view::npos); ++at) {
    if (text[at] == '(' || text[at] == '{') ++depth;
    if (text[at] == ')' || text[at] == '}') depth = std::max(depth - 1, 0);
  }
  const std::string_view taken = text.substr(0, at);
  text.remove_prefix(std::min(at + 1, text.size()));
  return taken;
}

std::vector<Declaration> parse_declarations(std::string_view text) {
  std::vector<Declaration> declarations;
  while (!text.empty()) {
    std::string_view value = take_until(text, ";");
    const std::string_view key = trim(take_until(value, ":"));
    const std::size_t bang = value.find("!important");
    declarations.push_back({lower_case(key), std::string(trim(value.substr(0, bang))), bang != std::string_view::npos});
  }
  return declarations;
}

/// Empty if it has attributes, pseudo-classes or siblings.
std::vector<Step> parse_selector(std::string_view text) {
  if (text.find_first_of("[:+~") != std::string_view::npos) return {};
  std::vector<Step> steps;
  bool is_child = false;
  const std::string spaced = replaced(std::string(text), ">", " > ");
  for (std::string_view word : split(spaced, " \t\n")) {
    is_child = is_child || word == ">";
    if (word.empty() || word == ">") continue;
    Step& step = steps.emplace_back(Step{.is_child = std::exchange(is_child, false)});
    while (!word.empty()) {
      const std::string_view test = word.substr(0, word.find_first_of(".#", 1));
      if (test != "*") step.tests.emplace_back(test);
      word.remove_prefix(test.size());
    }
  }
  return steps;
}

/// The tests that an element passes.
std::vector<std::string> marks_of(const Element& element) {
  std::vector<std::string> marks{"*", element.name, fmt::format("#{}", element.attribute("id"))};
  for (const std::string_view name : split(element.attribute("class"), " \t\n"))
    marks.push_back(fmt::format(".{}", name));
  return marks;
}

bool matches(std::span<const Step> steps, const Element& element, Document& document) {
  document.spend(element, 30 + element.attribute("class").size() * (1 + steps.back().tests.size()));
  const std::vector<std::string> marks = marks_of(element);
  const auto passes = [&](const std::string& test) { return std::ranges::find(marks, test) != marks.end(); };
  if (!std::ranges::all_of(steps.back().tests, passes)) return false;
  if (steps.size() == 1) return true;
  for (const Element* outer = element.parent; outer != nullptr;
       outer = steps.back().is_child ? nullptr : outer->parent) {
    if (matches(steps.first(steps.size() - 1), *outer, document)) return true;
  }
  return false;
}

}  // namespace

void StyleSheet::add(const Element& style, Document& document) {
  const std::string whole = without_comments(style.text);
  for (std::string_view text = trim(whole); !text.empty(); text = trim(text)) {
    const char* const start = text.data();
    const std::string_view heading = take_until(text, "{;");
    const bool has_block = text.data() != start + heading.size() && text.data()[-1] == '{';
    const std::string_view block = has_block ? take_until(text, "}") : "";
    // Fonts are for text, which has a warning of its own.
    if (!has_block && !heading.starts_with('@')) continue;
    if (heading.starts_with("@font-face") || heading.starts_with("@charset")) continue;
    blocks_.push_back(parse_declarations(block));
    for (const std::string_view selector : split(heading, ",")) {
      std::vector<Step> steps = heading.starts_with('@') ? std::vector<Step>() : parse_selector(selector);
      if (!steps.empty()) {
        add_rule(std::move(steps));
        continue;
      }
      document.warn(style, fmt::format("has the rule {}, which is passed over; export with presentation attributes",
                                       quote(trim(heading))));
    }
  }
}

void StyleSheet::add_rule(std::vector<Step> steps) {
  Rule rule{.steps = std::move(steps), .block = blocks_.size() - 1};
  for (const Step& step : rule.steps) {
    for (const std::string& test : step.tests)
      ++rule.specificity[test.front() == '#' ? 0 : test.front() == '.' ? 1 : 2];
  }
  const std::vector<std::string>& last = rule.steps.back().tests;
  std::string key = last.empty() ? "*" : last.back();
  rules_.emplace(std::move(key), std::move(rule));
}

Element::Cascade StyleSheet::declarations_for(const Element& element, Document& document) const {
  std::vector<std::pair<std::array<int, 3>, std::size_t>> matching;
  for (const std::string& mark : rules_.empty() ? std::vector<std::string>() : marks_of(element)) {
    for (auto [rule, end] = rules_.equal_range(mark); rule != end; ++rule) {
      if (matches(rule->second.steps, element, document))
        matching.emplace_back(rule->second.specificity, rule->second.block);
    }
  }
  std::ranges::sort(matching);

  const std::vector<Declaration> own = parse_declarations(without_comments(element.attribute("style")));
  Element::Cascade values;
  for (const bool important : {false, true}) {
    const auto apply = [&](std::span<const Declaration> block) {
      for (const auto& [key, value, is_important] : block) {
        document.spend(element, 8 + (key.size() + value.size()) / 2);
        if (is_important == important && !value.empty()) values[key].push_back(value);
      }
    };
    for (const auto& [specificity, block] : matching) apply(blocks_[block]);
    apply(own);
  }
  return values;
}

}  // namespace wobble::svg

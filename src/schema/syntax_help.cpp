#include "schema/syntax_help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "schema/expression/expression.hpp"

namespace wobble {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// The colour, such as #f80, that `text` starts with after blanks; or nothing.
std::string_view leading_colour(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with('#')) return {};
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n,]}"));
  return word.size() >= 4 && word.find_first_not_of("0123456789abcdefABCDEF", 1) == nowhere ? word : "";
}

std::optional<Diagnostic> find_unquoted_colour(Place from, std::size_t until) {
  const std::string_view text = from.source->text;
  for (std::size_t at = from.offset; at < until && at < text.size(); ++at) {
    if (text[at] != ':' && text[at] != ',' && text[at] != '[') continue;
    const std::string_view colour = leading_colour(text.substr(at + 1));
    if (colour.empty()) continue;
    return Diagnostic({from.source, static_cast<std::size_t>(colour.data() - text.data())}, quote_the_colour(colour));
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_tab_indentation(Place place) {
  const std::string_view line = place.line_text();
  const std::size_t tab = line.find('\t');
  if (tab == nowhere || tab > line.find_first_not_of(" \t-")) return std::nullopt;
  const std::size_t offset = line.data() - place.source->text.data() + tab;
  return Diagnostic({place.source, offset}, "this line is indented with a tab, which YAML forbids; use spaces");
}

/// Where the comment or quoted text that starts at `at` ends, which is `at` if none starts there, and nowhere for a
/// quote that is not closed on its line.
std::size_t end_of_free_text(std::string_view text, std::size_t at) {
  if (text[at] != '"' && text[at] != '\'' && text[at] != '#') return at;
  if (at > 0 && std::string_view(" \t\n[{,").find(text[at - 1]) == nowhere) return at;
  if (text[at] == '#') return std::min(text.find('\n', at), text.size());
  const std::size_t end = text.find_first_of(text[at] == '"' ? "\"\n" : "'\n", at + 1);
  return end != nowhere && text[end] != '\n' ? end : nowhere;
}

/// The unquoted value that `text` starts with, if YAML's brackets would cut one of its expressions short; or nothing.
std::string_view value_with_cut_expression(std::string_view text) {
  constexpr std::string_view cutters = ",[]{}";
  bool is_cut = false;
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\n' && cutters.find(text[at]) == nowhere) {
    std::size_t length = text.substr(at).starts_with("$$") ? 2 : 1;
    if (text.substr(at).starts_with("$(")) {
      try {
        length = parse_expression(text.substr(at)).length;
      } catch (const InputError&) {
        return {};
      }
      is_cut = is_cut || text.substr(at, length).find_first_of(cutters) != nowhere;
    }
    at += length;
  }
  return is_cut ? trim(text.substr(0, at)) : "";
}

std::optional<Diagnostic> find_unquoted_expression(Place bracket, std::size_t until) {
  const std::string_view text = bracket.source->text;
  for (std::size_t at = bracket.offset; at < until && at < text.size(); ++at) {
    if (const std::size_t end = end_of_free_text(text, at); end != nowhere && end != at) {
      at = end;
    } else if (text.substr(at).starts_with("$(")) {
      const std::size_t start = text.find_first_not_of(" \t", text.find_last_of(",:[{\n", at) + 1);
      const std::string_view value = value_with_cut_expression(text.substr(start));
      if (!value.empty()) return Diagnostic({bracket.source, start}, quote_the_expression(value));
      at = std::min(text.find_first_of(",[]{}\n", at), text.size());
    }
  }
  return std::nullopt;
}

/// As in JavaScript, which editors also allow in JSON.
bool starts_foreign_comment(std::string_view text, std::size_t at) {
  const bool after_blank = at == 0 || std::string_view(" \t\n").find(text[at - 1]) != nowhere;
  return after_blank && (text.substr(at).starts_with("//") || text.substr(at).starts_with("/*"));
}

/// A mistake in how the line from `start` begins.
std::optional<Diagnostic> find_bad_opening(Place start) {
  const std::string_view line = start.line_text();
  if (line.starts_with("<<<<<<<"))
    return Diagnostic(start, "this marks a merge conflict; keep one side, without the marks");
  const std::size_t indent = std::min(line.find_first_not_of(" -"), line.size());
  const std::string_view rest = line.substr(indent);
  if (rest.starts_with("\u2013 ") || rest.starts_with("\u2014 ") || rest.starts_with("\u2022 ")) {
    return Diagnostic({start.source, start.offset + indent},
                      "this is a word processor's dash or bullet; type a plain -");
  }
  const std::size_t colon = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (colon > 0 && colon != nowhere && colon + 1 < rest.size() && rest[colon] == ':' && rest[colon + 1] > ' ') {
    return Diagnostic({start.source, start.offset + indent + colon}, "put a space after this colon");
  }
  return std::nullopt;
}

/// The first thing that the parser takes for text, and so stumbles only later.
std::optional<Diagnostic> find_earlier_cause(Place until) {
  const std::string_view text = until.source->text;
  for (std::size_t at = 0; at <= until.offset && at < text.size(); ++at) {
    const Place place{until.source, at};
    if (at == 0 || text[at - 1] == '\n') {
      if (auto opening = find_bad_opening(place)) return opening;
    }
    if (text.substr(at).starts_with("\u00a0")) {
      return Diagnostic(place, "this is a no-break space, as web pages have; type a plain space");
    }
    if (text.substr(at).starts_with("```"))
      return Diagnostic(place, "this is Markdown's fence; remove the lines with ```");
    if (starts_foreign_comment(text, at)) return Diagnostic(place, "YAML has no such comments; start one with #");
    const std::size_t end = end_of_free_text(text, at);
    if (end == nowhere) return Diagnostic(place, fmt::format("this quote is not closed; add a {}", text[at]));
    at = end;
  }
  return std::nullopt;
}

std::string_view cure_for(std::string_view complaint) {
  const auto mentions = [&](std::string_view words) { return complaint.find(words) != nowhere; };
  if (mentions("anchor")) return "an alias such as *base needs an earlier anchor, &base";
  if (mentions("escape") || mentions("hex")) return "inside double quotes \\ starts an escape; use single quotes or /";
  if (mentions("flow")) return "look for a missing comma or a stray bracket";
  return "line this up with the keys beside it, put a space after each colon, and quote text that holds ': '";
}

}  // namespace

void check_is_text(const Source& source) {
  if (source.text.starts_with("{\\rtf"))
    throw Diagnostic({&source, 0}, "this is rich text (RTF); save it as plain text");
  const auto control =
      std::ranges::find_if(source.text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  if (control == source.text.end()) return;
  throw Diagnostic({&source, static_cast<std::size_t>(control - source.text.begin())},
                   fmt::format("{} is not text; a scene is a plain YAML or JSON file", quote({control, control + 1})));
}

void check_brackets(const Source& source) {
  // Far past the limit, because brackets in plain text are counted too. The parser finds the lesser cases.
  constexpr std::size_t hopeless = 10'000;
  const std::string_view text = source.text;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size() && open.size() < hopeless; ++at) {
    if (text[at] == '[' || text[at] == '{') open.push_back(at);
    if ((text[at] == ']' || text[at] == '}') && !open.empty()) open.pop_back();
    if (const std::size_t end = end_of_free_text(text, at); end != nowhere) at = end;
  }
  if (open.size() == hopeless) check_depth(hopeless, {&source, open[Node::max_depth]});
}

Diagnostic explain_syntax_error(Place place, std::string_view complaint, const Place* open_bracket) {
  if (open_bracket == nullptr) {
    if (auto tab = find_tab_indentation(place)) return *tab;
  }
  const std::string_view line = place.line_text();
  const std::size_t line_start = line.data() - place.source->text.data();
  const Place suspect = open_bracket != nullptr ? *open_bracket : Place{place.source, line_start};
  if (auto colour = find_unquoted_colour(suspect, line_start + line.size())) return *colour;
  if (open_bracket != nullptr) {
    if (auto expression = find_unquoted_expression(suspect, line_start + line.size())) return *expression;
  }
  if (auto cause = find_earlier_cause(place)) return *cause;
  if (open_bracket != nullptr && complaint.find("flow") != nowhere) {
    return {*open_bracket,
            fmt::format("this bracket is not closed, or a comma is missing inside it{}",
                        place.line() > open_bracket->line() ? fmt::format(", by line {}", place.line()) : "")};
  }
  return {place, fmt::format("this is not valid YAML ({}); {}", complaint, cure_for(complaint))};
}

std::string comment_after_key(const Node& key) {
  const std::string_view rest = std::string_view(key.place.source->text).substr(key.place.offset);
  const std::size_t colon = rest.find_first_of(":\n");
  return colon == nowhere || rest[colon] != ':' ? "" : std::string(leading_colour(rest.substr(colon + 1)));
}

std::string comment_in_empty_item(Place next) {
  const std::string_view before = trim(std::string_view(next.source->text).substr(0, next.offset));
  const std::string_view recent = before.substr(before.size() - std::min<std::size_t>(before.size(), 200));
  const std::string_view line = trim(recent.substr(recent.rfind('\n') + 1));
  return line.starts_with('-') ? std::string(leading_colour(line.substr(1))) : "";
}

std::string_view colour_with_commas(const Node& scalar) {
  if (!scalar.text.starts_with("rgb") && !scalar.text.starts_with("hsl")) return {};
  if (scalar.text.find('(') == nowhere || scalar.text.ends_with(')')) return {};
  const std::string_view rest = std::string_view(scalar.place.source->text).substr(scalar.place.offset);
  const std::size_t end = rest.find_first_of(")]}:\"'\n");
  return end != nowhere && rest[end] == ')' ? rest.substr(0, end + 1) : "";
}

std::string_view expression_with_commas(const Node& scalar) {
  const bool is_open = std::ranges::count(scalar.text, '(') > std::ranges::count(scalar.text, ')');
  if (!scalar.is_scalar() || !scalar.has_dollar || scalar.style != Node::Style::plain || !is_open) return {};
  return value_with_cut_expression(std::string_view(scalar.place.source->text).substr(scalar.place.offset));
}

std::string quote_the_expression(std::string_view value) {
  return fmt::format(
      "inside brackets, a comma or another bracket ends a value; put the expression in quotes: {0}{1}{0}",
      value.find('"') == nowhere ? '"' : '\'', value);
}

std::string quote_the_colour(std::string_view comment) {
  return fmt::format("YAML takes {0} for a comment; put the colour in quotes: \"{0}\"", comment);
}

}  // namespace wobble

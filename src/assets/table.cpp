#include "assets/table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace wobble {
namespace {

/// With the typographic spaces, apostrophe and minus sign in their ASCII forms.
std::string plain(std::string cell) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> forms{
      {{"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2019", "'"}, {"\u2212", "-"}}};
  for (const auto& [fancy, ascii] : forms) cell = replaced(std::move(cell), fancy, ascii);
  return std::string(trim(cell));
}

/// Takes the quoted text from the front of `text`, if there is one and it is closed.
std::string take_quoted(std::string_view& text) {
  if (!text.starts_with('"')) return {};
  std::string inside;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\"\"")) {
      ++i;
    } else if (text[i] == '"') {
      text.remove_prefix(i + 1);
      return inside;
    }
    inside += text[i];
  }
  return {};
}

/// Takes a row and its line end from the front of `text`.
std::vector<std::string> take_row(std::string_view& text, char separator) {
  const std::string ends{separator, '\n', separator == ' ' ? '\t' : separator};
  std::vector<std::string> cells;
  for (bool more = true; more;) {
    text.remove_prefix(std::min(text.find_first_not_of(separator == ' ' ? " \t" : " "), text.size()));
    std::string cell = take_quoted(text);
    const std::size_t end = std::min(text.find_first_of(ends), text.size());
    cell += text.substr(0, end);
    cells.push_back(plain(std::move(cell)));
    more = end < text.size() && text[end] != '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace

std::vector<TableRow> split_table(std::string_view text, char separator, std::size_t most_rows) {
  std::vector<TableRow> rows;
  for (std::size_t line = 1; !text.empty() && rows.size() < most_rows;) {
    const std::string_view before = text;
    if (auto cells = take_row(text, separator); !cells.empty()) rows.push_back({line, std::move(cells)});
    line += std::ranges::count(before.substr(0, before.size() - text.size()), '\n');
  }
  return rows;
}

std::optional<double> parse_table_number(std::string_view cell, char decimal_mark) {
  const std::size_t mark = std::min(cell.find(decimal_mark), cell.size());
  const auto groups = split(cell.substr(0, mark), decimal_mark == '.' ? ", '" : ". '");
  std::string digits(groups.front());
  if (groups.size() > 1) {
    const auto leading = parse_integer(digits);
    if (!leading || *leading == 0 || *leading <= -1000 || *leading >= 1000) return std::nullopt;
  }
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 3 || groups[i].find_first_not_of("0123456789") != std::string_view::npos) return {};
    digits += groups[i];
  }
  if (mark < cell.size()) digits.append(".").append(cell.substr(mark + 1));
  return parse_number(digits);
}

}  // namespace wobble

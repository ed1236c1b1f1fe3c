#include "assets/data_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

/// No text holds it, so that a table of one column keeps its commas.
constexpr char no_separator = '\x1f';

struct Heading {
  char separator = ',';
  std::size_t row = 0;
  std::ptrdiff_t known = 0;
  std::size_t columns = 0;
};

bool is_known_heading(std::string_view heading, std::span<const std::string> known) {
  return std::ranges::any_of(known, [&](const std::string& name) { return heading_matches(heading, name); });
}

Heading find_heading(std::string_view text, std::span<const std::string> known) {
  constexpr std::size_t rows_looked_at = 30;
  Heading best;
  for (const char separator : {no_separator, ',', ';', '\t', '|'}) {
    const std::vector<TableRow> rows = split_table(text, separator, rows_looked_at, Typography::kept);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::vector<std::string>& cells = rows[row].cells;
      const auto count = std::ranges::count_if(cells, [&](const auto& cell) { return is_known_heading(cell, known); });
      // Without a known heading, it is the first row, cut in the way that gives the most columns.
      const bool is_wider = count == best.known && row == best.row && cells.size() > best.columns;
      if (count > best.known || is_wider) best = {separator, row, count, cells.size()};
    }
  }
  return best;
}

/// The first number that can be read in only one way settles it.
std::optional<char> decimal_mark_of(const DataTable& table, std::span<const std::string> known) {
  for (std::size_t column = 0; column < table.headings.cells.size(); ++column) {
    if (!is_known_heading(table.headings.cells[column], known)) continue;
    for (const TableRow& row : table.rows) {
      const std::string cell = column < row.cells.size() ? in_ascii_forms(row.cells[column]) : "";
      const bool by_point = parse_table_number(cell, '.').has_value();
      if (by_point != parse_table_number(cell, ',').has_value()) return by_point ? '.' : ',';
    }
  }
  return std::nullopt;
}

}  // namespace

bool heading_matches(std::string_view heading, std::string_view name) {
  const auto spelling = [](std::string_view words) {
    return replaced(replaced(lower_case(in_ascii_forms(std::string(words))), " ", "_"), "-", "_");
  };
  return spelling(heading) == spelling(name);
}

std::optional<std::string> DataTable::as_number(std::string_view cell) const {
  const std::string text = in_ascii_forms(std::string(cell));
  const auto by_point = parse_table_number(text, '.');
  const auto by_comma = parse_table_number(text, ',');
  const bool is_doubtful = by_point && by_comma && by_point != by_comma;
  if ((!by_point && !by_comma) || (is_doubtful && !decimal_mark)) return std::nullopt;
  // Its digits are kept, since a scene may show them.
  const char mark = is_doubtful ? *decimal_mark : by_point ? '.' : ',';
  std::string plain = text;
  std::erase_if(plain, [&](char letter) {
    return letter != mark && std::string_view(",. '").find(letter) != std::string_view::npos;
  });
  std::ranges::replace(plain, mark, '.');
  return plain;
}

DataTable parse_data_table(std::string_view bytes, const std::string& name, std::span<const std::string> known) {
  refuse_workbook(bytes, name);
  const std::string text = decode_text(bytes);
  const Heading heading = find_heading(text, known);
  DataTable table{.rows =
                      split_table(text, heading.separator, heading.row + DataTable::max_rows + 2, Typography::kept)};
  if (table.rows.size() <= heading.row + 1) {
    throw InputError(
        fmt::format("{} has no rows; it needs a line of headings, and below it a line for each render", name));
  }
  table.headings = table.rows[heading.row];
  table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(heading.row) + 1);
  if (table.rows.size() > DataTable::max_rows) {
    throw InputError(fmt::format("{} has more than {} rows; split it", name, DataTable::max_rows));
  }
  // Tables that have been joined repeat their headings. In a single column that could be a name like any other.
  if (heading.columns > 1)
    std::erase_if(table.rows, [&](const TableRow& row) { return row.cells == table.headings.cells; });

  std::set<std::string> seen;
  for (std::string& cell : table.headings.cells) {
    cell = in_ascii_forms(cell);
    if (is_known_heading(cell, known) && !seen.insert(lower_case(cell)).second) {
      throw InputError(
          fmt::format("{}:{}: two columns are called {}; rename one", name, table.headings.line, quote(cell)));
    }
  }
  // Where commas separate, a point is the decimal mark unless a number shows otherwise.
  table.decimal_mark = decimal_mark_of(table, known);
  if (!table.decimal_mark && (heading.separator == ',' || text.find(',') == std::string::npos) &&
      heading.separator != ';')
    table.decimal_mark = '.';
  return table;
}

}  // namespace wobble

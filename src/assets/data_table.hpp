#pragma once

#include <span>

#include "assets/table.hpp"

namespace wobble {

/// A CSV file whose columns have headings, and whose cells are texts as they are typed.
struct DataTable {
  static constexpr std::size_t max_rows = 1'000'000;

  /// A column without one is empty here.
  TableRow headings;
  std::vector<TableRow> rows;

  /// The cell as a plain decimal number. Nothing if it is none, or could be either of two.
  std::optional<std::string> as_number(std::string_view cell) const;

  /// Of the numbers in the columns that are known, if they show it.
  std::optional<char> decimal_mark;
};

/// Whether a heading such as "First name" stands for a name such as `first_name`.
bool heading_matches(std::string_view heading, std::string_view name);

/// The headings are the row that has the most of the `known` ones, and titles above it are passed over. Throws an
/// InputError that calls the file `name`.
DataTable parse_data_table(std::string_view bytes, const std::string& name, std::span<const std::string> known);

}  // namespace wobble

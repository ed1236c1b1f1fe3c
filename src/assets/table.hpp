// Tables of text as spreadsheets save them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wobble {

struct TableRow {
  /// Where it starts, from 1.
  std::size_t line = 0;
  /// Without their quotes and the blanks around them. The last one is not empty.
  std::vector<std::string> cells;
};

/// With typographic spaces, apostrophes and minus signs in their ASCII forms, and without blanks around it.
std::string in_ascii_forms(std::string cell);

/// Whether each cell is given `in_ascii_forms`, or as it is typed.
enum class Typography { ascii, kept };

/// Throws an InputError, which calls the file `name`, for a spreadsheet's own file.
void refuse_workbook(std::string_view bytes, std::string_view name);

/// The rows that hold anything, up to `most_rows`. A `separator` that is a space stands for any run of blanks.
std::vector<TableRow> split_table(std::string_view text, char separator, std::size_t most_rows = -1,
                                  Typography typography = Typography::ascii);

/// A number with `decimal_mark`, a point or a comma. Its thousands may be set off by the other one, a space or an
/// apostrophe.
std::optional<double> parse_table_number(std::string_view cell, char decimal_mark);

}  // namespace wobble

#include "assets/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

/// Feeds libcsv a byte at a time, so that its callbacks know their place in the text.
class RowReader {
 public:
  RowReader(std::string_view text, char separator, Typography typography)
      : text_(text), separator_(separator), typography_(typography) {
    csv_init(&parser_, CSV_STRICT | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser_, separator);
    csv_set_space_func(&parser_, [](unsigned char letter) -> int { return letter == ' '; });
  }
  ~RowReader() { csv_free(&parser_); }
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;

  bool at_end() const { return at_ >= text_.size(); }

  /// The next row, without the empty cells at its end.
  TableRow next() {
    const std::size_t start = at_;
    for (row_ended_ = false; !row_ended_; ++at_) {
      if (at_ > text_.size()) {  // a quote was never closed
        csv_fini(&parser_, nullptr, nullptr, nullptr);
        at_ = cell_start_;
        cells_.emplace_back();
        take_rest_of_cell();
      } else if (const char letter = letter_at(at_); csv_parse(&parser_, &letter, 1, on_cell, on_row, this) == 0) {
        if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
        csv_fini(&parser_, on_cell, nullptr, this);
        at_ = text_.find_last_not_of(' ', at_ - 1) + 1;  // libcsv has dropped the spaces
        take_rest_of_cell();
      }
    }
    for (std::string& cell : cells_) {
      if (typography_ == Typography::ascii || trim(cell).empty()) cell = in_ascii_forms(std::move(cell));
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    TableRow row{line_, std::exchange(cells_, {})};
    line_ += std::ranges::count(text_.substr(start, at_ - start), '\n');
    return row;
  }

 private:
  /// The text is given a last line break, and where spaces separate, tabs do too.
  char letter_at(std::size_t at) const {
    if (at == text_.size()) return '\n';
    return separator_ == ' ' && text_[at] == '\t' ? ' ' : text_[at];
  }

  static void on_cell(void* bytes, std::size_t size, void* reader) {
    RowReader& self = *static_cast<RowReader*>(reader);
    if (bytes != nullptr || self.separator_ != ' ')
      self.cells_.emplace_back(std::string_view(static_cast<char*>(bytes), size));
    self.cell_start_ = self.at_ + 1;
  }
  static void on_row(int /*terminator*/, void* reader) {
    RowReader& self = *static_cast<RowReader*>(reader);
    self.row_ended_ = true;
    self.cell_start_ = self.at_ + 1;
  }

  /// Takes what follows a stray or unclosed quote as it is typed. libcsv's own lenient mode would read on to the next
  /// quote, so that a note such as `"big" jump` swallowed the rows below it.
  void take_rest_of_cell() {
    for (; letter_at(at_) != separator_ && letter_at(at_) != '\n'; ++at_) cells_.back() += text_[at_];
    row_ended_ = letter_at(at_) == '\n';
    cell_start_ = at_ + 1;
  }

  csv_parser parser_{};
  std::string_view text_;
  char separator_;
  Typography typography_;
  std::size_t at_ = 0;
  std::size_t cell_start_ = 0;
  std::size_t line_ = 1;
  std::vector<std::string> cells_;
  bool row_ended_ = false;
};

}  // namespace

std::string in_ascii_forms(std::string cell) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> forms{
      {{"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2019", "'"}, {"\u2212", "-"}}};
  for (const auto& [fancy, ascii] : forms) cell = replaced(std::move(cell), fancy, ascii);
  return std::string(trim(cell));
}

void refuse_workbook(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError(fmt::format("{} is a workbook; save its sheet as CSV", name));
  }
}

std::vector<TableRow> split_table(std::string_view text, char separator, std::size_t most_rows, Typography typography) {
  std::vector<TableRow> rows;
  for (RowReader reader(text, separator, typography); !reader.at_end() && rows.size() < most_rows;) {
    if (TableRow row = reader.next(); !row.cells.empty()) rows.push_back(std::move(row));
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

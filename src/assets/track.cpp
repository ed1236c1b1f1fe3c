#include "assets/track.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "assets/table.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using Key = Animated<Vec3>::Key;
using Spellings = std::initializer_list<std::string_view>;

constexpr std::array<std::string_view, 4> column_names{"time", "x", "y", "z"};

/// Of a heading such as "clientX", "x_pos" or "Time (ms)", in lower case.
std::vector<std::string> words_of(std::string_view heading) {
  std::string spaced;
  char previous = ' ';
  for (const char c : heading) {
    const bool capital = c >= 'A' && c <= 'Z';
    if (capital && previous >= 'a' && previous <= 'z') spaced += ' ';
    spaced += capital || (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80 ? c : ' ';
    previous = c;
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced, " ")) {
    if (!word.empty()) words.push_back(lower_case(word));
  }
  return words;
}

bool mentions(std::string_view heading, Spellings wanted) {
  return std::ranges::any_of(words_of(heading), [&](const auto& word) { return std::ranges::count(wanted, word) > 0; });
}

/// How many of the unit of time that a heading names make a second.
std::optional<double> unit_in(std::string_view heading) {
  const std::vector<std::string> words = words_of(heading);
  // The shortest names mean other things too, as in "US Eastern", "min time", or "h" for a height.
  const auto ends_in = [&](std::string_view word) { return words.size() > 1 && words.back() == word; };
  if (mentions(heading, {"ms", "msec", "millis", "milliseconds"})) return 1e3;
  if (mentions(heading, {"s", "sec", "secs", "seconds"})) return 1;
  if (mentions(heading, {"ns", "nsec", "nanos", "nanoseconds"})) return 1e9;
  if (mentions(heading, {"\u00b5s", "\u03bcs", "usec", "micros", "microseconds"}) || ends_in("us")) return 1e6;
  if (mentions(heading, {"mins", "minute", "minutes"}) || ends_in("min")) return 1.0 / 60;
  if (mentions(heading, {"hrs", "hour", "hours"}) || ends_in("h")) return 1.0 / 3600;
  return std::nullopt;
}

/// How surely a heading names one of `column_names`; 0 for not at all.
int fit(std::string_view heading, std::size_t column) {
  const std::string name(column_names[column]);
  if (equal_ignoring_case(heading, name)) return 4;
  if (column > 0) return mentions(heading, {name, name + "pos", "pos" + name}) ? 3 : 0;
  if (mentions(heading, {"x", "y", "z"})) return 0;
  if (mentions(heading, {"time", "t", "timestamp"})) return 3;
  if (mentions(heading, {"elapsed"}) || (unit_in(heading) && !mentions(heading, {"us", "min", "h"}))) return 2;
  return mentions(heading, {"frame", "frames"}) ? 1 : 0;
}

std::ptrdiff_t numbers_in(const TableRow& row) {
  return std::ranges::count_if(
      row.cells, [](const auto& cell) { return parse_table_number(cell, '.') || parse_table_number(cell, ','); });
}

/// Whether this is a row of headings, one of which names this column.
bool names(const TableRow& row, std::size_t column) {
  return row.cells.size() > (column == 0 ? 2 : 1) && numbers_in(row) == 0 &&
         std::ranges::any_of(row.cells, [&](const auto& cell) { return fit(cell, column) > 0; });
}

bool is_data(const TableRow& row) { return numbers_in(row) >= 2; }

/// The one that cuts the most rows into three numbers, or else two. Of equals, the one least used for other things.
char separator_of(std::string_view text) {
  constexpr std::size_t rows_looked_at = 200;
  char best = ',';
  std::ptrdiff_t most = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    std::ptrdiff_t score = 0;
    for (const TableRow& row : split_table(text, separator, rows_looked_at)) {
      score += is_data(row) ? std::min<std::ptrdiff_t>(numbers_in(row), 3) : 0;
    }
    // Decimal commas cut any row into numbers, so commas and spaces must win clearly.
    if (score > (separator == ',' || separator == ' ' ? 2 * most : most)) {
      most = score;
      best = separator;
    }
  }
  return best;
}

class TrackReader {
 public:
  TrackReader(std::string_view text, std::string name, const TrackOptions& options)
      : name_(std::move(name)),
        options_(options),
        separator_(separator_of(text)),
        rows_(split_table(text, separator_)),
        columns_(options.dimensions + 1) {
    find_table();
    if (header_) {
      match_headings();
    } else {
      count_columns();
    }
    decimal_mark_ = options.decimal_mark ? *options.decimal_mark : find_decimal_mark();
  }

  std::vector<Key> keys() const {
    const double first = number(rows_.front(), 0);
    const double per_second = counts_per_second(first);
    if (std::abs(first) > 1e19) fail_too_large(rows_.front(), 0);
    // Only a clock counts this high.
    const double origin = first >= 1e8 ? first : 0;
    std::vector<Key> keys;
    keys.reserve(rows_.size());
    for (const TableRow& row : rows_) {
      if (row.cells.size() > width_) fail_too_wide(row);
      Key key{.time = (number(row, 0) - origin) / per_second};
      if (std::abs(key.time) > 1e14) fail_too_large(row, 0);
      for (int axis = 0; axis < options_.dimensions; ++axis) key.value[axis] = number(row, axis + 1);
      if (!keys.empty() && key.time < keys.back().time) {
        fail(row, fmt::format("the time {} is earlier than the one above it; sort the rows by time{}",
                              quote(cell(row, 0)), header_ ? "" : ", or add a header if time is not the first column"));
      }
      keys.push_back(key);
    }
    return keys;
  }

 private:
  [[noreturn]] void fail(const TableRow& row, const std::string& problem) const {
    throw InputError(fmt::format("{}:{}: {}", name_, row.line, problem));
  }

  [[noreturn]] void fail_too_wide(const TableRow& row) const {
    fail(row, fmt::format("this row has {} values where {} are expected; {}{}", row.cells.size(), width_,
                          separator_ == ',' ? "if they have decimal commas, separate them with semicolons; else " : "",
                          header_ ? "give each column a heading" : "add a header that names " + wanted()));
  }

  [[noreturn]] void fail_too_large(const TableRow& row, std::size_t column) const {
    fail(row,
         fmt::format("{} is too large for {}; use seconds and pixels", quote(cell(row, column)), column_names[column]));
  }

  std::string wanted() const { return options_.dimensions == 2 ? "time, x and y" : "time, x, y and z"; }

  /// Takes out the header, and drops titles, comments and repeats of the header.
  void find_table() {
    const auto full = std::ranges::find_if(rows_, [](const TableRow& row) { return numbers_in(row) >= 3; });
    auto first = std::ranges::find_if(rows_, is_data);
    if (first == rows_.end()) {
      throw InputError(
          fmt::format("{}:1: there are no rows of numbers; save it as CSV, with {} in each row", name_, wanted()));
    }
    const auto above = std::make_reverse_iterator(full != rows_.end() ? full : first);
    auto header = std::find_if(above, rows_.rend(), [](const auto& row) { return names(row, 1) || names(row, 2); });
    if (header == rows_.rend())
      header = std::find_if(above, rows_.rend(), [](const auto& row) { return names(row, 0); });
    if (header != rows_.rend()) {
      header_ = *header;
      first = header.base();
      if (first != rows_.end() && numbers_in(*first) == 0) units_ = (first++)->cells;
    }
    rows_.erase(rows_.begin(), first);
    std::erase_if(rows_, [&](const TableRow& row) {
      const bool comment = row.cells.front().starts_with('#') && !is_data(row);
      return comment || (header_ && row.cells == header_->cells);
    });
    if (rows_.empty()) fail(header_.value_or(TableRow{1}), fmt::format("add rows of {} below this", wanted()));
  }

  std::optional<std::size_t> heading_for(std::size_t column) const {
    const auto& headings = header_->cells;
    const auto rank = [&](const std::string& heading) { return fit(heading, column); };
    const auto best = std::ranges::max_element(headings, {}, rank);
    if (rank(*best) == 0) return std::nullopt;
    if (const auto rival = std::ranges::find(best + 1, headings.end(), rank(*best), rank); rival != headings.end()) {
      fail(*header_, fmt::format("both {} and {} could be the {} column; rename one", quote(*best), quote(*rival),
                                 column_names[column]));
    }
    return best - headings.begin();
  }

  /// Between spaces, the mark that makes a comment of the header would pass for a heading.
  void drop_comment_mark() {
    std::vector<std::string>& headings = header_->cells;
    const bool marked = headings.front().find_first_not_of("#%/") == std::string::npos;
    if (separator_ == ' ' && marked && headings.size() > rows_.front().cells.size()) headings.erase(headings.begin());
  }

  void match_headings() {
    drop_comment_mark();
    width_ = header_->cells.size();
    std::vector<std::size_t> unmatched;
    std::vector<std::size_t> spare;
    for (std::size_t i = 0; i < width_; ++i) {
      if (!header_->cells[i].empty()) spare.push_back(i);
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const auto found = heading_for(column);
      columns_[column] = found.value_or(0);
      if (!found || std::erase(spare, *found) == 0) unmatched.push_back(column);
    }
    // One heading may be in any language, if it is the only one left.
    if (unmatched.size() == 1 && spare.size() == 1) {
      columns_[unmatched.front()] = spare.front();
    } else if (!unmatched.empty()) {
      fail(*header_,
           fmt::format("no column is called {}; the header must name {}", column_names[unmatched.front()], wanted()));
    }
  }

  /// Without a header they are in order, after any margin of empty columns.
  void count_columns() {
    std::size_t margin = rows_.front().cells.size();
    for (const TableRow& row : rows_) {
      const auto filled = std::ranges::find_if_not(row.cells, &std::string::empty);
      margin = std::min<std::size_t>(margin, filled - row.cells.begin());
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) columns_[column] = margin + column;
    width_ = margin + columns_.size();
  }

  /// The first number that can be read in only one way settles it.
  char find_decimal_mark() const {
    const TableRow* doubtful_row = nullptr;
    std::string_view doubtful;
    for (const TableRow& row : rows_) {
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::string_view text = cell(row, column);
        const auto by_point = parse_table_number(text, '.');
        const auto by_comma = parse_table_number(text, ',');
        if (by_point.has_value() != by_comma.has_value()) return by_point ? '.' : ',';
        const bool plain_csv = separator_ == ',' && text.find(',') == std::string_view::npos;
        if (by_point == by_comma || plain_csv || doubtful_row != nullptr) continue;
        doubtful_row = &row;
        doubtful = text;
      }
    }
    if (doubtful_row == nullptr) return '.';
    fail(*doubtful_row,
         fmt::format("{} could be {} or {}; add 'decimal: point' or 'decimal: comma' beside 'track'", quote(doubtful),
                     *parse_table_number(doubtful, '.'), *parse_table_number(doubtful, ',')));
  }

  /// `first` is the first row's time.
  double counts_per_second(double first) const {
    std::string heading = header_ ? header_->cells[columns_[0]] : "";
    if (columns_[0] < units_.size()) heading += " " + units_[columns_[0]];
    const std::optional<double> unit = unit_in(heading);
    // Since 1973 Unix time has taken twelve digits in milliseconds, and three more for each finer unit.
    if (first >= 1e11 && unit.value_or(1) < 1e6) return first >= 1e17 ? 1e9 : first >= 1e14 ? 1e6 : 1e3;
    return unit.value_or(mentions(heading, {"frame", "frames"}) ? options_.fps : 1);
  }

  std::string_view cell(const TableRow& row, std::size_t column) const {
    return columns_[column] < row.cells.size() ? row.cells[columns_[column]] : std::string_view();
  }

  double number(const TableRow& row, std::size_t column) const {
    const std::string_view text = cell(row, column);
    const std::string_view name = column_names[column];
    if (text.empty()) fail(row, fmt::format("this row has no {}; give it {}, or remove it", name, wanted()));
    const auto value = parse_table_number(text, decimal_mark_);
    if (!value) {
      fail(row, fmt::format("{} must be a number such as 12{}5, not {}; mend or remove the row", name, decimal_mark_,
                            quote(text)));
    }
    if (column > 0 && std::abs(*value) > 1e9) fail_too_large(row, column);
    return *value;
  }

  std::string name_;
  TrackOptions options_;
  char separator_;
  std::vector<TableRow> rows_;
  std::optional<TableRow> header_;
  /// A second row of headings.
  std::vector<std::string> units_;
  /// Where each of `column_names` stands in a row.
  std::vector<std::size_t> columns_;
  std::size_t width_ = 0;
  char decimal_mark_ = '.';
};

}  // namespace

std::vector<Key> parse_track(std::string_view bytes, const std::string& name, const TrackOptions& options) {
  refuse_workbook(bytes, name);
  return TrackReader(decode_text(bytes), name, options).keys();
}

}  // namespace wobble

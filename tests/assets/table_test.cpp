#include "assets/table.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "base/text.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

using Rows = std::vector<std::pair<std::size_t, std::vector<std::string>>>;

Rows rows_in(std::string_view text, char separator = ',') {
  Rows rows;
  for (const TableRow& row : split_table(text, separator)) rows.emplace_back(row.line, row.cells);
  return rows;
}

TEST(Table, RowsKnowTheLineWhereTheyStart) {
  EXPECT_EQ(rows_in("\n a , \"b\n\"\"c\" ,,\n,,\n,d"), (Rows{{2, {"a", "b\n\"c"}}, {5, {"", "d"}}}));
  EXPECT_EQ(split_table("1\n\n2\n3\n", ',', 2).size(), 2U);
}

TEST(Table, AnyRunOfBlanksIsOneSeparator) {
  EXPECT_EQ(rows_in(" \t1 \t \"a b\"  \"\" 2 \n3", ' '), (Rows{{1, {"1", "a b", "", "2"}}, {2, {"3"}}}));
  EXPECT_EQ(rows_in("1\t\t2 3", '\t'), (Rows{{1, {"1", "", "2 3"}}}));
}

TEST(Table, AStrayQuoteSwallowsNothing) {
  EXPECT_EQ(rows_in("\"big, high\" jump,1\n5\" wide,\"2,5\"\n\"open,3\n4"),
            (Rows{{1, {"big, high jump", "1"}}, {2, {"5\" wide", "2,5"}}, {3, {"\"open", "3"}}, {4, {"4"}}}));
}

TEST(Table, AnyCellsThatAreQuotedAsRfc4180SaysComeBack) {
  Random random(5);
  constexpr std::string_view letters = ",;\t \"\na";
  for (int round = 0; round < 1000; ++round) {
    const char separator = letters[round % 3];
    std::string text;
    Rows rows(1 + random.below(4));
    for (auto& [line, cells] : rows) {
      line = 1 + std::ranges::count(text, '\n');
      for (int left = random.below(4); left >= 0; --left) {
        std::string cell = "<";
        for (int i = random.below(5); i > 0; --i) cell += letters[random.below(letters.size())];
        cells.push_back(cell += '>');
        const bool plain = cell.find_first_of({separator, '"', '\n'}) == std::string::npos;
        text += plain ? cell : '"' + replaced(cell, "\"", "\"\"") + '"';
        text += left > 0 ? separator : '\n';
      }
    }
    ASSERT_EQ(rows_in(text, separator), rows) << text;
  }
}

}  // namespace
}  // namespace wobble::testing

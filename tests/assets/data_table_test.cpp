#include "assets/data_table.hpp"

#include "assets/font/line_breaks.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using namespace testing;
using Texts = std::vector<std::string>;

DataTable people_in(const std::string& bytes) { return parse_data_table(bytes, "t.csv", Texts{"first_name", "size"}); }

TEST(DataTable, ReadsWhatSpreadsheetsSave) {
  for (const char* bytes : {
           "first_name,size\n\"O’Brien, Jo\",1250.5\n",
           "\xef\xbb\xbf"
           "First Name;Size\r\nO’Brien, Jo;1.250,5\r\n\r\n",
           "sep=;\nOur guests\n\nfirst-name;size;;\n\"O’Brien, Jo\";1250,5;;\nfirst-name;size\n",
           "first_name\tsize\nO\x92"
           "Brien, Jo\t1,250.5",
       }) {
    const DataTable table = people_in(bytes);
    ASSERT_EQ(table.rows.size(), 1U) << bytes;
    EXPECT_TRUE(heading_matches(table.headings.cells[0], "first_name"));
    EXPECT_EQ(table.rows[0].cells[0], "O’Brien, Jo");
    EXPECT_EQ(table.as_number(table.rows[0].cells[1]), "1250.5");
  }
}

TEST(DataTable, CellsStayAsTheyAreTyped) {
  const DataTable table = people_in("first_name\nSmith, Jo; MD\n#1 fan\n\" two\nlines \"\nfirst_name\n");
  ASSERT_EQ(table.rows.size(), 4U);
  EXPECT_EQ(table.rows[0].cells, Texts{"Smith, Jo; MD"});
  EXPECT_EQ(table.rows[1].cells, Texts{"#1 fan"});
  EXPECT_EQ(table.rows[2].cells, Texts{" two\nlines "});
  EXPECT_EQ(table.rows[3].line, 6U);
}

TEST(DataTable, ANumberThatCouldBeTwoIsNone) {
  EXPECT_EQ(people_in("size,first_name\n1.250,a").as_number("1.250"), "1.250");
  EXPECT_EQ(people_in("size;first_name\n1.250;a\n2,5;b").as_number("1.250"), "1250");
  EXPECT_EQ(people_in("size;first_name\n1.250;a").as_number("1.250"), std::nullopt);
  EXPECT_EQ(people_in("size\n1").as_number("ten"), std::nullopt);
}

TEST(DataTable, WhatIsNoTableIsRefused) {
  EXPECT_TRUE(contains(error_of([] { people_in(""); }), "t.csv has no rows"));
  EXPECT_TRUE(contains(error_of([] { people_in("size,first_name\n"); }), "t.csv has no rows"));
  EXPECT_TRUE(contains(error_of([] { people_in("\nsize,Size\n1,2"); }), "t.csv:2: two columns are called 'Size'"));
  EXPECT_TRUE(contains(error_of([] { people_in("PK\x03\x04"); }), "save its sheet as CSV"));
}

TEST(LineBreaks, FallBetweenIdeographsButNotBeforeTheirPunctuation) {
  using Ends = std::vector<std::size_t>;
  EXPECT_EQ(LineBreaks(U"你好，世界").between_words, (Ends{1, 3, 4, 5}));
  EXPECT_EQ(LineBreaks(U"\U0001f642 e\u0301 a").between_words, (Ends{2, 5, 6}));
  EXPECT_EQ(LineBreaks(U"\U0001f642e\u0301a").between_letters, (Ends{1, 3, 4}));
}

}  // namespace
}  // namespace wobble

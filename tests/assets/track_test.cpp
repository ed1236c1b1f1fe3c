#include "assets/track.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

TEST(Track, ReadsWhatSpreadsheetsSave) {
  for (const std::string_view csv : {
           "time,x,y\n0,10,20\n0.5,1100.25,-20\n",
           "0,10,20\n0.5,1100.25,-20",
           "\xef\xbb\xbfTime;X;Y\r\n0;10;20\r\n0,5;1.100,25;-20\r\n",
           "0\t10\t20\n0,5\t1 100,25\t\u221220\n",
           "\"0\",\"10\",\"20\"\n\"0,5\",\"1100,25\",\"-20\"\n",
           "t,x,y\n0,10,20\n0.500,\"1,100.25\",-20\n",
           "# time x y\n0 10 20\n0.5 1100.25 -20\n",
           "# time x y\n1 0 10 20\n2 0.5 1100.25 -20\n",
           "% y x t\n20 10 0\n-20 1100.25 0.5\n",
           "  0   10  20\n0.5 1100.25 -20\n",
           "sep=;\nTake 2, by mouse;;\n;;\ny;note;Time (ms);clientX\n20;\"a;\n\"\"b\";0;10\n\n-20;;500;1100,25\n",
           "Recording\n\n,0,10,20,\n# pause\n,.5,1100.25,-2e1,\n",
           "y,x,Zeit\n20,10,0\ny,x,Zeit\n-20,1100.25,0.5\n",
           "time,x,y\nms,px,px\n0,10,20\n500,1100.25,-20\n",
           ",frame,x,y\n1,0,10,20\n2,15,1100.25,-20\n",
           "timestamp,x,y\n1700000000250,10,20\n1700000000750,1100.25,-20\n",
       }) {
    SCOPED_TRACE(csv);
    const auto keys = parse_track(csv, "m.csv");
    ASSERT_EQ(keys.size(), 2);
    EXPECT_EQ(keys[0].time, 0);
    EXPECT_EQ(keys[0].value, (Vec3{10, 20}));
    EXPECT_EQ(keys[1].time, 0.5);
    EXPECT_EQ(keys[1].value, (Vec3{1100.25, -20}));
  }
}

TEST(Track, ConvertsTheUnitOfTime) {
  struct Case {
    std::string heading, first, second;
  };
  for (const auto& [heading, first, second] : std::vector<Case>{{"Time (min)", "0", "1.5"},
                                                                {"t [h]", "0", "0.025"},
                                                                {"minutes", "0", "1.5"},
                                                                {"time (s) at 60 min", "0", "90"},
                                                                {"Time (US Eastern)", "1700000000", "1700000090"},
                                                                {"Time (\u00b5s)", "0", "90000000"},
                                                                {"time_ns", "0", "9e10"},
                                                                {"time_us", "2e11", "200090000000"},
                                                                {"timestamp", "1700000000000000", "1700000090000000"},
                                                                {"timestamp", "1.7e18", "1700000090000000000"}}) {
    const auto keys =
        parse_track(fmt::format("{},x,y,frame,h,max h\n{},1,2,0,5,5\n{},3,4,1,5,5\n", heading, first, second), "m.csv");
    EXPECT_EQ(keys.front().time, 0) << heading;
    EXPECT_NEAR(keys.back().time, 90, 1e-6) << heading;
  }
}

TEST(Track, NamesTheLineAndTheCure) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"", "m.csv:1: there are no rows of numbers"},
      {"PK\x03\x04", "save its sheet as CSV"},
      {"time,x,y\n0,1,2\n\n1,abc,2\n", "m.csv:4: x must be a number such as 12.5, not 'abc'"},
      {"0,abc,2\n1,2,3\n", "m.csv:1: x must be a number"},
      {"time,x,y\n0,1,2\n1,2\n", "m.csv:3: this row has no y"},
      {"time,x,y\n0,5,1,2\n", "m.csv:2: this row has 4 values where 3 are expected; if they have decimal commas"},
      {"1;0;10;20\n", "add a header that names time, x and y"},
      {"1,1,1\n0,2,2\n", "m.csv:2: the time '0' is earlier"},
      {"0;1.234;5\n", "m.csv:1: '1.234' could be 1.234 or 1234; add 'decimal: point'"},
      {"0,5;1;1\n1.5;2;2\n", "m.csv:2: time must be a number such as 12,5"},
      {"time,left x,right x,y\n0,1,2,3\n", "both 'left x' and 'right x' could be the x column"},
      {"time,x,a,b\n0,1,2,3\n", "m.csv:1: no column is called y"},
      {"0,1e12,0\n", "too large for x"},
      {"0,1,2\n1e15,1,2\n", "m.csv:2: '1e15' is too large for time"},
      {"1e20,1,2\n", "m.csv:1: '1e20' is too large for time"},
  };
  for (const auto& [csv, message] : cases) {
    EXPECT_TRUE(contains(error_of([text = csv] { parse_track(text, "m.csv"); }), message));
  }
}

TEST(Track, AnyTextGivesOrderedKeysOrAMessage) {
  const std::vector<std::string_view> pieces{"0",  "1",  "250", ",", ",", ";", ".", "\"",   "\n",
                                             "\n", "\t", " ",   "x", "y", "#", "-", "time", "1,2,3\n"};
  Random random(7);
  for (int round = 0; round < 2000; ++round) {
    std::string csv;
    for (int left = random.below(25); left > 0; --left) csv += pieces[random.below(std::ssize(pieces))];
    const std::string error = error_of([&] {
      const auto keys = parse_track(csv, "m.csv");
      EXPECT_TRUE(!keys.empty() && std::ranges::is_sorted(keys, {}, &Animated<Vec3>::Key::time)) << csv;
    });
    EXPECT_TRUE(error == "no error" || error.starts_with("m.csv:")) << error;
  }
}

}  // namespace
}  // namespace wobble::testing

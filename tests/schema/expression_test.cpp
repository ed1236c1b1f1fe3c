#include "schema/expression/expression.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/random.hpp"
#include "base/rational.hpp"
#include "schema/variables.hpp"
#include "schema/yaml.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using namespace testing;

std::string spelt(const Node& node) {
  if (node.is_scalar()) return node.text;
  std::string items;
  for (const Node* child : node.children) items += (items.empty() ? "" : ", ") + spelt(*child);
  return "[" + items + "]";
}

/// What a text stands for among some variables, followed by its warnings; or else its mistakes.
std::string worked_out(const std::string& text, const std::string& settings = "", std::string_view owner = "ball") {
  Document document;
  Diagnostics diagnostics;
  const Source& source = document.add({"s.yaml",
                                       "vars: {n: 3, half: 0.50, code: '007', who: Zoë, list: [10, 20, 30], "
                                       "spot: {x: 4, fill: red}, twice: $(n * 2), flag: true}\n" +
                                           settings});
  const Source& typed = document.add({.name = "value", .text = text, .is_flag = true});
  std::string result;
  const std::string mistakes = error_of([&] {
    diagnostics.attempt({&typed, 0}, [&] {
      Variables variables(parse_yaml(source, document, diagnostics), document, diagnostics);
      result = spelt(variables.substituted(document.scalar({&typed, 0}, text), owner, "radius"));
    });
    diagnostics.throw_if_any();
  });
  for (const std::string& warning : diagnostics.warnings()) result += "\n" + warning;
  return mistakes == "no error" ? result : mistakes;
}

double number_from(const std::string& formula) { return std::stod(worked_out("$(" + formula + ")")); }

TEST(Expressions, FollowTheRulesOfArithmetic) {
  for (const auto& [formula, expected] : std::vector<std::pair<std::string, std::string>>{
           {"1 + 2 * 3", "7"},
           {"(1 + 2) * 3", "9"},
           {"10 - 4 - 3", "3"},
           {"12 / 4 / 2", "1.5"},
           {"-2 ^ 2", "-4"},
           {"2 ^ 3 ^ 2", "512"},
           {"2 ^ -2", "0.25"},
           {"(-2) ^ 3", "-8"},
           {"10 ^ 15", "1000000000000000"},
           {"9 ^ 0.5", "3"},
           {"-1 % 3", "2"},
           {"7.5 % 2", "1.5"},
           {"0 * -1", "0"},
           {"1e3 + .5", "1000.5"},
           {"2 < 3", "true"},
           {"n >= 4 or not n != 3 and flag", "true"},
           {"(n > 2) * 10", "10"},
           {"who == 'Zoë'", "true"},
           {"code == '7'", "false"},
           {"code == 7", "true"},
           {"list == [10, 20, 30]", "true"},
           {"n == 3 or 1 / 0", "true"},
           {"if(n > 5, 1 / 0, 'small')", "small"},
           {"TWICE + Half", "6.5"},
           {"list[n - 1] + list.x + spot.x", "44"},
           {"list[0.1 * 3 / 0.3]", "20"},
           {"spot['fill']", "red"},
           {"width / height", "1.7777777777777777"},
           {"list / 10 + 1", "[2, 3, 4]"},
           {"[[1, 2], [3, 4]] * [-1, 1]", "[[-1, 2], [-3, 4]]"},
           {"min(list) + max(1, n, 2) + len(list) + len(who)", "19"},
           {"[floor(-1.5), ceil(1.2), round(2.5), round(-2.5), abs(-4), clamp(9, 0, 5)]", "[-2, 2, 3, -3, 4, 5]"},
           {"[cos(90), sin(-90), cos(540), atan2(1, 0), atan2(0, -1), sqrt(16)]", "[0, -1, -1, 90, 180, 4]"},
           {"mix([0, 10], [10, 30], 0.25)", "[2.5, 15]"},
           {"mix('black', '#ff0064', 0.2)", "#330014ff"},
           {"fixed(pi, 3)", "3.142"},
           {"fixed(1.005, 2)", "1.01"},
           {"fixed(-2.5, 0)", "-3"},
           {"[floor(0.3 / 0.1), ceil(0.1 * 3 * 10), round(0.285 * 100), 0.3 % 0.1]", "[3, 3, 29, 0]"},
           {"0.1 + 0.2 == 0.3 and 0.1 + 0.2 <= 0.3 and 2 ^ 52 + 1 > 2 ^ 52", "true"},
           {"[hypot(3, 4), hypot([2, 3, 6]), list.last]", "[5, 7, 30]"},
           {"clamp([1, 9], 2, [3, 4])", "[2, 4]"},
           {"pad(7, 3)", "007"},
           {"pad(fixed(-7.25, 1), 2)", "-07.3"},
           {"fixed(-0.001, 2)", "0.00"},
       }) {
    EXPECT_EQ(worked_out("$(" + formula + ")"), expected) << formula;
  }
  EXPECT_EQ(worked_out("$(height)", "size: [640, $(width / 2)]"), "320");
}

TEST(Expressions, AgreeWithTheMathematicalLibrary) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const double x = random.between(-720, 720);
    const double y = random.between(0.1, 5);
    const double radians = x * std::acos(-1.0) / 180;
    EXPECT_NEAR(number_from(fmt::format("sin({})", x)), std::sin(radians), 1e-14);
    EXPECT_NEAR(number_from(fmt::format("tan({})", x)) / std::tan(radians), 1, 1e-9);
    EXPECT_NEAR(number_from(fmt::format("atan2({}, {})", y, x)), std::atan2(y, x) * 180 / std::acos(-1.0), 1e-12);
    EXPECT_NEAR(number_from(fmt::format("{} ^ {}", y, x / 100)) / std::pow(y, x / 100), 1, 1e-13);
  }
}

/// A random formula with no more parentheses than it needs, and its value.
struct Formula {
  std::string text;
  double value = 0;
  /// 0 for a sum, 1 for a product and 2 for anything that binds tighter.
  int binding = 2;

  std::string within(int least) const { return binding < least ? "(" + text + ")" : text; }

  static Formula make(Random& random, int depth) {
    if (depth == 0) {
      const int number = 1 + random.below(9);
      return {std::to_string(number), 1.0 * number};
    }
    const Formula left = make(random, random.below(depth));
    const Formula right = make(random, depth - 1);
    switch (random.below(right.value != 0 ? 6 : 5)) {
      case 0:
        return {left.within(0) + " + " + right.within(1), left.value + right.value, 0};
      case 1:
        return {left.within(0) + "-" + right.within(1), left.value - right.value, 0};
      case 2:
        return {left.within(1) + "*" + right.within(2), left.value * right.value, 1};
      case 3:
        return {"-" + right.within(2), -right.value};
      case 4:
        return {fmt::format("max({},{} )", left.text, right.text), std::max(left.value, right.value)};
      default:
        return {left.within(1) + " / " + right.within(2), left.value / right.value, 1};
    }
  }
};

TEST(Expressions, RandomFormulasHaveTheValueOfTheirTrees) {
  Random random(11);
  for (int round = 0; round < 500; ++round) {
    const Formula formula = Formula::make(random, 1 + round % 7);
    ASSERT_EQ(number_from(formula.text), formula.value) << formula.text;
  }
}

TEST(Expressions, DamagedOnesAreWorkedOutOrRefusedWithAPlace) {
  const std::string whole =
      "$(if(n > 2 and not flag, list[n % 3] ^ 2, fixed(mix(1, spot.x, half), 2))) of $(len('a)b'))";
  const std::string letters = "$()[],.'\"+-*/%^<=! 019e";
  Random random(5);
  for (int round = 0; round < 1000; ++round) {
    std::string text = whole.substr(0, round % 2 == 0 ? whole.find(" of") : whole.size());
    for (int edits = 1 + random.below(3); edits > 0; --edits) {
      const int at = random.below(static_cast<int>(text.size()));
      const int cut = random.below(3);
      text.replace(at, cut, 1, letters[random.below(static_cast<int>(letters.size()))]);
    }
    const std::string result = worked_out(text);
    ASSERT_TRUE(result.find("error") == std::string::npos || result.starts_with("value: error: ")) << result;
  }
}

TEST(Expressions, ArePrintedInsideAText) {
  EXPECT_EQ(worked_out("Hi $(who), $(n * 14) or $(0.1 + 0.2), $(half) and $(code)$(n > 1)"),
            "Hi Zoë, 42 or 0.3, 0.5 and 007true");
  EXPECT_EQ(worked_out("$(n)b"), "3b");
  EXPECT_EQ(worked_out("$$(n) costs $$$(n), or $5 and a $"), "$(n) costs $3, or $5 and a $");
  EXPECT_EQ(worked_out("$(len(')'))$(n)"), "13");
  EXPECT_EQ(worked_out("$half"), "0.50");
}

TEST(Expressions, WhatIsNoneInsideATextStaysWithAWarning) {
  for (const auto& [text, why] : std::vector<std::pair<std::string, std::string>>{
           {"Run $(date) now", "'date' is not declared in 'vars'"},
           {"Run $(ls -l *) now", "'$(ls -l *)' is not an expression"},
           {"Smile $(", "is not an expression"},
           {"Hello $who!", "write $(who) to print it"},
       }) {
    EXPECT_TRUE(worked_out(text).starts_with(text + "\nvalue: warning: ")) << worked_out(text);
    EXPECT_TRUE(contains(worked_out(text), why));
  }
  EXPECT_EQ(worked_out("Hello $nobody!"), "Hello $nobody!");
}

TEST(Expressions, EachMistakeHasItsCure) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"$(1 / (n - 3))", "in '$(1 / (n - 3))': this divides by zero"},
           {"a $(1 % 0) b", "divides by zero"},
           {"$(0 ^ -1)", "divides by zero"},
           {"$(10 ^ 400)", "too large"},
           {"$(sqrt(-1))", "no square root"},
           {"$((-8) ^ 0.5)", "only whole powers"},
           {"$(tan(90))", "infinite"},
           {"$(list[3])", "a list of 3 items has no item 3"},
           {"$(list[-1])", "counted from 0"},
           {"$(list[0.5])", "round it with floor()"},
           {"$(list + [1, 2])", "does not go with"},
           {"$(spot.fil)", "did you mean 'fill'?"},
           {"$(who + 1)", "the text 'Zoë' is not a number"},
           {"$(if(who, 1, 2))", "neither true nor false"},
           {"all $(list)", "pick an item"},
           {"$(lisst)", "did you mean 'list'?"},
           {"$(if(true, 1, nope))", "'nope' is not declared"},
           {"$(sqr(4))", "did you mean 'sqrt'?"},
           {"$(mix(1, 2))", "write mix(a, b, share)"},
           {"$(fixed(1, 99))", "from 0 to 20 digits"},
           {"$(1 < n < 5)", "write a < b and b < c"},
           {"$(n = 3)", "compare with =="},
           {"$(n && n)", "write and"},
           {"$($n + 1)", "needs no dollar"},
           {"$(2b)", "put a unit outside"},
           {"$(n + 1", "it ends where an operator or ')' should follow"},
           {"$('open)", "not closed"},
           {"$()", "stands where a value should"},
           {"$who says", "inside a text, write $(who)"},
           {"$(" + std::string(5000, '(') + ")", "nests more than 32 deep"},
           {"$(" + std::string(5000, '-') + "1)", "nests more than 32 deep"},
       }) {
    EXPECT_TRUE(worked_out(text).starts_with("value: error: ")) << text;
    EXPECT_TRUE(contains(worked_out(text), message));
  }
}

TEST(Expressions, ALongSumIsNoDeepTree) {
  std::string sum = "1";
  for (int i = 1; i < 4000; ++i) sum += "+1";
  EXPECT_EQ(number_from(sum), 4000);
}

TEST(Expressions, RandomNumbersFollowTheSeedAndTheOwner) {
  const std::string roll = "$(random(10, 20))";
  EXPECT_EQ(worked_out(roll), worked_out(roll, "seed: 0"));
  EXPECT_NE(worked_out(roll), worked_out(roll, "seed: 1"));
  EXPECT_EQ(worked_out("$(random(0, 1) == random(0, 1))"), "false");
  constexpr int owners = 400;
  double sum = 0;
  for (int i = 0; i < owners; ++i) {
    const double number = std::stod(worked_out(roll, "", fmt::format("ball_{}", i)));
    ASSERT_TRUE(number >= 10 && number < 20);
    sum += number;
  }
  // The mean of 400 has a deviation of 10 / sqrt(12 x 400) = 0.14.
  EXPECT_NEAR(sum / owners, 15, 0.5);
}

TEST(Expressions, AComputedTimeIsTheFractionThatWasMeant) {
  EXPECT_EQ(Rational::near(0.1 * 3), Rational(3, 10));
  EXPECT_EQ(Rational::near(-0.666666666666667), Rational(-2, 3));
  EXPECT_EQ(Rational::near(1001.0 / 30000 * 7), Rational(7007, 30000));
  EXPECT_EQ(Rational::near(0), Rational());
  EXPECT_NEAR(Rational::near(std::sqrt(2.0))->to_double(), std::sqrt(2.0), 1e-13);
  EXPECT_FALSE(Rational::near(1e15));
}

}  // namespace
}  // namespace wobble

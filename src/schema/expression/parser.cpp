// Recursive descent, from the loosest binding to the tightest:
//
//     or    and    not    == != < <= > >=    + -    * / %    unary -    ^    list[index] map.key
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "schema/expression/functions.hpp"
#include "schema/reader.hpp"

namespace wobble {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// What other languages write, each with what to write here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> foreign_symbols{{
    {"&", "write and"},
    {"|", "write or"},
    {"!", "write not"},
    {"=", "compare with =="},
    {"*", "write a power with ^"},
    {"/", "divide and round down with floor(a / b)"},
    {"?", "write if(condition, a, b)"},
    {"$", "inside an expression a name needs no dollar"},
    {"#", "put a colour in quotes, as in '#f80'"},
}};

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text)
      : text_(text.substr(0, max_length)), cut_(text.size() > max_length) {}

  ParsedExpression parse() {
    at_ = std::string_view("$(").size();
    Expression whole = disjunction();
    expect(")");
    return {std::move(whole), at_};
  }

 private:
  static constexpr std::size_t max_length = 10'000;

  using Kind = Expression::Kind;
  using Operators = std::initializer_list<std::pair<std::string_view, Operator>>;
  using Level = Expression (ExpressionParser::*)();

  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
    return text_.substr(at_);
  }

  /// Moves past a symbol or a whole word, if it comes next.
  bool take(std::string_view token) {
    const bool is_word = !leading_name(token).empty();
    const bool found = is_word ? equal_ignoring_case(leading_name(rest()), token) : rest().starts_with(token);
    if (found) at_ += token.size();
    return found;
  }

  [[noreturn]] void fail(std::string_view expected) {
    const std::string_view next = rest();
    if (next.empty() && cut_) throw InputError(fmt::format("it is over {} characters long; use variables", max_length));
    if (next.empty()) throw InputError(fmt::format("it ends where {} should follow", expected));
    std::string problem =
        fmt::format("{} stands where {} should",
                    quote(leading_name(next).empty() ? next.substr(0, 1) : leading_name(next)), expected);
    for (const auto& [symbol, cure] : foreign_symbols) {
      if (next.starts_with(symbol)) problem.append("; ").append(cure);
    }
    throw InputError(problem);
  }

  void expect(std::string_view closer) {
    if (!take(closer)) fail(fmt::format("an operator or '{}'", closer));
  }

  Expression nested(Level level) {
    if (++depth_ > Expression::max_depth) {
      throw InputError(fmt::format("it nests more than {} deep; use variables", Expression::max_depth));
    }
    Expression inner = (this->*level)();
    --depth_;
    return inner;
  }

  static Expression around(Kind kind, Expression operand) {
    Expression outer{.kind = kind};
    outer.operands.push_back(std::move(operand));
    return outer;
  }

  static void join(Expression& chain, Operator by, Expression next) {
    next.joined_by = by;
    chain.operands.push_back(std::move(next));
  }

  static Expression unwrapped(Expression chain) {
    return chain.operands.size() == 1 ? std::move(chain.operands.front()) : std::move(chain);
  }

  Expression chain_of(Level operand, Operators operators) {
    Expression chain = around(Kind::chain, (this->*operand)());
    while (true) {
      const auto* next = std::ranges::find_if(operators, [&](const auto& known) { return take(known.first); });
      if (next == operators.end()) return chain;
      join(chain, next->second, (this->*operand)());
    }
  }

  Expression disjunction() { return unwrapped(chain_of(&ExpressionParser::conjunction, {{"or", Operator::either}})); }
  Expression conjunction() { return unwrapped(chain_of(&ExpressionParser::denial, {{"and", Operator::both}})); }
  Expression denial() {
    return take("not") ? around(Kind::logical_not, nested(&ExpressionParser::denial)) : comparison();
  }

  Expression comparison() {
    using enum Operator;
    Expression chain =
        chain_of(&ExpressionParser::sum,
                 {{"==", equal}, {"!=", unequal}, {"<=", at_most}, {">=", at_least}, {"<", less}, {">", greater}});
    if (chain.operands.size() > 2) throw InputError("it has two comparisons in a row; write a < b and b < c");
    return unwrapped(std::move(chain));
  }

  Expression sum() {
    return unwrapped(chain_of(&ExpressionParser::product, {{"+", Operator::add}, {"-", Operator::subtract}}));
  }

  Expression product() {
    using enum Operator;
    return unwrapped(chain_of(&ExpressionParser::signed_power, {{"*", multiply}, {"/", divide}, {"%", remainder}}));
  }

  /// As in mathematics, -2 ^ 2 is -4 and 2 ^ 3 ^ 2 is 512.
  Expression signed_power() {
    if (take("-")) return around(Kind::negation, nested(&ExpressionParser::signed_power));
    if (take("+")) return nested(&ExpressionParser::signed_power);
    Expression chain = around(Kind::chain, selection());
    if (take("^")) join(chain, Operator::power, nested(&ExpressionParser::signed_power));
    return unwrapped(std::move(chain));
  }

  Expression selection() {
    Expression chain = around(Kind::chain, primary());
    while (true) {
      if (take("[")) {
        join(chain, Operator::index, nested(&ExpressionParser::disjunction));
        expect("]");
      } else if (take(".")) {
        join(chain, Operator::index, {.constant = Value(word("a key"))});
      } else {
        return unwrapped(std::move(chain));
      }
    }
  }

  std::string word(std::string_view expected) {
    const std::string_view name = leading_name(rest());
    if (name.empty()) fail(expected);
    at_ += name.size();
    return lower_case(name);
  }

  Expression primary() {
    if (take("(")) {
      Expression inner = nested(&ExpressionParser::disjunction);
      expect(")");
      return inner;
    }
    if (take("[")) return {.kind = Kind::list, .operands = items_until("]")};
    if (take("true")) return {.constant = Value(true)};
    if (take("false")) return {.constant = Value(false)};
    const char first = rest().empty() ? ' ' : rest().front();
    if (first == '"' || first == '\'') return quoted(first);
    if (is_digit(first) || first == '.') return numeral();
    const std::string_view spelling = leading_name(rest());
    std::string name = word("a value");
    return take("(")
               ? call(name)
               : Expression{.kind = Kind::name, .constant = Value(std::string(spelling)), .name = std::move(name)};
  }

  Expression quoted(char mark) {
    const std::size_t end = text_.find(mark, at_ + 1);
    if (end == std::string_view::npos) throw InputError(fmt::format("a quote in it is not closed; add a {}", mark));
    const std::string_view text = text_.substr(at_ + 1, end - at_ - 1);
    at_ = end + 1;
    return {.constant = Value(std::string(text))};
  }

  Expression numeral() {
    const std::size_t start = at_;
    const auto continues = [&](char letter) {
      const bool in_exponent = (text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E') && (letter == '-' || letter == '+');
      return in_exponent || letter == '.' || !leading_name({&letter, 1}).empty();
    };
    for (++at_; at_ < text_.size() && continues(text_[at_]);) ++at_;
    const std::string_view spelling = text_.substr(start, at_ - start);
    if (const auto number = parse_number(spelling)) return {.constant = Value(*number)};
    throw InputError(
        fmt::format("{} is not a number; multiply with *, and put a unit outside, as in $(n * 2)ms", quote(spelling)));
  }

  std::vector<Expression> items_until(std::string_view closer) {
    std::vector<Expression> items;
    if (take(closer)) return items;
    do {
      items.push_back(nested(&ExpressionParser::disjunction));
    } while (take(","));
    expect(closer);
    return items;
  }

  Expression call(const std::string& name) {
    const std::span<const Function> known = functions();
    const auto function = std::ranges::find(known, name, &Function::name);
    if (function == known.end()) {
      std::vector<std::string_view> names(known.size());
      std::ranges::transform(known, names.begin(), &Function::name);
      throw InputError(fmt::format("there is no function {}; {}", quote(name), suggestion(name, names)));
    }
    std::vector<Expression> arguments = items_until(")");
    if (arguments.size() < function->fewest || arguments.size() > function->most) {
      throw InputError(fmt::format("{0} is given {1}; write {0}({2})", name, counted(std::ssize(arguments), "value"),
                                   function->parameters));
    }
    return {.kind = Kind::call, .function = &*function, .operands = std::move(arguments)};
  }

  std::string_view text_;
  bool cut_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string_view leading_name(std::string_view text) {
  const auto belongs = [](char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
  };
  return text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
}

bool is_free_name(std::string_view text) {
  constexpr std::array<std::string_view, 5> words{"and", "or", "not", "true", "false"};
  return !text.empty() && leading_name(text) == text && !is_digit(text.front()) &&
         std::ranges::count(words, lower_case(text)) == 0;
}

ParsedExpression parse_expression(std::string_view text) { return ExpressionParser(text).parse(); }

}  // namespace wobble

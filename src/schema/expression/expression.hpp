// The language inside `$(…)`. The parser is our own because the libraries for formulas compute with libm, whose last
// bits differ from one CPU to the next, and know neither texts nor lists.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "schema/expression/value.hpp"

namespace wobble {

/// What an expression's names and random numbers come from.
class Environment {
 public:
  virtual ~Environment() = default;

  /// The name is in lower case. Throws InputError.
  virtual Value value_of(const std::string& name) = 0;
  /// From 0 up to 1, and another at each call.
  virtual double next_random() = 0;
  /// Is told of work before it is done, and may throw to stop it. A step is about one addition.
  virtual void spend(std::size_t steps) = 0;
};

/// The steps that it takes to make one item of a list, or one node. The limit on steps so bounds memory too.
inline constexpr std::size_t steps_per_item = 8;

enum class Operator : std::uint8_t {
  either,
  both,
  equal,
  unequal,
  at_most,
  at_least,
  less,
  greater,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  index,
};

struct Function;

/// A syntax tree.
struct Expression {
  enum class Kind : std::uint8_t {
    constant,
    name,
    list,
    call,
    negation,
    logical_not,
    /// Operands that are combined from left to right. A long sum is one chain, and not a deep tree.
    chain,
  };
  static constexpr int max_depth = 32;

  Kind kind = Kind::constant;
  /// In a chain: how it is combined with what comes before it.
  Operator joined_by = Operator::add;
  /// Of a name, its spelling.
  Value constant;
  /// In lower case.
  std::string name;
  const Function* function = nullptr;
  std::vector<Expression> operands;

  /// Throws InputError.
  Value evaluate(Environment& environment) const;
  /// Adds each name in it, also those that an `if` would pass over.
  void list_names(std::vector<std::string>& names) const;
  /// Whether it is a chain that starts as `name.key`.
  bool picks_from_name() const;
  /// Whether this holds for it or for any part of it.
  bool any_part(FunctionRef<bool(const Expression&)> holds) const;
};

struct ParsedExpression {
  Expression expression;
  /// With its `$(` and `)`.
  std::size_t length = 0;
};

/// Reads the `$(…)` that `text` starts with. Throws an InputError that says what is wrong with it.
ParsedExpression parse_expression(std::string_view text);

/// The letters, digits and underscores that `text` starts with. All that is not ASCII counts as a letter.
std::string_view leading_name(std::string_view text);

/// Whether an expression would take all of `text` for a name: it is no number, and no word of the language.
bool is_free_name(std::string_view text);

}  // namespace wobble

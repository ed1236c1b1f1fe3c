#include "schema/expression/expression.hpp"

#include <algorithm>

#include "schema/expression/functions.hpp"

namespace wobble {
namespace {

std::vector<Value> values_of(std::span<const Expression> expressions, Environment& environment) {
  environment.spend(expressions.size());
  std::vector<Value> values;
  values.reserve(expressions.size());
  for (const Expression& expression : expressions) values.push_back(expression.evaluate(environment));
  return values;
}

Value value_of_chain(std::span<const Expression> operands, Environment& environment) {
  Value result = operands.front().evaluate(environment);
  for (const Expression& next : operands.subspan(1)) {
    if (next.joined_by == Operator::either) {
      result = Value(result.truth() || next.evaluate(environment).truth());
    } else if (next.joined_by == Operator::both) {
      result = Value(result.truth() && next.evaluate(environment).truth());
    } else {
      result = apply_operator(next.joined_by, result, next.evaluate(environment), environment);
    }
  }
  return result;
}

}  // namespace

Value Expression::evaluate(Environment& environment) const {
  environment.spend(1);
  switch (kind) {
    case Kind::name:
      return environment.value_of(name);
    case Kind::list:
      environment.spend(operands.size() * steps_per_item);
      return Value(values_of(operands, environment));
    case Kind::call:
      if (function->apply != nullptr) return function->apply(values_of(operands, environment), environment);
      return operands[operands[0].evaluate(environment).truth() ? 1 : 2].evaluate(environment);
    case Kind::negation:
      return apply_operator(Operator::subtract, Value(0.0), operands[0].evaluate(environment), environment);
    case Kind::logical_not:
      return Value(!operands[0].evaluate(environment).truth());
    case Kind::chain:
      return value_of_chain(operands, environment);
    case Kind::constant:
      break;
  }
  return constant;
}

bool Expression::picks_from_name() const {
  return kind == Kind::chain && operands[0].kind == Kind::name && operands[1].joined_by == Operator::index &&
         operands[1].kind == Kind::constant && operands[1].constant.is_text();
}

bool Expression::any_part(FunctionRef<bool(const Expression&)> holds) const {
  return holds(*this) || std::ranges::any_of(operands, [&](const Expression& part) { return part.any_part(holds); });
}

void Expression::list_names(std::vector<std::string>& names) const {
  if (kind == Kind::name) names.push_back(name);
  for (const Expression& operand : operands) operand.list_names(names);
}

}  // namespace wobble

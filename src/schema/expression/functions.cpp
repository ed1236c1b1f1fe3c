#include "schema/expression/functions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/aabb.hpp"
#include "base/assert.hpp"
#include "base/colour.hpp"
#include "base/function_ref.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "schema/reader.hpp"

namespace wobble {
namespace {

using Arguments = Function::Arguments;

int rank_of(const Value& value) { return !value.is_list() ? 0 : value.size() == 0 ? 1 : 1 + rank_of(value.item(0)); }

/// Broadcasting: lists combine item by item, and what is nested less deeply goes with each item of the other. So a
/// vector moves or scales each point of an outline.
Value item_by_item(const Value& left, const Value& right, Environment& environment,
                   FunctionRef<double(double, double)> combine) {
  const int left_rank = rank_of(left);
  const int right_rank = rank_of(right);
  if (left_rank + right_rank == 0) {
    const double first = left.number();
    return Value(combine(first, right.number()));
  }
  if (left_rank == right_rank && left.size() != right.size()) {
    throw InputError(fmt::format("{} does not go with {}", left.description(), right.description()));
  }
  const std::size_t count = (left_rank >= right_rank ? left : right).size();
  environment.spend(count * steps_per_item);
  std::vector<Value> items(count);
  for (std::size_t i = 0; i < count; ++i) {
    items[i] = item_by_item(left_rank >= right_rank ? left.item(i) : left,
                            right_rank >= left_rank ? right.item(i) : right, environment, combine);
  }
  return Value(std::move(items));
}

double divisor(double number) {
  if (number == 0) throw InputError("this divides by zero; guard it, as in if(n == 0, 0, 1 / n)");
  return number;
}

/// Whether two numbers differ only by the rounding of a few operations, as 0.1 + 0.2 and 0.3 do. They are printed
/// alike, so they must also compare alike. Whole numbers are exact.
bool are_close(double a, double b) {
  const bool are_whole = a == std::floor(a) && b == std::floor(b);
  return a == b || (!are_whole && std::abs(a - b) <= std::min(1e-15 * std::max(std::abs(a), std::abs(b)), 1e-6));
}

/// The whole number that it is close to, or else itself.
double snapped(double x) { return are_close(x, std::round(x)) ? std::round(x) : x; }

/// It has the divisor's sign, so that an index wraps round in both directions.
double floored_remainder(double number, double by) {
  const double rest = std::fmod(number, divisor(by));
  if (by != std::floor(by) && are_close(number, std::round(number / by) * by)) return 0;
  return rest != 0 && (rest < 0) != (by < 0) ? rest + by : rest;
}

/// A whole exponent goes by repeated squaring, which is exact where the result is.
double raised(double base, double exponent) {
  if (exponent < 0) divisor(base);
  if (exponent != std::floor(exponent)) {
    if (base < 0) throw InputError("a negative number has only whole powers");
    return exponent == 0.5 ? std::sqrt(base) : power(base, exponent);
  }
  double result = 1;
  for (double left = std::min(std::abs(exponent), 0x1p62); left > 0; left = std::floor(left / 2), base *= base) {
    if (std::fmod(left, 2) == 1) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

/// A long text is paid for by its length.
std::string text_in(const Value& value, Environment& environment) {
  std::string text = value.printed();
  environment.spend(text.size() / 16);
  return text;
}

bool are_equal(const Value& left, const Value& right, Environment& environment) {
  if (left.is_list() || right.is_list()) {
    if (!left.is_list() || !right.is_list() || left.size() != right.size()) return false;
    environment.spend(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (!are_equal(left.item(i), right.item(i), environment)) return false;
    }
    return true;
  }
  if (left.map() != nullptr || right.map() != nullptr)
    throw InputError("maps cannot be compared; pick a value of each");
  if (!left.is_text() || !right.is_text()) {
    const std::array numbers{left.if_number(), right.if_number()};
    return numbers[0] && numbers[1] ? are_close(*numbers[0], *numbers[1]) : numbers[0] == numbers[1];
  }
  return text_in(left, environment) == text_in(right, environment);
}

Value value_in_map(const Node& map, const std::string& key, Environment& environment) {
  environment.spend(map.entry_count());
  if (const Node* value = map.find(key)) return Value(*value);
  std::vector<std::string_view> keys(map.entry_count());
  for (std::size_t entry = 0; entry < keys.size(); ++entry) keys[entry] = map.key(entry).text;
  throw InputError(fmt::format("the map has no key {}; {}", quote(key), suggestion(key, keys)));
}

Value picked(const Value& from, const Value& which, Environment& environment) {
  if (from.map() != nullptr) return value_in_map(*from.map(), which.printed(), environment);
  if (!from.is_list()) throw InputError(fmt::format("{} is not a list or a map to pick from", from.description()));
  const std::string word = which.is_text() ? lower_case(which.printed()) : "";
  if (word == "last" && from.size() > 0) return from.item(from.size() - 1);
  const auto index = nearly_whole(word == "x" ? 0 : word == "y" ? 1 : word == "z" ? 2 : which.number());
  if (!index) throw InputError(fmt::format("the index {} is not whole; round it with floor()", which.printed()));
  if (*index < 0 || *index >= static_cast<double>(from.size())) {
    throw InputError(fmt::format("{} has no item {}; they are counted from 0, and list[i % len(list)] wraps round",
                                 from.description(), which.printed()));
  }
  return from.item(static_cast<std::size_t>(*index));
}

template <double (*function)(double)>
Value of_each(Arguments given, Environment& environment) {
  return item_by_item(given[0], Value(0.0), environment, [](double x, double) { return function(x); });
}

double sine(double degrees) { return sin(Angle{degrees}); }
double cosine(double degrees) { return cos(Angle{degrees}); }
double tangent(double degrees) {
  if (cosine(degrees) == 0) throw InputError(fmt::format("tan({}) is infinite", printed_number(degrees)));
  return sine(degrees) / cosine(degrees);
}
double square_root(double x) {
  if (x < 0) throw InputError(fmt::format("{} is negative, and has no square root", printed_number(x)));
  return std::sqrt(x);
}
double magnitude(double x) { return std::abs(x); }
double rounded_down(double x) { return std::floor(snapped(x)); }
double rounded_up(double x) { return std::ceil(snapped(x)); }
double rounded(double x) { return std::round(snapped(2 * x) / 2); }

Value arc_tangent(Arguments given, Environment& /*environment*/) {
  const double y = given[0].number();
  return Value(angle_of({given[1].number(), y}).degrees);
}

/// Of several numbers, or of one list.
template <int sign>
Value extreme(Arguments given, Environment& environment) {
  const bool of_list = given.size() == 1 && given[0].is_list();
  const std::size_t count = of_list ? given[0].size() : given.size();
  if (count == 0) throw InputError("an empty list has no least or greatest item");
  environment.spend(count);
  double most = -Aabb::endless;
  for (std::size_t i = 0; i < count; ++i)
    most = std::max(most, sign * (of_list ? given[0].item(i) : given[i]).number());
  return Value(sign * most);
}

Value clamped(Arguments given, Environment& environment) {
  const Value floored =
      item_by_item(given[0], given[1], environment, [](double x, double least) { return std::max(x, least); });
  return item_by_item(floored, given[2], environment, [](double x, double most) { return std::min(x, most); });
}

Value mixed(Arguments given, Environment& environment) {
  const double share = given[2].number();
  if (!given[0].is_text() || given[0].if_number()) {
    return item_by_item(given[0], given[1], environment, [&](double a, double b) { return mix(a, b, share); });
  }
  environment.spend(steps_per_item);
  const Colour from = parse_colour(given[0].printed());
  return Value(to_hex(mix(from, parse_colour(given[1].printed()), share)));
}

Value length_of(Arguments given, Environment& environment) {
  if (given[0].is_list()) return Value(static_cast<double>(given[0].size()));
  if (given[0].map() != nullptr) return Value(static_cast<double>(given[0].map()->entry_count()));
  const auto starts_a_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return Value(static_cast<double>(std::ranges::count_if(text_in(given[0], environment), starts_a_letter)));
}

Value with_fixed_digits(Arguments given, Environment& environment) {
  constexpr int most_digits = 20;
  const double number = given[0].number();
  const auto digits = nearly_whole(given[1].number());
  if (!digits || *digits < 0 || *digits > most_digits) {
    throw InputError(fmt::format("fixed() takes from 0 to {} digits, not {}", most_digits, given[1].printed()));
  }
  environment.spend(steps_per_item);
  // A half goes away from zero, as in `round`, also if the double is a hair short of it.
  const double halves = snapped(2 * std::abs(number) * raised(10, *digits));
  const bool is_half = halves < 1e14 && std::fmod(halves, 2) == 1;
  std::string text = fmt::format("{:.{}f}", is_half ? number * (1 + 4e-15) : number, static_cast<int>(*digits));
  if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return Value(std::move(text));
}

Value padded(Arguments given, Environment& environment) {
  constexpr int most_digits = 100;
  const auto width = nearly_whole(given[1].number());
  if (!width || *width < 0 || *width > most_digits) {
    throw InputError(fmt::format("pad() takes from 0 to {} digits, not {}", most_digits, given[1].printed()));
  }
  environment.spend(steps_per_item);
  if (!given[0].if_number()) throw InputError(fmt::format("pad() takes a number, not {}", given[0].description()));
  std::string text = text_in(given[0], environment);
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t digits = std::min(text.find('.'), text.size()) - sign;
  return Value(text.insert(sign, std::max(static_cast<std::size_t>(*width), digits) - digits, '0'));
}

/// Of several numbers, or of one list.
Value hypotenuse(Arguments given, Environment& environment) {
  const bool of_list = given.size() == 1 && given[0].is_list();
  const std::size_t count = of_list ? given[0].size() : given.size();
  environment.spend(count);
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += square((of_list ? given[0].item(i) : given[i]).number());
  return Value(std::sqrt(sum));
}

Value at_random(Arguments given, Environment& environment) {
  return item_by_item(given[0], given[1], environment,
                      [&](double least, double most) { return mix(least, most, environment.next_random()); });
}

}  // namespace

std::span<const Function> functions() {
  constexpr std::size_t any = -1;
  static constexpr std::array<Function, 19> all{{
      {"sin", "degrees", 1, 1, of_each<sine>},
      {"cos", "degrees", 1, 1, of_each<cosine>},
      {"tan", "degrees", 1, 1, of_each<tangent>},
      {"atan2", "y, x", 2, 2, arc_tangent},
      {"sqrt", "x", 1, 1, of_each<square_root>},
      {"hypot", "x, y", 1, any, hypotenuse},
      {"abs", "x", 1, 1, of_each<magnitude>},
      {"min", "a, b", 1, any, extreme<-1>},
      {"max", "a, b", 1, any, extreme<1>},
      {"clamp", "x, least, most", 3, 3, clamped},
      {"floor", "x", 1, 1, of_each<rounded_down>},
      {"ceil", "x", 1, 1, of_each<rounded_up>},
      {"round", "x", 1, 1, of_each<rounded>},
      {"mix", "a, b, share", 3, 3, mixed},
      {"len", "list", 1, 1, length_of},
      {"if", "condition, a, b", 3, 3},
      {"fixed", "x, digits", 2, 2, with_fixed_digits},
      {"pad", "x, digits", 2, 2, padded},
      {"random", "least, most", 2, 2, at_random},
  }};
  return all;
}

Value apply_operator(Operator which, const Value& left, const Value& right, Environment& environment) {
  const auto each = [&](auto combine) { return item_by_item(left, right, environment, combine); };
  const auto order = [&] {
    const double first = left.number();
    const double second = right.number();
    return are_close(first, second) ? std::partial_ordering::equivalent : first <=> second;
  };
  switch (which) {
    case Operator::add:
      return each([](double a, double b) { return a + b; });
    case Operator::subtract:
      return each([](double a, double b) { return a - b; });
    case Operator::multiply:
      return each([](double a, double b) { return a * b; });
    case Operator::divide:
      return each([](double a, double b) { return a / divisor(b); });
    case Operator::remainder:
      return each([](double a, double b) { return floored_remainder(a, b); });
    case Operator::power:
      return each([](double a, double b) { return raised(a, b); });
    case Operator::less:
      return Value(order() < 0);
    case Operator::at_most:
      return Value(order() <= 0);
    case Operator::greater:
      return Value(order() > 0);
    case Operator::at_least:
      return Value(order() >= 0);
    case Operator::equal:
      return Value(are_equal(left, right, environment));
    case Operator::unequal:
      return Value(!are_equal(left, right, environment));
    case Operator::index:
    case Operator::either:
    case Operator::both:
      break;
  }
  WOBBLE_ASSERT(which == Operator::index);
  return picked(left, right, environment);
}

}  // namespace wobble

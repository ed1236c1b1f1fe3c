// The values that rules set, and their ways there.
#pragma once

#include <variant>

#include "base/math.hpp"
#include "schema/expression/value.hpp"
#include "schema/keyed.hpp"

namespace wobble {

/// Any value that takes keys.
using Quantity = std::variant<double, Angle, Vec2, Vec3, Aabb, Colour>;

Quantity quantity_at(const Keyed& keyed, double time);
/// Reads a value as a quantity of the same type as `like`, whose vectors have so many components. Throws InputError.
Quantity quantity_from(const Value& value, const Quantity& like, int components);
/// A colour becomes a text.
Value value_from(const Quantity& quantity, int components);
/// An area is moved by a vector. Throws InputError.
Quantity sum_of(const Quantity& quantity, const Value& more, int components);
/// With each of its numbers in the range.
Quantity clamped(const Quantity& quantity, Range range);

/// From one value to another of the same type. Without a duration it is a jump.
struct Tween {
  Quantity from;
  Quantity to;
  double start = 0;
  double duration = 0;
  Easing ease;

  bool is_over(double time) const { return duration == 0 || has_reached(time, start + duration); }
  Quantity at(double time) const;
  /// Makes it the keys of a value, or a constant if it is over and the value was one.
  void write_to(const Keyed& keyed, double time) const;
};

}  // namespace wobble

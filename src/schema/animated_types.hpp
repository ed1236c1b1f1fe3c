// Values that change with time.
#pragma once

#include "anim/animated.hpp"
#include "anim/route.hpp"
#include "schema/types.hpp"

namespace wobble::types {

Type<Easing> easing();
Type<Repeat> repeat();

/// A constant or `{keys: [...]}`. T is double, Angle, Vec2, Vec3, Aabb or Colour.
template <class T>
Type<Animated<T>> animated(Type<T> type);

/// Whether it was written as a plain 0, or left at that.
template <class T>
bool is_zero(const Animated<T>& value) {
  return value.constant() && value.at(0) == T{};
}

/// A point, keys, or any other Route.
Type<Route> position();

}  // namespace wobble::types

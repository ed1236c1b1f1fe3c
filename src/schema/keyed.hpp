// How a rule reaches a value that takes keys, by its path in a record: `radius`, `motor.speed` or `fills.2`.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>

#include "anim/animated.hpp"
#include "base/aabb.hpp"
#include "base/colour.hpp"
#include "base/math.hpp"
#include "schema/form.hpp"

namespace wobble {

struct Keyed {
  std::variant<Animated<double>*, Animated<Angle>*, Animated<Vec2>*, Animated<Vec3>*, Animated<Aabb>*,
               Animated<Colour>*>
      value;
  /// Of each of its numbers.
  Range range;
  /// The record had no such value, so there is none to go on from.
  bool is_new = false;
};

/// What is left of a path, in lower case and with dots between its keys.
struct KeyedPath {
  std::string_view keys;
  /// What is written in another form, such as a route or a gradient, becomes the value that it has at this time.
  double time = 0;

  bool empty() const { return keys.empty(); }
  std::string_view first() const { return keys.substr(0, keys.find('.')); }
  KeyedPath rest() const { return {keys.substr(std::min(first().size() + 1, keys.size())), time}; }
};

/// It may change the T, so give it a copy. It is empty for a type that holds nothing with keys.
template <class T>
using KeyedFinder = std::function<std::optional<Keyed>(T&, KeyedPath)>;

/// The same for a T, or an optional or boxed one.
template <class Holder, class T>
std::optional<Keyed> find_keyed_in(Holder& holder, const KeyedFinder<T>& find, KeyedPath path) {
  if constexpr (std::is_same_v<Holder, T>) {
    return find(holder, path);
  } else if constexpr (requires {
                         { *holder } -> std::same_as<T&>;
                         holder = T{};
                       }) {
    if (holder) return find(*holder, path);
    if (!path.empty()) return std::nullopt;
    holder = T{};
    std::optional<Keyed> found = find(*holder, path);
    if (found) found->is_new = true;
    return found;
  } else {
    return std::nullopt;
  }
}

template <class Holder, class T>
KeyedFinder<Holder> finder_through(KeyedFinder<T> find) {
  if (!find) return {};
  return [find = std::move(find)](Holder& holder, KeyedPath path) { return find_keyed_in(holder, find, path); };
}

}  // namespace wobble

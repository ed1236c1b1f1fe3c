#include "scene/population/tween.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

Vec3 vector_from(const Value& value, int components) {
  if (!value.is_list() || std::cmp_not_equal(value.size(), components)) {
    throw InputError(fmt::format("it takes {}, not {}", components == 2 ? "[x, y]" : "[x, y, z]", value.description()));
  }
  Vec3 vector;
  for (int axis = 0; axis < components; ++axis) vector[axis] = value.item(axis).number();
  return vector;
}

Aabb area_from(const Value& value, int components) {
  if (!value.is_list() || value.size() != 2 || !value.item(0).is_list())
    throw InputError(fmt::format("it takes two opposite corners, not {}", value.description()));
  const Vec3 first = vector_from(value.item(0), components);
  return Aabb::between(first, vector_from(value.item(1), components));
}

Colour colour_from(const Value& value) {
  if (!value.is_text())
    throw InputError(fmt::format("it takes a colour such as \"#ff8000\", not {}", value.description()));
  return equal_ignoring_case(value.printed(), "none") ? colours::transparent : parse_colour(value.printed());
}

Value list_from(Vec3 vector, int components) {
  std::vector<Value> items(components);
  for (int axis = 0; axis < components; ++axis) items[axis] = Value(vector[axis]);
  return Value(std::move(items));
}

}  // namespace

Quantity quantity_at(const Keyed& keyed, double time) {
  return std::visit([&](const auto* value) { return Quantity(value->at(time)); }, keyed.value);
}

Quantity quantity_from(const Value& value, const Quantity& like, int components) {
  return std::visit(Overloaded{[&](double) { return Quantity(value.number()); },
                               [&](Angle) { return Quantity(Angle{value.number()}); },
                               [&](Vec2) { return Quantity(vector_from(value, 2).xy()); },
                               [&](Vec3) { return Quantity(vector_from(value, components)); },
                               [&](const Aabb&) { return Quantity(area_from(value, components)); },
                               [&](const Colour&) { return Quantity(colour_from(value)); }},
                    like);
}

Value value_from(const Quantity& quantity, int components) {
  return std::visit(
      Overloaded{[](double number) { return Value(number); }, [](Angle angle) { return Value(angle.degrees); },
                 [](Vec2 pair) { return list_from(to_vec3(pair), 2); },
                 [&](Vec3 vector) { return list_from(vector, components); },
                 [&](const Aabb& area) {
                   return Value(std::vector{list_from(area.min, components), list_from(area.max, components)});
                 },
                 [](const Colour& colour) { return Value(to_hex(colour)); }},
      quantity);
}

Quantity sum_of(const Quantity& quantity, const Value& more, int components) {
  return std::visit(
      Overloaded{[&](const Aabb& area) { return Quantity(area.moved(vector_from(more, components))); },
                 [](const Colour&) -> Quantity { throw InputError("nothing can be added to a colour; use 'set'"); },
                 [&]<class T>(const T& plain) {
                   return Quantity(plain + std::get<T>(quantity_from(more, plain, components)));
                 }},
      quantity);
}

Quantity clamped(const Quantity& quantity, Range range) {
  const auto number = [&](double x) {
    return range.contains(x) ? x : std::clamp(x, range.min + (range.min_excluded ? 1e-6 : 0), range.max);
  };
  const auto vector = [&](Vec3 v) { return Vec3{number(v.x), number(v.y), v.z == 0 ? 0 : number(v.z)}; };
  return std::visit(Overloaded{[&](double x) { return Quantity(number(x)); },
                               [&](Angle angle) { return Quantity(Angle{number(angle.degrees)}); },
                               [&](Vec2 pair) { return Quantity(vector(to_vec3(pair)).xy()); },
                               [&](Vec3 v) { return Quantity(vector(v)); },
                               [&](const Aabb& area) { return Quantity(Aabb{vector(area.min), vector(area.max)}); },
                               [](const Colour& colour) { return Quantity(colour); }},
                    quantity);
}

Quantity Tween::at(double time) const {
  if (is_over(time)) return to;
  const double share = ease((time - start) / duration);
  return std::visit([&]<class T>(const T& first) { return Quantity(mix(first, std::get<T>(to), share)); }, from);
}

void Tween::write_to(const Keyed& keyed, double time) const {
  const auto write = [&]<class T>(Animated<T>* value) {
    using Keys = std::vector<typename Animated<T>::Key>;
    const T& last = std::get<T>(to);
    if (!is_over(time)) {
      *value = Animated<T>(Keys{{start, std::get<T>(from), {}}, {start + duration, last, ease}});
    } else {
      // A body whose position has keys is not pushed, and must not fall now that they have ended.
      *value = value->constant() ? Animated<T>(last) : Animated<T>(Keys{{start, last, {}}, {start, last, {}}});
    }
  };
  std::visit(write, keyed.value);
}

}  // namespace wobble

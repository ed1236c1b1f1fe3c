// The members of a type, as a tuple of references, so that code can walk state that is declared only once.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace wobble {

/// Converts to any type, so an aggregate has as many members as there can be of these in its initializer.
struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class Aggregate, class... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Aggregate{Members{}..., AnyMember{}}; }) {
    return member_count<Aggregate, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

/// A class lists its members, apart from scratch space, in
///     static auto members(auto& self) { return std::tie(self.a_, self.b_); }
template <class T>
  requires requires(T& value) { T::members(value); }
auto members_of(T& value) {
  return T::members(value);
}

template <class T>
  requires std::is_empty_v<T>
std::tuple<> members_of(T& /*value*/) {
  return {};
}

// An aggregate needs no list. C++20 cannot bind a pack of names, so each count has an overload.
#define WOBBLE_MEMBERS(count, ...)                                                        \
  template <class T>                                                                      \
    requires(std::is_aggregate_v<T> && member_count<std::remove_const_t<T>>() == (count)) \
  auto members_of(T& value) {                                                             \
    auto& [__VA_ARGS__] = value;                                                          \
    return std::tie(__VA_ARGS__);                                                         \
  }
WOBBLE_MEMBERS(1, a)
WOBBLE_MEMBERS(2, a, b)
WOBBLE_MEMBERS(3, a, b, c)
WOBBLE_MEMBERS(4, a, b, c, d)
WOBBLE_MEMBERS(5, a, b, c, d, e)
WOBBLE_MEMBERS(6, a, b, c, d, e, f)
WOBBLE_MEMBERS(7, a, b, c, d, e, f, g)
WOBBLE_MEMBERS(8, a, b, c, d, e, f, g, h)
WOBBLE_MEMBERS(9, a, b, c, d, e, f, g, h, i)
WOBBLE_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
WOBBLE_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
WOBBLE_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
WOBBLE_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
WOBBLE_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
WOBBLE_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
WOBBLE_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
WOBBLE_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
WOBBLE_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
WOBBLE_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
WOBBLE_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
WOBBLE_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
WOBBLE_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
WOBBLE_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
WOBBLE_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
WOBBLE_MEMBERS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
WOBBLE_MEMBERS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
WOBBLE_MEMBERS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa)
WOBBLE_MEMBERS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab)
#undef WOBBLE_MEMBERS

}  // namespace wobble

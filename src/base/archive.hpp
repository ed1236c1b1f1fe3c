// Saving and loading of any value that is made of numbers, standard containers and what base/members.hpp can walk.
//
// Only numbers are written, so padding never shows and equal states give equal bytes, which may be hashed. The bytes
// are for the same build of the program, and are no stable format.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "base/boxed.hpp"
#include "base/error.hpp"
#include "base/members.hpp"

namespace wobble {

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class ArchiveWriter {
 public:
  std::string bytes;

  template <class T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::sized_range<T>) {
      if constexpr (!requires { std::tuple_size<T>::value; }) write(std::uint64_t{value.size()});
      if constexpr (std::ranges::contiguous_range<T> && Number<std::ranges::range_value_t<T>>) {
        bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof *value.data());
      } else {
        for (const auto& item : value) write(item);
      }
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](const auto&... members) { (write(members), ...); }, value);
    } else if constexpr (requires { *value; }) {
      static_assert(!std::is_pointer_v<T>, "what it points to is not its own");
      write(static_cast<bool>(value));
      if (value) write(*value);
    } else {
      write(members_of(value));
    }
  }

  template <class... T>
  void write(const std::variant<T...>& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& alternative) { write(alternative); }, value);
  }
};

/// Reads over a value. Items and optional values that have no default constructor must be there already. Throws
/// InputError.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  void expect_end() const { require(rest_.empty()); }

  template <class T>
  void read(T& value) {
    if constexpr (Number<T>) {
      read_bytes(&value, sizeof value);
    } else if constexpr (std::ranges::sized_range<T>) {
      for (auto& item : value) read(item);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](auto&... members) { (read(members), ...); }, value);
    } else {
      auto members = members_of(value);
      read(members);
    }
  }

  template <class T, class Allocator>
  void read(std::vector<T, Allocator>& items) {
    const std::size_t size = next_size();
    if constexpr (std::is_default_constructible_v<T>) items.resize(size);
    require(items.size() == size);
    if constexpr (Number<T>) {
      read_bytes(items.data(), size * sizeof(T));
    } else {
      for (T& item : items) read(item);
    }
  }
  template <class T>
  void read(std::deque<T>& items) {
    items.resize(next_size());
    for (T& item : items) read(item);
  }
  void read(std::string& text) {
    text.resize(next_size());
    read_bytes(text.data(), text.size());
  }
  void read(std::vector<bool>& items) {
    items.resize(next_size());
    for (std::vector<bool>::reference item : items) item = next<bool>();
  }
  template <class T>
  void read(std::set<T>& items) {
    const auto list = next<std::vector<T>>();
    items = {list.begin(), list.end()};
  }
  template <class Key, class T>
  void read(std::map<Key, T>& items) {
    const auto list = next<std::vector<std::pair<Key, T>>>();
    items = {list.begin(), list.end()};
  }
  template <class T>
  void read(std::optional<T>& value) {
    if (!next<bool>()) return value.reset();
    // Clang's is_default_constructible stays false for a nested type that an optional member of its owner asked about.
    if constexpr (requires { T{}; }) value.emplace(T{});
    require(value.has_value());
    read(*value);
  }
  template <class T>
  void read(Boxed<T>& value) {
    std::optional<T> plain = value ? std::optional(*value) : std::nullopt;
    read(plain);
    value = plain ? Boxed<T>(std::move(*plain)) : Boxed<T>();
  }
  /// What was shared becomes a copy.
  template <class T>
  void read(std::shared_ptr<T>& value) {
    value = next<bool>() ? std::make_shared<T>(next<std::remove_const_t<T>>()) : nullptr;
  }
  template <class... T>
  void read(std::variant<T...>& value) {
    const auto wanted = next<std::uint8_t>();
    std::size_t index = 0;
    require(((index++ == wanted && (value = next<T>(), true)) || ...));
  }

 private:
  static void require(bool sound) {
    if (!sound) throw InputError("this saved state is cut short, or belongs to another scene; delete it");
  }

  void read_bytes(void* to, std::size_t size) {
    require(rest_.size() >= size);
    rest_.remove_prefix(rest_.copy(static_cast<char*>(to), size));
  }
  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }
  /// Each item takes at least a byte.
  std::size_t next_size() {
    const auto size = next<std::uint64_t>();
    require(size <= rest_.size());
    return size;
  }

  std::string_view rest_;
};

}  // namespace wobble

// Saving and loading of any value that is made of numbers, standard containers and what base/members.hpp can walk.
//
// Only numbers are written, so padding never shows and equal states give equal bytes, which may be hashed. The bytes
// are for the same build of the program, and are no stable format.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <variant>
#include <vector>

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
      for (const auto& item : value) write(item);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](const auto&... members) { (write(members), ...); }, value);
    } else if constexpr (requires { *value; }) {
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

/// Reads over a value. Items that have no default constructor must be there already. Throws InputError.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  void expect_end() const { require(rest_.empty()); }

  template <class T>
  void read(T& value) {
    if constexpr (Number<T>) {
      require(rest_.size() >= sizeof value);
      rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
      rest_.remove_prefix(sizeof value);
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
    for (T& item : items) read(item);
  }
  void read(std::string& text) {
    text.resize(next_size());
    for (char& letter : text) read(letter);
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
    value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
  }
  /// What was shared becomes a copy.
  template <class T>
  void read(std::shared_ptr<const T>& value) {
    value = next<bool>() ? std::make_shared<T>(next<T>()) : nullptr;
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

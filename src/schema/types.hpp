// The plain values of a scene, and the ways to combine them.
#pragma once

#include <filesystem>
#include <memory>

#include "base/aabb.hpp"
#include "base/colour.hpp"
#include "base/math.hpp"
#include "schema/fields.hpp"

namespace wobble::types {

Type<double> number(Range range = {}, std::string unit = {});
inline Type<double> pixels(Range range = Range::at_least(0)) { return number(range, "px"); }
inline Type<double> share() { return number(Range::share()); }
Type<int> integer(Range range = {});
Type<Angle> degrees(Range range = {});
Type<bool> boolean();
Type<std::string> text();
Type<Colour> colour();

/// Seconds, or a number with `s`, `ms`, `f` (frames) or `b` (beats).
Type<Rational> exact_time(Range range = Range::at_least(0));
Type<double> time(Range range = Range::at_least(0));
/// A time at which something happens to an object, as opposed to a span: `stagger` delays it.
Type<double> moment(Range range = Range::at_least(0));
Type<Rational> frame_rate();

/// As many numbers as the scene has dimensions.
Type<Vec3> vector(const std::string& unit = "px", Range range = {});
/// Two numbers in any scene.
Type<Vec2> pair(const std::string& unit = "px", Range range = {});
/// Two opposite corners.
Type<Aabb> area();

/// An existing file, relative to the text that names it.
Type<std::filesystem::path> file();
Type<std::shared_ptr<const Texture>> picture();
/// The name of one object, which is given in full: inside a copy of a group, with that copy's ending.
Type<std::string> object_name();
/// A name or a list of names. Each stands for all of its copies, and a group's for its members too.
Type<ObjectSet> object_set();

/// Whether `node` is this word, in any letter case.
bool is_word(const Node& node, std::string_view word);
/// Whether `boolean()` would accept it.
bool is_boolean(const Node& node);
FormPtr words(std::vector<std::string> choices);
/// The position of `node` among the form's choices.
std::size_t read_choice(const Node& node, const Reader& reader, const Form& form);

template <class T>
Type<T> choice(const std::vector<std::pair<std::string, T>>& options) {
  std::vector<std::string> names;
  names.reserve(options.size());
  for (const auto& option : options) names.push_back(option.first);
  const FormPtr form = words(std::move(names));
  return {
      form,
      [form, options](const Node& node, Reader& reader) { return options[read_choice(node, reader, *form)].second; },
      [options](const T& value) {
        for (const auto& [name, meaning] : options) {
          if (meaning == value) return name;
        }
        return std::string();
      }};
}

/// The item of a list that a step of a path names: by its number, or by nothing if it is alone. Otherwise `count`.
std::size_t item_named(std::string_view step, std::size_t count);

/// Throws a Diagnostic unless `node` is a list of a length that the form allows.
void require_list(const Node& node, const Reader& reader, const Form& form);

template <class T>
Type<std::vector<T>> list(Type<T> item, std::size_t min_items = 0, std::size_t max_items = Form{}.max_items) {
  const FormPtr form =
      make_form({.kind = Form::Kind::list, .parts = {item.form}, .min_items = min_items, .max_items = max_items});
  Type<std::vector<T>> type{form, [form, read = std::move(item.read)](const Node& node, Reader& reader) {
                              require_list(node, reader, *form);
                              std::vector<T> items;
                              items.reserve(node.children.size());
                              for (const Node* child : node.children) {
                                reader.diagnostics.attempt(child->place,
                                                           [&] { items.push_back(read(*child, reader)); });
                              }
                              return items;
                            }};
  if (item.find_keyed) {
    type.find_keyed = [find = std::move(item.find_keyed)](std::vector<T>& items, KeyedPath path) {
      const std::size_t index = item_named(path.first(), items.size());
      return index < items.size() ? find(items[index], path.rest()) : std::nullopt;
    };
  }
  return type;
}

/// A list, or one item by itself. The item must not be written as a list.
template <class T>
Type<std::vector<T>> one_or_more(const Type<T>& item) {
  const Type<std::vector<T>> several = list(item, 1);
  return {any_of({item.form, several.form}),
          [item, several](const Node& node, Reader& reader) {
            return node.is_list() ? several.read(node, reader) : std::vector<T>{item.read(node, reader)};
          },
          {},
          several.find_keyed};
}

/// Reads a T and makes a Result of it with `convert(T, Node, Reader)`, which is not called after a mistake.
template <class Result, class T, class Convert>
Type<Result> converted(Type<T> type, Convert convert) {
  return {type.form, [read = std::move(type.read), convert](const Node& node, Reader& reader) -> Result {
            const std::size_t diagnostics_before = reader.diagnostics.count();
            T value = read(node, reader);
            if (reader.diagnostics.count() != diagnostics_before) return Result{};
            return convert(std::move(value), node, reader);
          }};
}

/// A T, or the word `none`.
template <class T>
Type<std::optional<T>> or_none(Type<T> type) {
  return {any_of({type.form, words({"none"})}),
          [read = std::move(type.read)](const Node& node, Reader& reader) -> std::optional<T> {
            if (is_word(node, "none")) return std::nullopt;
            return read(node, reader);
          },
          [show = std::move(type.show)](const std::optional<T>& value) {
            return !value ? std::string("none") : show ? show(*value) : std::string();
          },
          finder_through<std::optional<T>>(std::move(type.find_keyed))};
}

}  // namespace wobble::types

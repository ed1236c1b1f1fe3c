#include "kinds/common/repeat.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "schema/expression/expression.hpp"
#include "schema/types.hpp"

namespace wobble {
namespace {

struct RepeatKeys : Copies {
  std::optional<int> written_count;
};

struct Spacing {
  Vec3 step;
  double stagger = 0;
};

Type<std::string> expression_name() {
  Type<std::string> type =
      types::converted<std::string>(types::text(), [](const std::string& name, const Node& node, const Reader& reader) {
        if (!is_free_name(name)) {
          reader.refuse(node, "a name of letters, digits and underscores, such as row");
        }
        return lower_case(name);
      });
  type.show = [](const std::string& name) { return name; };
  return type;
}

Type<const Node*> any_list() {
  const FormPtr form = make_form({.kind = Form::Kind::list, .summary = "list", .parts = {make_form({})}});
  return {form, [form](const Node& node, Reader& reader) {
            types::require_list(node, reader, *form);
            return &node;
          }};
}

Type<int> copy_count() { return types::integer(Range::at_least(0)); }

const Type<Spacing>& spacing_type() {
  static const Type<Spacing> type =
      Fields<Spacing>()
          .add("step", &Spacing::step, types::vector(), "Moves each copy on from the last.")
          .add("stagger", &Spacing::stagger, types::time(),
               "Delays each copy's `start`, keys and routes by this much more than the last. Its `end` stays.")
          .type();
  return type;
}

void complete_copies(RepeatKeys& keys, const Written& written) {
  if (keys.written_count.has_value() == (keys.each != nullptr)) {
    written.complain("count", "a 'repeat' has either a 'count', such as 10, or 'each', such as [red, blue]");
  }
  if (keys.each != nullptr && keys.index == keys.item) written.complain("as", "'as' and 'index' need different names");
  if (keys.each == nullptr && written.has("as")) {
    written.warn("as", "'as' has no effect without 'each'; remove it, or name the copy's number with 'index'");
  }
  keys.count = keys.each != nullptr ? keys.each->children.size() : keys.written_count.value_or(0);
}

const Type<RepeatKeys>& repeat_keys_type() {
  static const Type<RepeatKeys> type = [] {
    Fields<RepeatKeys> fields("repeat",
                              "Copies of an object. Those of `domino` are `domino_0`, `domino_1` and so on, unless the "
                              "name's expression tells them apart. A number alone stands for `count`.");
    fields.add("count", &RepeatKeys::written_count, copy_count(), "How many.")
        .add("each", &RepeatKeys::each, any_list(), "In place of `count`: one copy for each of these values.")
        .add("index", &RepeatKeys::index, expression_name(), "What expressions call the copy's number, from 0.")
        .add("as", &RepeatKeys::item, expression_name(), "What they call its value from `each`.");
    for (const Form::Field& field : spacing_type().form->fields) fields.mention(field);
    return fields.finish(complete_copies).type();
  }();
  return type;
}

Copies copies_in(const Node& node, Reader& reader) {
  if (node.is_map()) return repeat_keys_type().read(node, reader);
  if (!Value(node).if_number())
    reader.refuse(node, "a count, or a map such as {count: 5, step: [30, 0]} or {each: [a, b]}");
  return {.count = static_cast<std::uint32_t>(copy_count().read(node, reader))};
}

}  // namespace

std::optional<Copies> read_copies(const Node& key, const Node& repeat, Reader& reader) {
  struct Repeated {
    Copies copies;
  };
  // As a map's entry, so that messages name the key.
  static const Type<Repeated> type =
      Fields<Repeated>().add("repeat", &Repeated::copies, Type<Copies>{make_form({}), copies_in}, "").type();
  const std::size_t mistakes_before = reader.diagnostics.count();
  Repeated read = type.read({.place = key.place, .children = {&key, &repeat}, .kind = Node::Kind::map}, reader);
  return reader.diagnostics.count() == mistakes_before ? std::optional(std::move(read.copies)) : std::nullopt;
}

const Node& without_copies(const Node& repeat, Document& document) {
  std::vector<const Node*> entries;
  for (const Form::Field& field : spacing_type().form->fields) {
    const std::size_t entry = repeat.entry_of(field.key);
    if (entry < repeat.entry_count()) entries.insert(entries.end(), {&repeat.key(entry), &repeat.value(entry)});
  }
  return document.collection(repeat.place, Node::Kind::map, std::move(entries));
}

double read_stagger(const Node& object, Reader& reader) {
  const Node* const repeat = object.find("repeat");
  const std::size_t entry = repeat != nullptr ? repeat->entry_of("stagger") : 0;
  if (repeat == nullptr || entry == repeat->entry_count()) return 0;
  const Node alone{.children = {&repeat->key(entry), &repeat->value(entry)}, .kind = Node::Kind::map};
  return spacing_type().read(alone, reader).stagger;
}

Type<Vec3> types::repeat_offset() {
  return {any_of({copy_count().form, repeat_keys_type().form}), [](const Node& node, Reader& reader) {
            return spacing_type().read(node, reader).step * reader.context.nesting.copy;
          }};
}

}  // namespace wobble

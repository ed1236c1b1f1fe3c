#include "scene/object_list.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "base/text.hpp"
#include "kinds/common/repeat.hpp"
#include "schema/types.hpp"

namespace wobble {
namespace {

void check_object_count(std::size_t count, Place place) {
  if (count <= max_objects) return;
  throw Diagnostic(place,
                   fmt::format("the scene has at least {} objects, and the limit is {}; use fewer, or `count` for "
                               "many of a kind",
                               count, max_objects));
}

/// Finds the objects as they are written, and names those that have no name by their type and their number among it.
class Outliner {
 public:
  explicit Outliner(Variables& variables) : variables_(variables) {}

  std::vector<WrittenObject> outline(const Node& scene) {
    std::vector<WrittenObject> objects = members_of(scene, 0);
    name_by_default(objects);
    return objects;
  }

 private:
  /// Empty unless it is the same for all copies.
  std::string text_of(const Node& object, std::string_view key) {
    const Node* const value = object.find(key);
    return value != nullptr && variables_.is_closed(*value) ? variables_.substituted(*value).text : "";
  }

  std::vector<WrittenObject> members_of(const Node& holder, std::size_t depth) {
    if (holder.find("objects") == nullptr) return {};
    const Node& list = variables_.opened(*holder.find("objects"));
    if (!list.is_list()) return {};
    check_depth(2 * depth, list.place);
    if (list.children.size() > max_objects) check_object_count(list.children.size(), list.children[max_objects]->place);
    std::vector<WrittenObject> members;
    for (const Node* item : list.children) {
      check_object_count(++count_, item->place);
      const Node& object = variables_.opened(*item);
      WrittenObject& member = members.emplace_back(WrittenObject{&object, text_of(object, "name")});
      names_.insert(member.name);
      if (equal_ignoring_case(text_of(object, "type"), "group")) member.members = members_of(object, depth + 1);
    }
    return members;
  }

  void name_by_default(std::vector<WrittenObject>& objects) {
    for (WrittenObject& object : objects) {
      std::string type = lower_case(text_of(*object.node, "type"));
      if (type.empty()) type = "object";
      std::string name = type + std::to_string(++counts_[type]);
      if (object.node->find("name") == nullptr) {
        while (names_.contains(name)) name = type + std::to_string(++counts_[type]);
        object.name = name;
      }
      name_by_default(object.members);
    }
  }

  Variables& variables_;
  std::size_t count_ = 0;
  std::set<std::string> names_;
  std::map<std::string, int> counts_;
};

class Lister {
 public:
  Lister(AmendObject amend, Variables& variables, Document& document, Diagnostics& diagnostics)
      : amend_(amend), variables_(variables), document_(document), diagnostics_(diagnostics), reader_(diagnostics) {}

  ObjectNames list(std::span<const WrittenObject> written) {
    for (const WrittenObject& object : written) add(object, std::nullopt);
    return {std::move(objects_), std::move(absent_)};
  }

 private:
  using Group = std::optional<ObjectId>;

  void add(const WrittenObject& written, Group group) {
    variables_.spend(steps_per_item);
    const Node* node = &variables_.opened(*written.node);
    if (!written.members.empty()) node = &without_members(*node);
    const std::size_t entry = node->entry_of("repeat");
    if (entry == node->entry_count()) return add_copy(written, *node, group, std::nullopt);

    const Node& key = node->key(entry);
    const Node& plan = variables_.substituted(node->value(entry), written.name + endings(0), "repeat");
    const Copies copies = read_copies(key, plan, reader_).value_or(Copies{});
    if (copies.count == 0) return note_absent(written);
    check_object_count(objects_.size() + still_to_come_ + copies.count, plan.place);

    const Node& model = document_.with_entry(*node, key, without_copies(plan, document_));
    const int level = static_cast<int>(copy_numbers_.size());
    still_to_come_ += copies.count;
    for (std::uint32_t copy = 0; copy < copies.count; ++copy) {
      --still_to_come_;
      copy_numbers_.push_back(copy);
      variables_.bind(copies.index, Value(1.0 * copy), level);
      if (copies.each != nullptr) variables_.bind(copies.item, Value(*copies.each->children[copy]), level);
      add_copy(written, variables_.opened(model), group, copy);
      variables_.unbind(level);
      copy_numbers_.pop_back();
    }
  }

  void add_copy(const WrittenObject& written, const Node& node, Group group, std::optional<std::uint32_t> copy) {
    check_object_count(objects_.size() + still_to_come_ + 1, node.place);
    ListedObject object{.written = written.node, .name = written.name, .copy = copy, .group = group};
    const Node* name = node.find("name");
    if (name != nullptr) {
      variables_.take_levels_used();
      name = &variables_.substituted(*name, endings(0), "name");
      object.name = name->style == Node::Style::number ? Value(*name).printed() : name->text;
      object.levels_in_stem = variables_.take_levels_used();
    }
    object.stem_length = object.name.size();
    object.name += endings(object.levels_in_stem);
    check_name(object, name != nullptr ? *name : node, name != nullptr);

    object.node = &variables_.substituted(node, object.name);
    object.node = &amend_(object);
    values_ += object.node->values;
    check_values(values_, node.place);

    const std::size_t id = objects_.size();
    objects_.push_back(std::move(object));
    for (const WrittenObject& member : written.members) add(member, static_cast<ObjectId>(id));
    objects_[id].end = objects_.size();
  }

  void check_name(const ListedObject& object, const Node& at, bool is_written) {
    if (is_written && (!at.is_scalar() || object.stem_length == 0 || object.name.find('.') != std::string::npos)) {
      diagnostics_.add_once(at.place, fmt::format("a name is a word without dots, not {}", quote(at.text)));
      return;
    }
    const auto [first, fresh] = taken_.emplace(object.name, object.written);
    if (fresh || !doubled_.insert(object.written).second) return;
    const Place other = first->second->place;
    diagnostics_.add(
        at.place,
        first->second == object.written && !copy_numbers_.empty()
            ? fmt::format("two copies are called {}; use their index in the name", quote(object.name))
            : fmt::format("the object on line {}{} is also called {}; rename one", other.line(),
                          other.source == at.place.source ? "" : " of " + other.source->name, quote(object.name)));
  }

  /// Those of the repeats under way, but for the levels whose bits are in `left_out`.
  std::string endings(std::uint64_t left_out) const {
    std::string text;
    for (std::size_t level = 0; level < copy_numbers_.size(); ++level) {
      if ((left_out >> level & 1) == 0) text += "_" + std::to_string(copy_numbers_[level]);
    }
    return text;
  }

  const Node& without_members(const Node& group) {
    const Node*& bare = bare_groups_[&group];
    const Node& key = group.key(group.entry_of("objects"));
    if (bare == nullptr) bare = &document_.with_entry(group, key, document_.nothing(key.place));
    return *bare;
  }

  void note_absent(const WrittenObject& written) {
    variables_.spend(steps_per_item);
    absent_.insert(written.name);
    for (const WrittenObject& member : written.members) note_absent(member);
  }

  AmendObject amend_;
  Variables& variables_;
  Document& document_;
  Diagnostics& diagnostics_;
  Reader reader_;

  std::vector<ListedObject> objects_;
  std::set<std::string> absent_;
  /// Of the repeats under way, from the outermost.
  std::vector<std::uint32_t> copy_numbers_;
  /// The copies that those have yet to make.
  std::size_t still_to_come_ = 0;
  std::size_t values_ = 0;

  // These are only searched.
  std::unordered_map<std::string, const Node*> taken_;
  std::set<const Node*> doubled_;
  std::map<const Node*, const Node*> bare_groups_;
};

}  // namespace

std::vector<WrittenObject> written_objects(const Node& scene, Variables& variables) {
  return Outliner(variables).outline(scene);
}

ObjectNames list_objects(std::span<const WrittenObject> written, AmendObject amend, Variables& variables,
                         Document& document, Diagnostics& diagnostics) {
  return Lister(amend, variables, document, diagnostics).list(written);
}

}  // namespace wobble

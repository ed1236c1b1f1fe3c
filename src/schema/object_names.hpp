// What an object's name stands for, once repeats and groups are written out.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "schema/document.hpp"

namespace wobble {

/// An object's place in the scene's list. The simulation gives it its values.
enum class ObjectId : std::uint32_t;

/// In rising order. Equal sets are shared, since each of many copies may name all the others.
using ObjectSet = std::shared_ptr<const std::vector<ObjectId>>;

/// One of the scene's objects, before it is read. A group comes before its members.
struct ListedObject {
  /// With everything substituted, and without a group's `objects`.
  const Node* node = nullptr;
  /// The same for all copies of one object.
  const Node* written = nullptr;
  /// With an ending, such as `_3`, for each repeat of its own or of a group round it, from the outermost.
  std::string name;
  /// How much of the name comes before those.
  std::size_t stem_length = 0;
  /// A bit for each of those repeats that gives no ending, because the name's expression uses its index or item.
  std::uint64_t levels_in_stem = 0;
  /// Which copy it is, if it has a `repeat`.
  std::optional<std::uint32_t> copy;
  std::optional<ObjectId> group;
  /// It and its members, at any depth, are the objects before this one.
  std::size_t end = 0;
};

/// A name without some of its endings stands for all the copies that have it. Inside a copy of a group, names go
/// without that copy's ending, and stand for its own members.
class ObjectNames {
 public:
  ObjectNames() = default;
  /// `absent` are the names of which a repeat has made no copy.
  ObjectNames(std::vector<ListedObject> objects, std::set<std::string> absent)
      : objects_(std::move(objects)), absent_(std::move(absent)) {}

  std::span<const ListedObject> objects() const { return objects_; }

  /// The one object of this name, as seen from inside `group`. Throws InputError.
  ObjectId one(const std::string& name, std::optional<ObjectId> group);
  /// All copies of that name, without their members. Throws InputError.
  const std::vector<ObjectId>& copies(const std::string& name) { return find(name, std::nullopt); }
  bool has(const std::string& name);
  /// All that the names stand for, with the members of each group among them. Throws a Diagnostic.
  ObjectSet all(std::span<const Node* const> names, std::optional<ObjectId> group);

 private:
  /// A name, and the copy of a group in which it has a meaning of its own, if any.
  using Key = std::pair<std::optional<ObjectId>, std::string>;
  using Copies = std::vector<ObjectId>;

  const ListedObject& operator[](ObjectId id) const { return objects_[static_cast<std::size_t>(id)]; }
  void make_index();
  void add_to_index(ObjectId id);
  /// Throws InputError.
  const Copies& find(const std::string& name, std::optional<ObjectId> group);

  std::vector<ListedObject> objects_;
  std::set<std::string> absent_;
  /// Made when a name is first looked up.
  std::map<Key, Copies> index_;
  std::map<std::vector<const Copies*>, ObjectSet> sets_;
  std::size_t set_members_ = 0;
};

/// The message for a name that is not among `names`, with a suggestion.
std::string no_such_object(std::string_view name, const std::vector<std::string>& names);

}  // namespace wobble

#include "schema/object_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "schema/reader.hpp"

namespace wobble {

std::string no_such_object(std::string_view name, const std::vector<std::string>& names) {
  return fmt::format("no object is called {}; {}", quote(name), suggestion(name, {names.begin(), names.end()}));
}

void ObjectNames::add_to_index(ObjectId id) {
  const ListedObject& object = (*this)[id];
  std::vector<ObjectId> repeats;
  for (std::optional<ObjectId> outer = id; outer; outer = (*this)[*outer].group) {
    if ((*this)[*outer].copy) repeats.insert(repeats.begin(), *outer);
  }
  // Seen from inside the first so many of the repeats. Only a group has an inside.
  const std::size_t most_entered = repeats.size() - (object.copy && object.end == index_of(id) + 1 ? 1 : 0);
  for (std::size_t entered = 0; entered <= most_entered; ++entered) {
    Key key{entered > 0 ? std::optional(repeats[entered - 1]) : std::nullopt,
            object.name.substr(0, object.stem_length)};
    index_[key].push_back(id);
    for (std::size_t level = entered; level < repeats.size(); ++level) {
      if ((object.levels_in_stem >> level & 1) != 0) continue;
      key.second += fmt::format("_{}", *(*this)[repeats[level]].copy);
      index_[key].push_back(id);
    }
  }
}

void ObjectNames::make_index() {
  if (!index_.empty()) return;
  for (std::size_t i = 0; i < objects_.size(); ++i) add_to_index(static_cast<ObjectId>(i));
}

bool ObjectNames::has(const std::string& name) {
  make_index();
  return index_.contains({std::nullopt, name}) || absent_.contains(name);
}

const ObjectNames::Copies& ObjectNames::find(const std::string& name, std::optional<ObjectId> group) {
  make_index();
  for (Key key{group, name};; key.first = (*this)[*key.first].group) {
    if (const auto found = index_.find(key); found != index_.end()) return found->second;
    if (!key.first) break;
  }
  static const Copies none;
  if (absent_.contains(name)) return none;
  // The names as they are written come first.
  std::vector<std::string> names;
  std::set<std::string_view> stems;
  for (const ListedObject& object : objects_) {
    const std::string_view stem = std::string_view(object.name).substr(0, object.stem_length);
    if (stem != object.name && stems.insert(stem).second) names.emplace_back(stem);
  }
  for (const ListedObject& object : objects_) names.push_back(object.name);
  throw InputError(no_such_object(name, names));
}

ObjectId ObjectNames::one(const std::string& name, std::optional<ObjectId> group) {
  const Copies& copies = find(name, group);
  if (copies.size() == 1) return copies.front();
  if (copies.empty()) throw InputError(fmt::format("a 'repeat' makes no copy of {}; name another object", quote(name)));
  const auto exact = std::ranges::find_if(copies, [&](ObjectId id) { return (*this)[id].name == name; });
  if (exact != copies.end()) return *exact;
  throw InputError(fmt::format("{} stands for {} copies, and one is needed here; name it, as in {}", quote(name),
                               copies.size(), quote((*this)[copies.front()].name)));
}

ObjectSet ObjectNames::all(std::span<const Node* const> names, std::optional<ObjectId> group) {
  std::vector<const Copies*> named;
  for (const Node* name : names) {
    try {
      named.push_back(&find(name->text, group));
    } catch (const InputError& error) {
      throw Diagnostic(name->place, error.what());
    }
  }
  if (const auto known = sets_.find(named); known != sets_.end()) return known->second;

  constexpr std::size_t most_members = 20'000'000;
  std::vector<ObjectId> ids;
  for (const Copies* copies : named) {
    for (const ObjectId id : *copies) {
      for (std::size_t member = index_of(id); member < (*this)[id].end; ++member)
        ids.push_back(static_cast<ObjectId>(member));
    }
    if (set_members_ + ids.size() > most_members) {
      throw Diagnostic(names.front()->place,
                       fmt::format("the scene's lists of names stand for over {} million objects; give all copies the "
                                   "same list",
                                   most_members / 1'000'000));
    }
  }
  set_members_ += ids.size();
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return sets_[named] = std::make_shared<const std::vector<ObjectId>>(std::move(ids));
}

}  // namespace wobble

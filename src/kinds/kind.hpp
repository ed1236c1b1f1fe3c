#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kinds/common/actor.hpp"

namespace wobble {

struct BodySpec;

/// A `type` of object: how it is read, and how it comes to life.
struct Kind {
  /// Its name is the type's.
  FormPtr form;
  std::function<std::shared_ptr<ObjectSpec>(const Node&, Reader&)> read;
  /// The spec is one that `read` gave, and outlives the actor. Throws InputError if the object cannot be made.
  std::function<std::unique_ptr<Actor>(const ObjectSpec&, const Spawn&)> spawn;

  /// A rule changes a copy of a spec, since snapshots may still show the old one.
  std::shared_ptr<ObjectSpec> (*copy)(const ObjectSpec&) = nullptr;
  KeyedFinder<ObjectSpec> find_keyed;
  /// Whether its specs are BodySpecs.
  bool has_body = false;

  const std::string& name() const { return form->name; }
  /// Whether its specs are GroupSpecs.
  bool is_group() const { return name() == "group"; }
};

/// Every kind, in the order of the reference.
const std::vector<Kind>& kinds();

/// Starts a kind's field table, with `type` and then the `shared` fields.
template <class Spec, class Base>
Fields<Spec> kind_fields(const std::string& name, std::string summary, const Fields<Base>& shared) {
  Fields<Spec> fields(name, std::move(summary));
  fields.mention({"type", types::words({name}), "The kind of object.", "", true}).include(shared);
  return fields;
}

/// `spawn` is called as `spawn(const Spec&, const Spawn&)`.
template <class Spec, class SpawnActor>
Kind make_kind(const Fields<Spec>& fields, SpawnActor spawn) {
  const Type<Spec> type = fields.type();
  return {type.form,
          [read = type.read](const Node& node, Reader& reader) { return std::make_shared<Spec>(read(node, reader)); },
          [spawn](const ObjectSpec& spec, const Spawn& where) -> std::unique_ptr<Actor> {
            return spawn(static_cast<const Spec&>(spec), where);
          },
          [](const ObjectSpec& spec) -> std::shared_ptr<ObjectSpec> {
            return std::make_shared<Spec>(static_cast<const Spec&>(spec));
          },
          [find = type.find_keyed](ObjectSpec& spec, KeyedPath path) {
            if (path.keys == "fill") static_cast<Spec&>(spec).give_way_to_fill(path.time);
            return find(static_cast<Spec&>(spec), path);
          },
          std::is_base_of_v<BodySpec, Spec>};
}

/// For a kind whose objects are all one class of actor.
template <class ActorClass, class Spec>
Kind make_kind(const Fields<Spec>& fields) {
  return make_kind(fields,
                   [](const Spec& spec, const Spawn& where) { return std::make_unique<ActorClass>(spec, where); });
}

}  // namespace wobble

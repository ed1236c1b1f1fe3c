#include "scene/snapshot.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "scene/live_fields.hpp"
#include "scene/objects.hpp"

namespace wobble {

std::vector<ObjectId> Snapshot::drawing_order() const {
  const Snapshot& all = frame ? *frame : *this;
  // Each with the last of the written objects that are behind it.
  std::vector<std::pair<std::size_t, ObjectId>> layers(scene->objects.size());
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i] = {i + 1, static_cast<ObjectId>(i)};
  for (std::size_t i = layers.size(); i < all.actors.size();) {
    const ObjectId model = all.actors[i]->current_spec().model;
    const std::size_t together = scene->library->extent_of(model);
    for (const std::size_t end = i + together; i < end; ++i)
      layers.emplace_back(index_of(model) + together, static_cast<ObjectId>(i));
  }
  if (layers.size() > scene->objects.size()) std::ranges::sort(layers);
  std::vector<ObjectId> order(layers.size());
  std::ranges::transform(layers, order.begin(), [](const auto& layer) { return layer.second; });
  return order;
}

Value Snapshot::value_of(const LiveName& name) const {
  if (name.kind == LiveName::Kind::counter) return Value(counter(name.counter));
  if (name.kind != LiveName::Kind::object) return Value(name.kind == LiveName::Kind::time ? time : clip_time);
  const Actor& actor = *actors[index_of(name.object)];
  if (auto value = field_of(actor, name.key, frame_context(), *scene)) return *value;
  throw no_such_field(actor, name.key, frame_context(), *scene);
}

const Trail* Snapshot::trail_of(ObjectId id) const {
  const auto found = std::ranges::lower_bound(trails, id, {}, &Trail::object);
  return found != trails.end() && found->object() == id ? &*found : nullptr;
}

Hash Snapshot::hash(ObjectId id) const {
  Hash hash;
  if (!exists(id)) return hash;
  for (const Reading& reading : read(id)) {
    std::visit(Overloaded{[&]<class T>(const std::vector<T>& list) { hash.add_all(std::span(list)); },
                          [&](const auto& value) { hash.add(value); }},
               reading.value);
  }
  actors[index_of(id)]->hash(frame_context(), hash);
  return hash;
}

Hash Snapshot::hash() const {
  Hash whole;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    if (exists(id)) whole.add(hash(id).value());
  }
  for (std::size_t i = 0; i < counters.size(); ++i) whole.add(counter(i) + 0.0);
  if (firings != Hash()) whole.add(firings.value());
  return whole;
}

}  // namespace wobble

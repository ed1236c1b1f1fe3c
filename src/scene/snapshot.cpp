#include "scene/snapshot.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace wobble {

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
  return whole;
}

}  // namespace wobble

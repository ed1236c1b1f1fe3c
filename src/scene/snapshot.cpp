#include "scene/snapshot.hpp"

#include "base/overloaded.hpp"

namespace wobble {

Hash Snapshot::hash(ObjectId id) const {
  Hash hash;
  if (!exists(id)) return hash;
  for (const Reading& reading : read(id)) {
    std::visit(Overloaded{[&]<class T>(const std::vector<T>& list) { hash.add_all(std::span(list)); },
                          [&](const auto& value) { hash.add(value); }},
               reading.value);
  }
  cast[index_of(id)]->hash(moment(), hash);
  return hash;
}

Hash Snapshot::hash() const {
  Hash whole;
  for (std::size_t i = 0; i < cast.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    if (exists(id)) whole.add(hash(id).value());
  }
  return whole;
}

}  // namespace wobble

// Reads the scene's list of objects, and ties them to one another.
#pragma once

#include <mutex>

#include "scene/scene.hpp"

namespace wobble {

/// It reads the objects of the reader's `names`, whose `context.random` must be the scene's.
Type<std::vector<SceneObject>> objects_type();

struct GroupSpec;

/// The written objects, kept to be read again when a rule starts or spawns one. Its keys, routes and random numbers
/// then follow from its new start and name as they would if those had been written. Threads may use it at once.
class ObjectLibrary {
 public:
  struct Request {
    ObjectId model = ObjectId::none;
    /// Its members' follow.
    ObjectId id = ObjectId::none;
    double start = 0;
    /// Of it and its members.
    std::vector<std::string> names;
    /// The one that it is in, as that is now; or null.
    const GroupSpec* group = nullptr;
  };
  struct Result {
    std::vector<std::shared_ptr<ObjectSpec>> specs;
    std::size_t parts = 0;
  };

  /// Takes the names out of a reader that has read the scene.
  explicit ObjectLibrary(Reader& reader);

  /// How many objects it is, with its members at any depth.
  std::size_t extent_of(ObjectId model) const { return listed_[index_of(model)].end - index_of(model); }
  /// Its name without the endings of repeats.
  std::string stem_of(ObjectId model) const;
  /// Throws a SceneError.
  Result read(const Scene& scene, const Request& request) const;

 private:
  mutable std::mutex mutex_;
  /// Each reading borrows it.
  mutable ObjectNames names_;
  std::span<const ListedObject> listed_;
  Assets assets_;
  std::vector<std::string> counters_;
};

/// Fills in the names and the stepping order.
void link_objects(Scene& scene, Diagnostics& diagnostics);

}  // namespace wobble

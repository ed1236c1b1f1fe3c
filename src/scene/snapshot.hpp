#pragma once

#include "scene/camera_rig.hpp"
#include "scene/scene.hpp"
#include "scene/trail.hpp"

namespace wobble {

/// Everything simulated, at one time. It shares nothing that changes, so any thread may read it.
struct Snapshot {
  const Scene* scene = nullptr;
  double clip_time = 0;
  /// Simulated time.
  double time = 0;
  WorldState world;
  Actors actors;
  CameraRig camera;
  /// Of the objects that have one, in their order.
  std::vector<Trail> trails;
  /// In a sample of motion blur: for each object, whether a cut lies between this time and that of `frame`.
  std::vector<bool> beyond_cut;
  std::shared_ptr<const Snapshot> frame;

  /// The snapshot to draw an object from.
  const Snapshot& showing(ObjectId id) const { return frame && beyond_cut[index_of(id)] ? *frame : *this; }

  FrameContext frame_context() const { return {time, world, scene->context}; }
  bool exists(ObjectId id) const {
    return scene->spec(id).exists_at(time) && actors[index_of(id)]->is_present(frame_context());
  }
  Readings read(ObjectId id) const { return actors[index_of(id)]->read(frame_context()); }
  /// Null if it has none.
  const Trail* trail_of(ObjectId id) const;

  /// One object's state, with all its readings. It is the empty hash while the object does not exist.
  Hash hash(ObjectId id) const;
  /// Of all objects that exist.
  Hash hash() const;
};

}  // namespace wobble

#pragma once

#include "scene/camera_rig.hpp"
#include "scene/population/tween.hpp"
#include "scene/scene.hpp"
#include "scene/trail.hpp"

namespace wobble {

/// Everything simulated, at one time. It shares nothing that changes, so any thread may read it.
struct Snapshot final : LiveSource {
  const Scene* scene = nullptr;
  /// The scene's, as rules have left them.
  std::shared_ptr<const Surroundings> surroundings;
  double clip_time = 0;
  /// Simulated time.
  double time = 0;
  WorldState world;
  Actors actors;
  CameraRig camera;
  /// Of the objects that have one, in their order.
  std::vector<Trail> trails;
  std::vector<Tween> counters;
  /// Of the rules that have fired.
  Hash firings;
  /// In a sample of motion blur: for each object of `frame`, whether a cut lies between this time and that of `frame`.
  std::vector<bool> beyond_cut;
  std::shared_ptr<const Snapshot> frame;

  /// The objects to draw, from the back. A spawned one goes just in front of what it is a copy of.
  std::vector<ObjectId> drawing_order() const;
  /// The snapshot to draw an object from.
  const Snapshot& showing(ObjectId id) const { return frame && beyond_cut[index_of(id)] ? *frame : *this; }

  /// Live text shows the values of the frame in all of its samples.
  FrameContext frame_context() const { return {time, world, scene->context, actors, frame ? frame.get() : this}; }
  Value value_of(const LiveName& name) const override;

  const ObjectSpec& spec(ObjectId id) const { return actors[index_of(id)]->current_spec(); }
  double counter(std::size_t index) const { return std::get<double>(counters[index].at(time)); }
  bool exists(ObjectId id) const {
    return spec(id).exists_at(time) && actors[index_of(id)]->is_present(frame_context());
  }
  Readings read(ObjectId id) const { return actors[index_of(id)]->read(frame_context()); }
  /// Null if it has none.
  const Trail* trail_of(ObjectId id) const;

  /// One object's state, with all its readings. It is the empty hash while the object does not exist.
  Hash hash(ObjectId id) const;
  /// Of all objects that exist, the counters and the rules.
  Hash hash() const;
};

}  // namespace wobble

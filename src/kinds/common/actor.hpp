// The living side of an object, and what it is shown when it spawns, steps and is looked at.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "kinds/common/object_spec.hpp"
#include "kinds/common/overlay.hpp"
#include "kinds/common/readings.hpp"
#include "kinds/common/transform.hpp"
#include "sim/world.hpp"

namespace wobble {

class Actor;
using Actors = std::vector<std::unique_ptr<Actor>>;

struct Spawn {
  const Context& context;
  World& world;
  ObjectId id;
  const std::map<std::string, ObjectId>& ids_by_name;
  const ObjectSpec& spec;
  /// The body that stands at the origin of the object's group, if it is in one.
  std::optional<BodyId> group;
};

/// What the trail of an object, or of one of its members, takes after.
struct MemberLook {
  double width = 0;
  Colour colour;
};

/// The world just after a tick, or at time 0 before the first.
struct StepContext {
  /// Simulated time.
  double time;
  World& world;
  const Actors& actors;

  Whereabouts whereabouts(ObjectId id) const;
};

/// The world at a frame's time, which may lie between ticks.
struct FrameContext {
  /// Simulated time.
  double time;
  const WorldState& world;
  const Context& context;
};

/// An object's own state beside a pointer to its spec. It is plain, copyable data: a snapshot clones every actor, and
/// is drawn on another thread while the originals move on.
class Actor {
 public:
  virtual ~Actor() = default;
  virtual std::unique_ptr<Actor> clone() const = 0;

  /// Catches up with the tick and prepares the next. It is called also while the object does not exist, and for a
  /// leader before its followers, a group before its members, and a body before its joints.
  virtual void advance(const StepContext& tick) = 0;
  /// After `advance` at this time: the time before which it has nothing to do, and so need not be called.
  virtual double idle_until(double time) const { return time; }
  virtual Whereabouts whereabouts(const World& world) const = 0;

  /// Its position, unless its shape was written without one, round some other place.
  virtual Vec3 centre(const World& world) const { return whereabouts(world).position; }
  /// What a joint holds of it at this place. Only for an object that `can_be_joined`, or a part of one.
  virtual JointEnd joint_end(const StepContext& /*tick*/, Vec3 /*anchor*/) const { return {}; }

  /// Turns a clone into the state `share` of the way to `next`, the live actor a tick later. `world` has been
  /// interpolated already, and may be refined.
  virtual void interpolate(const Actor& /*next*/, double /*share*/, double /*time*/, WorldState& /*world*/) {}

  /// Between its `start` and its `end`. A joint that has broken is not.
  virtual bool is_present(const FrameContext& /*frame*/) const { return true; }
  virtual Readings read(const FrameContext& frame) const = 0;
  /// Adds the simulated state that `read` leaves out, and nothing that only drawing uses.
  virtual void hash(const FrameContext& /*frame*/, Hash& /*hash*/) const {}

  /// In a 2D scene's coordinates. The caller sees to `start`, `end`, `visible` and `opacity`.
  virtual void draw(const FrameContext& frame, Canvas canvas) const = 0;
  /// What casts its drop shadow, if that is quicker to draw. Only the alpha counts.
  virtual void draw_silhouette(const FrameContext& frame, Canvas canvas) const { draw(frame, canvas); }
  /// The same as `draw` for a 3D scene.
  virtual void draw_solid(const FrameContext& /*frame*/, Space& /*space*/) const {}
  /// Flat, over the finished picture. In 3D `to_canvas` gives (x d, y d, d) for a point at depth d.
  virtual void draw_in_front(const FrameContext& /*frame*/, Canvas /*canvas*/, const Affine3& /*to_canvas*/) const {}
  /// In 2D and 3D, also if it is not `visible`.
  virtual void draw_debug(const FrameContext& /*frame*/, const Overlay& /*overlay*/) const {}
  /// What a 3D scene's default camera should show of it, beyond what it draws at first and where its `position` goes.
  virtual Aabb room_needed() const { return {}; }

  /// Each member leaves a trail of its own. Their number never changes.
  virtual std::size_t member_count() const { return 1; }
  /// Where its trail starts; nowhere while it has not yet appeared.
  virtual std::optional<Vec3> member_place(std::size_t /*member*/, const World& world) const {
    return whereabouts(world).position;
  }
  /// Without one, a trail is narrow and takes the object's `fill`.
  virtual std::optional<MemberLook> member_look(std::size_t /*member*/, double /*time*/) const { return {}; }

  /// The colour of what an explosion blows off it.
  virtual Colour debris_colour(double /*time*/) const { return colours::transparent; }
};

inline Whereabouts StepContext::whereabouts(ObjectId id) const { return actors[index_of(id)]->whereabouts(world); }

}  // namespace wobble

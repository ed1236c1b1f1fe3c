// The living side of an object, and what it is shown when it spawns, steps and is looked at.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/archive.hpp"
#include "kinds/common/object_spec.hpp"
#include "kinds/common/overlay.hpp"
#include "kinds/common/readings.hpp"
#include "kinds/common/transform.hpp"
#include "sim/world.hpp"

namespace wobble {

class Actor;
class LiveSource;

/// By object. A copy holds clones.
class Actors : public std::vector<std::unique_ptr<Actor>> {
 public:
  Actors() = default;
  Actors(const Actors& other);
  Actors(Actors&&) noexcept = default;
  Actors& operator=(Actors other) noexcept {
    swap(other);
    return *this;
  }
  ~Actors() = default;
};

/// Which objects a name stands for. Among objects that were spawned together, it stands for their own copy.
struct IdsByName {
  const std::map<std::string, ObjectId>* written = nullptr;
  /// So many written objects, from `first_model` on, have copies from `first_copy` on.
  std::size_t first_model = 0;
  std::size_t count = 0;
  std::size_t first_copy = 0;

  ObjectId own(ObjectId id) const {
    const std::size_t place = index_of(id) - first_model;
    return place < count ? static_cast<ObjectId>(first_copy + place) : id;
  }
  ObjectId at(const std::string& name) const { return own(written->at(name)); }
};

struct Spawn {
  const Context& context;
  World& world;
  ObjectId id;
  IdsByName ids_by_name;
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
  const Actors& actors;
  /// What live text shows, if there is more of a scene than the world.
  const LiveSource* live = nullptr;
};

/// The balls of a crowd, which rules tell apart. Each may have a spec of its own.
class CrowdMembers {
 public:
  /// Those that have come in so far, of which some may have ended.
  virtual std::size_t arrived() const = 0;
  /// The others' follow it.
  virtual BodyId first_body() const = 0;
  /// Its own, or else the crowd's.
  virtual const ObjectSpec& spec_of(std::size_t member) const = 0;
  /// A copy of the crowd's, with this ball's radius and fill.
  virtual std::shared_ptr<ObjectSpec> spec_for(std::size_t member) const = 0;
  /// As `bind` and `revise` are for an actor.
  virtual void bind_member(std::size_t member, std::shared_ptr<const ObjectSpec> spec) = 0;
  virtual void revise_member(std::size_t member, const StepContext& tick) = 0;

 protected:
  ~CrowdMembers() = default;
};

/// An object's own state beside a pointer to its spec. It is plain, copyable data: a snapshot clones every actor, and
/// is drawn on another thread while the originals move on. Derive from it through `Stateful`.
class Actor {
 public:
  virtual ~Actor() = default;
  virtual std::unique_ptr<Actor> clone() const = 0;
  /// For a checkpoint. What is loaded must have been saved by an actor of the same object.
  virtual void save(ArchiveWriter& archive) const = 0;
  virtual void load(ArchiveReader& archive) = 0;

  /// As rules have left it. An actor and its clones keep it alive.
  const ObjectSpec& current_spec() const { return *current_spec_; }
  void keep(std::shared_ptr<const ObjectSpec> spec) {
    bind(*spec);
    current_spec_ = std::move(spec);
  }
  /// Keeps a new spec and is revised. If that ends it, it leaves the world now.
  void go_by(std::shared_ptr<const ObjectSpec> spec, const StepContext& tick);

  /// Points to this spec from now on.
  virtual void bind(const ObjectSpec& spec) = 0;
  /// A rule has changed its spec, or its group's, after this tick's `advance`. It must put the world right at once. A
  /// jump gives nothing any speed.
  virtual void revise(const StepContext& tick) = 0;
  /// What the world moves of it now, so that a rule changes that and not its keys.
  virtual std::vector<JointEnd> free_parts() const { return {}; }
  virtual CrowdMembers* crowd() { return nullptr; }
  /// Of a zone.
  virtual std::optional<Aabb> area(double /*time*/) const { return {}; }
  /// Throws a Diagnostic for a mistake that shows only once all objects have been made.
  virtual void check(const FrameContext& /*frame*/) const {}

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
  /// Whether that may draw anything.
  virtual bool shows_in_front(const Context& /*context*/) const { return false; }
  /// In 2D and 3D, also if it is not `visible`.
  virtual void draw_debug(const FrameContext& /*frame*/, const Overlay& /*overlay*/) const {}
  /// What a 3D scene's default camera should show of it, beyond what it draws at first and where its `position` goes.
  virtual Aabb room_needed() const { return {}; }

  /// Each member leaves a trail of its own. Their number never changes.
  virtual std::size_t member_count() const { return 1; }
  /// Nowhere while it has not yet appeared.
  virtual std::optional<Vec3> member_place(std::size_t /*member*/, const World& world) const {
    return whereabouts(world).position;
  }
  virtual std::optional<Vec3> trail_origin(std::size_t member, const World& world) const {
    return member_place(member, world);
  }
  /// Without one, a trail is narrow and takes the object's `fill`.
  virtual std::optional<MemberLook> member_look(std::size_t /*member*/, double /*time*/) const { return {}; }

  /// The colour of what an explosion blows off it.
  virtual Colour debris_colour(double /*time*/) const { return colours::transparent; }

 private:
  std::shared_ptr<const ObjectSpec> current_spec_;
};

/// Gives the actor `Self` its cloning, saving and loading. Its `members` list all that it changes but its pointers.
template <class Self, class Base = Actor>
class Stateful : public Base {
 public:
  using Base::Base;

  std::unique_ptr<Actor> clone() const override { return std::make_unique<Self>(static_cast<const Self&>(*this)); }
  void save(ArchiveWriter& archive) const override { archive.write(static_cast<const Self&>(*this)); }
  void load(ArchiveReader& archive) override { archive.read(static_cast<Self&>(*this)); }

 private:
  friend Self;
  Stateful() = default;
};

inline void Actor::go_by(std::shared_ptr<const ObjectSpec> spec, const StepContext& tick) {
  const bool existed = current_spec_->exists_at(tick.time);
  keep(std::move(spec));
  revise(tick);
  if (existed && !current_spec_->exists_at(tick.time)) advance(tick);
}

inline Actors::Actors(const Actors& other) : vector(other.size()) {
  std::ranges::transform(other, begin(), [](const auto& actor) { return actor->clone(); });
}

inline Whereabouts StepContext::whereabouts(ObjectId id) const { return actors[index_of(id)]->whereabouts(world); }

}  // namespace wobble

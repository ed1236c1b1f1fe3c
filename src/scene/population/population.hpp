#pragma once

#include <map>
#include <set>

#include "scene/population/revision.hpp"
#include "scene/population/schedule.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// A spawn passes one of the scene's limits.
class Overcrowded : public Error {
 public:
  explicit Overcrowded(const std::string& message) : Error(ExitCode::diverged, message) {}
};

/// The actors of a running scene: those that are written, and after them those that rules have spawned.
class Population {
 public:
  /// What a spawned object has in place of its own keys.
  struct Launch {
    std::optional<Vec3> position;
    std::optional<Vec3> velocity;
  };

  /// `scene` must outlive this. Throws a SceneError for objects that cannot be made.
  Population(const Scene& scene, World& world);

  const Actors& actors() const { return actors_; }
  Actor& actor(ObjectId id) const { return *actors_[index_of(id)]; }
  const ObjectSpec& spec(ObjectId id) const { return actor(id).current_spec(); }
  const ObjectSpec& spec(Subject subject) const;
  /// To look for keys in, which may change it. A ball of a crowd has its own radius and fill in it.
  std::shared_ptr<ObjectSpec> copy_of_spec(Subject subject) const;
  const Kind& kind(ObjectId id) const { return *scene_->objects[index_of(spec(id).model)].kind; }
  /// Null if no rule has touched it.
  const Revision* revision(Subject subject) const;

  /// These written objects, and the copies that have been spawned from them and have not ended; rising.
  std::vector<ObjectId> with_copies(std::span<const ObjectId> models) const;
  /// The balls of a crowd that are there, or else the object itself, if it is.
  void for_each_present(ObjectId id, double time, FunctionRef<void(Subject)> visit) const;
  /// The balls of a crowd that have been revised by themselves.
  std::vector<Subject> revised_members(ObjectId id) const;

  void advance(const StepContext& tick);

  // What rules do, after `advance`. These throw InputError or Overcrowded.

  void revise(Subject subject, const StepContext& tick, FunctionRef<void(Revision&)> change);
  /// Makes the object and its members afresh, with their times moved so that it starts at `time`.
  void start(ObjectId id, double time, const StepContext& tick);
  /// A further copy of a written object and of its members.
  ObjectId spawn(ObjectId model, const Launch& launch, const StepContext& tick);

  /// Throws Overcrowded if a copy that has just been spawned lies inside dozens of earlier ones that it collides with.
  /// Such a heap feeds on its own hits, and its ticks would take minutes long before the limit on objects is reached.
  void require_room(ObjectId copy, const StepContext& tick) const;

  /// Those that have been started or spawned since the last call.
  std::vector<ObjectId> take_newcomers() { return std::exchange(newcomers_, {}); }

  void save(ArchiveWriter& archive) const;
  /// From a later tick of the same motion. It adds to the world what has arrived meanwhile, so that the world can be
  /// loaded next. Throws InputError.
  void load(ArchiveReader& archive, World& world, double time);

 private:
  /// A rule has started or spawned an object, with its members.
  struct Arrival {
    ObjectId id = ObjectId::none;
    ObjectId model = ObjectId::none;
    /// When the rule acted, and when the object starts.
    double time = 0;
    double start = 0;
    Launch launch;
    /// Whether it counts towards the limit on parts, as all but a first start does.
    bool counts = true;
    /// Those that its objects were made with.
    std::map<Subject, Revision> revisions;
  };

  /// All that rules have done, from which each spec follows.
  struct History {
    std::vector<Arrival> arrivals;
    std::map<Subject, Revision> revisions;
    /// When a tween of an object is over, so that its actor can be idle again.
    std::set<std::pair<double, Subject>> settling;
    /// Pairs of a written object and a copy, and of a group and a member. Spawned objects leave them after they end.
    std::set<std::pair<ObjectId, ObjectId>> copies;
    std::set<std::pair<ObjectId, ObjectId>> members;
  };

  using Specs = std::vector<std::shared_ptr<ObjectSpec>>;

  bool is_spawned(ObjectId id) const { return index_of(id) >= scene_->objects.size(); }
  IdsByName names_for(ObjectId id) const;
  std::unique_ptr<Actor> make_actor(ObjectId id, std::shared_ptr<const ObjectSpec> spec, World& world) const;

  /// Its spec as it was started, with its revision and in its group as that is now.
  std::shared_ptr<const ObjectSpec> revised_spec(Subject subject, double time) const;
  /// Brings its actor and those of its members up to date.
  void refresh(ObjectId id, const StepContext& tick);
  /// Of a group, those from the id `first` on.
  void refresh_members_of(ObjectId id, ObjectId first, const StepContext& tick);
  void refresh_member(Subject subject, const StepContext& tick);
  void refresh_body_around(ObjectId id, const StepContext& tick);
  void retire_if_ended(ObjectId id, double time);

  Specs read_again(const Arrival& arrival);
  /// Makes room for the objects that are spawned from `first` on.
  void add_places(ObjectId first, ObjectId model, World& world);
  /// Gives the arrival's objects their actors, and returns their ids.
  std::vector<ObjectId> admit(const Arrival& arrival, World& world);
  /// Admits them, and takes them through this tick.
  void bring_in(Arrival arrival, const StepContext& tick);
  std::vector<std::string> names_of_next_copy(ObjectId model);

  const Scene* scene_;
  Actors actors_;
  Schedule schedule_;
  History history_;
  std::vector<ObjectId> newcomers_;
  std::size_t parts_;

  // These follow from the history, and are kept only if the scene has rules.
  /// By object: its spec as it was started.
  std::vector<std::shared_ptr<const ObjectSpec>> unrevised_;
  /// By the first of the objects that were spawned together.
  std::map<ObjectId, IdsByName> spawned_names_;
  /// The number to try for the next copy, by the stem of its name.
  std::map<std::string, std::size_t> next_numbers_;
  std::set<std::string> taken_names_;
};

}  // namespace wobble

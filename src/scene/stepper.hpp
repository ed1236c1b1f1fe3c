#pragma once

#include <optional>

#include "scene/checkpoints/checkpointer.hpp"
#include "scene/rules/rule_runner.hpp"
#include "scene/snapshot.hpp"

namespace wobble {

/// Runs a scene forwards in whole ticks. Which times are looked at has no effect on what happens, and a copy goes on
/// exactly as the original does.
class Stepper {
 public:
  enum class Events { discard, keep };
  enum class Cues { discard, keep };

  /// `scene` must outlive this and its snapshots. Throws a SceneError for objects that cannot be made. With
  /// `checkpoints`, which must outlive this, it leaves its state there now and then, and skips ahead to what it finds.
  explicit Stepper(const Scene& scene, Events events = Events::discard, Cues cues = Cues::discard,
                   CheckpointStore* checkpoints = nullptr);

  /// Times must not fall from one call to the next. A time between ticks is interpolated.
  Snapshot at(Rational clip_time);
  /// The same without a snapshot.
  void run_to(Rational clip_time);
  /// Goes on by so many ticks, however long those take in the clip. No time can be looked at after that.
  void run_on(Tick ticks) { run_until(world_.tick() + ticks); }

  /// Those up to the last snapshot's time that have not been taken yet, in order of time.
  std::vector<Event> take_events();
  /// Those that have not been taken yet, by tick.
  std::vector<Cue> take_cues() { return std::exchange(cues_, {}); }
  /// The last tick whose rules have run. No later cue starts before it.
  Tick finished_tick() const { return world_.tick() - (is_finished_ ? 0 : 1); }

  /// All its state, after a time that is a whole tick.
  std::string save() const;
  /// Skips to what was saved at a later tick, by a stepper whose scene has the same `motion_key`. If both have
  /// checkpoints, the events and cues on the way can be taken as usual. Returns false, and stays, if that fails.
  bool load(std::string_view bytes);

 private:
  /// All that has happened so far, since a run that skips ahead must still tell of it.
  struct Log {
    /// It is given up once there are too many.
    std::optional<std::vector<Event>> events;
    std::vector<Cue> cues;
  };

  StepContext step_context() { return {seconds_at(world_.tick()), world_, population_.actors()}; }
  void run_until(Tick tick);
  /// A tick but for its rules.
  void step();
  void advance_actors();
  void run_rules();
  void update_trails(const StepContext& tick);
  void list_new_events();
  void check_live_values();
  void choose_whether_hits_are_listed();
  void read(ArchiveReader& archive);
  /// Gives a Diverged from `work` its object and its time, and counts its time towards a checkpoint.
  void simulate(FunctionRef<void()> work);
  Snapshot capture() const;

  const Scene* scene_;
  Events wants_events_;
  Cues wants_cues_;
  World world_;
  Population population_;
  RuleRunner rules_;
  CameraRig camera_;
  std::vector<Trail> trails_;
  /// Whether the rules of the world's tick have run. They wait while times before it are being looked at, since what
  /// they do is a jump that must not be interpolated.
  bool is_finished_ = false;
  /// The tick before the world's, while times between the two are being looked at.
  std::optional<Snapshot> previous_;
  /// The simulated time of the last snapshot.
  Rational time_;

  std::vector<Event> events_;
  /// How many of the world's events are among those. They stay in the world until the rules have seen them.
  std::size_t listed_ = 0;
  std::vector<Cue> cues_;

  std::optional<Checkpointer> checkpointer_;
  /// Only with checkpoints.
  std::optional<Log> log_;
};

}  // namespace wobble

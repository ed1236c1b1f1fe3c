#pragma once

#include <optional>

#include "scene/snapshot.hpp"

namespace wobble {

/// Runs a scene forwards in whole ticks. Which times are looked at has no effect on what happens.
class Stepper {
 public:
  enum class Events { discard, keep };

  /// `scene` must outlive this and its snapshots. Throws a SceneError for objects that cannot be made.
  explicit Stepper(const Scene& scene, Events events = Events::discard);

  /// Times must not fall from one call to the next. A time between ticks is interpolated.
  Snapshot at(Rational clip_time);

  /// Those up to the last snapshot's time that have not been taken yet, in order of time.
  std::vector<Event> take_events();

 private:
  void run_until(Tick tick);
  void advance_actors();
  void advance_all_due(const StepContext& tick);
  Error located(const Diverged& diverged) const;
  Snapshot capture() const;

  const Scene* scene_;
  Events events_;
  World world_;
  Actors actors_;
  /// By actor: when it must next be advanced. Until the first of those that are idle is due, only `busy_` are looked
  /// at.
  std::vector<double> due_;
  double first_due_ = 0;
  std::vector<ObjectId> busy_;
  CameraRig camera_;
  std::vector<Trail> trails_;
  /// The tick before the world's, while times between the two are being looked at.
  std::optional<Snapshot> previous_;
  /// The simulated time of the last snapshot.
  Rational time_;
};

}  // namespace wobble

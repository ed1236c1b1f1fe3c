#pragma once

#include "kinds/common/actor.hpp"
#include "kinds/common/goal_spec.hpp"

namespace wobble {

enum class Motion { dynamic, fixed, none };

struct BodySpec : ObjectSpec {
  Motion motion = Motion::fixed;
  Vec3 velocity;
  /// Per second.
  Angle angular_velocity;
  /// Added to `angle`, so that it goes on from where it is when a rule changes its spin.
  Angle angle_offset;
  /// What `angle` turns about, in 3D; of unit length.
  Vec3 axis{0, 1, 0};
  double density = 1;
  std::optional<double> mass;
  double bounce = 0;
  double friction = 0.4;
  double rolling_friction = 0;
  ObjectSet ignores;
  Boxed<GoalSpec> goal;

  /// Whether its keys say where it is at all times, so that nothing pushes it. It is known once it has been read.
  bool scripted = false;
  /// Whether its kind is one rigid shape and nothing more, which a dynamic group can take in.
  bool can_be_part = false;

  /// It is a gel that pins hold. So its `position` moves it even while it is dynamic.
  bool is_pinned = false;

  /// For a finishing step.
  void set_scripted(bool is_scripted) {
    scripted = is_scripted;
    feels_disturbances = is_pushed();
  }
  bool is_pushed() const { return motion == Motion::dynamic && !scripted; }

  /// Sets a state's turn and spin from a clockwise angle and rate.
  void turn(BodyState& state, int dimensions, Angle to, Angle rate) const;
  /// Sets them as `angle` and `angular_velocity` say, `age` seconds after it started to spin.
  void turn_at(BodyState& state, int dimensions, double time, double age) const;

  /// Without a `goal`, its strength is 0. `to_world` is from the coordinates that the object is written in.
  Goal goal_at(double time, int dimensions, const Transform& to_world) const;

  /// The object that its `position` follows, or else the dynamic group that carries it, if any. What is moved after it
  /// must pass through it, or would chase it away.
  ObjectId leader(const Spawn& spawn) const;
  BodyDefinition definition(const Spawn& spawn, Shape shape) const;
};

const Fields<BodySpec>& body_fields();

}  // namespace wobble

#pragma once

#include "scene/population/population.hpp"
#include "scene/rules/rule_state.hpp"

namespace wobble {

/// An expression has asked `this`, `other` or `new` for what it lacks this time, as the bounds lack a position. Its
/// action is left out.
struct Absent {};

/// The scene at the end of a tick, as rules see it and change it.
class RuleContext {
 public:
  RuleContext(const Scene& of, Population& objects, RuleState& remembered, const StepContext& now)
      : scene(of), population(objects), state(remembered), tick(now) {}

  const Scene& scene;
  Population& population;
  RuleState& state;
  const StepContext& tick;

  /// What `this`, `other`, `event` and `new` stand for.
  struct Scope {
    const Occurrence& occurrence;
    Random random;
    ObjectId spawned = ObjectId::none;
  };

  /// Throws a Diagnostic, or Absent.
  Value evaluate(const LiveValue& value, Scope& scope);
  /// Call it after each action.
  void note_change() { captured_.reset(); }

  Vec3 position_of(Subject subject) const;
  Vec3 centre_of(Subject subject) const;
  Vec3 velocity_of(Subject subject) const;
  /// The world as drawing sees it. It takes a copy, so the commonest fields do without.
  FrameContext frame();

 private:
  class Source;

  std::optional<Value> field(Subject subject, const std::string& key);
  BodyState member_state(Subject subject) const;

  std::optional<WorldState> captured_;
};

}  // namespace wobble

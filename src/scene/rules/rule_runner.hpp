#pragma once

#include "scene/rules/actions.hpp"

namespace wobble {

/// Fires a scene's rules at the end of each tick.
class RuleRunner {
 public:
  /// `scene` must outlive this.
  explicit RuleRunner(const Scene& scene);

  /// Throws a SceneError for each field that an expression names and no object has.
  void check(Population& population, const StepContext& tick);

  /// First every rule looks at the tick and its `events`, and then they act in the order in which they are written. So
  /// what one causes is seen in the next tick. Returns whether any acted. Throws a SceneError, or an Error at a limit.
  bool run(std::vector<Event> events, Population& population, CameraRig& camera, const StepContext& tick);

  const RuleState& state() const { return state_; }
  const std::shared_ptr<const Surroundings>& surroundings() const { return surroundings_; }
  /// The sounds that have been played since the last call.
  std::vector<Cue> take_cues() { return std::exchange(cues_, {}); }

  void save(ArchiveWriter& archive) const { archive.write(state_); }
  void load(ArchiveReader& archive);

 private:
  /// Whether the rule's limits and its `if` let it fire.
  bool allows(const Rule& rule, const Occurrence& occurrence, std::size_t index, RuleContext& context) const;
  bool fire(std::size_t index, std::span<const Occurrence> occurrences, RuleContext& context, CameraRig& camera);

  const Scene* scene_;
  RuleState state_;
  /// By rule.
  std::vector<Random> random_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::vector<Cue> cues_;
};

}  // namespace wobble

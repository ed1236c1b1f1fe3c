#pragma once

#include "scene/camera_rig.hpp"
#include "scene/rules/rule_context.hpp"

namespace wobble {

/// A sound that a rule has played.
struct Cue {
  /// The `number` of its action.
  std::uint32_t action = 0;
  Note note;
  double clip_time = 0;
  double volume = 1;
  /// From -1, left, to 1.
  double pan = 0;
  /// At whose end it was played.
  Tick tick = 0;
};

/// Does a rule's actions, in their order. `random` is the firing's own. Throws a Diagnostic, or an Error with the
/// action's place if a limit is passed.
void perform(const Rule& rule, const Firing& firing, Random random, RuleContext& context, CameraRig& camera,
             std::vector<Cue>& cues);

}  // namespace wobble

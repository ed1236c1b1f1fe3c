#pragma once

#include "scene/rules/rule_context.hpp"

namespace wobble {

/// Each time that a rule's `when` has come true in the tick that has just ended, in order of time. `events` are the
/// tick's, in that order. Throws a Diagnostic.
std::vector<Occurrence> occurrences_of(const Trigger& when, std::span<const Event> events, TriggerMemory& memory,
                                       Random random, RuleContext& context);

}  // namespace wobble

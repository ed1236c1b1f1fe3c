// `set` and `add`.
#pragma once

#include "scene/rules/rule_context.hpp"

namespace wobble {

// These throw InputError if the value does not fit the key.

void change_counter(const ChangeAction& action, const Value& value, RuleContext& context);
void change_surroundings(const ChangeAction& action, const Value& value, RuleContext& context);
/// It does nothing if the subject has no such key.
void change_object(const ChangeAction& action, const Value& value, Subject subject, RuleContext& context);

/// Takes the changes of motion that are under way through this tick.
void continue_drives(RuleContext& context);

/// With the changes that rules have made to them.
std::shared_ptr<const Surroundings> changed_surroundings(const Scene& scene, const Changes& changes);

/// What the world moves of a subject, if anything.
std::vector<JointEnd> free_parts_of(Subject subject, const Population& population, double time);
/// Moves each of them by `by`, and adds to its velocity.
void nudge(std::span<const JointEnd> parts, Vec3 by, Vec3 velocity, World& world);

}  // namespace wobble

#pragma once

#include "scene/rules/rule.hpp"

namespace wobble {

Type<std::vector<Counter>> counters_type();
/// The reader must know the scene's counters and the names of its objects.
Type<std::vector<Rule>> rules_type();
Type<Action> action_type();

/// Whether a group's name stands for its members too.
enum class WithMembers : bool { no, yes };

/// Throws a Diagnostic.
Selection selection_named(const std::string& name, Place place, WithMembers members, Reader& reader);
Type<Selection> selection_type(WithMembers members);
/// A value of this form, or an expression that is worked out each time.
Type<LiveValue> live_type(FormPtr form);

/// The one of `keys` that a map has. `what` is such as "an action". Throws a Diagnostic.
std::size_t sole_key_of(const Node& map, const std::vector<std::string_view>& keys, std::string_view what);

}  // namespace wobble

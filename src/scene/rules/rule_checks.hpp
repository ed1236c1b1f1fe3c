#pragma once

#include "scene/population/tween.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// Holds each rule against the objects that it names, and narrows its names to those that can take part. The scene has
/// been read without a mistake.
void link_rules(Scene& scene, Reader& reader);

/// The written objects that a name in a rule may stand for when the rule fires. Throws a Diagnostic if it has no
/// meaning there.
ObjectSet candidates_for(const Selection& selection, const Rule& rule, const Scene& scene);

/// What a name in an expression stands for, if that is objects.
std::optional<Selection> selection_of(const LiveName& name, Place place);

/// Calls `visit` for each expression and value of a rule.
void for_each_value(const Rule& rule, FunctionRef<void(const LiveValue&)> visit);

/// Holds a `set` or an `add` against what it changes, and returns whether that is simulated. Throws a Diagnostic.
bool check_change(const ChangeAction& action, const Rule& rule, const Scene& scene, Reader& reader);

/// Throws a Diagnostic if the value is a constant that is not like `like`, or not in the range.
void check_constant(const LiveValue& value, std::string_view key, const Quantity& like, int components, Range range);

}  // namespace wobble

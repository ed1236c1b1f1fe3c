#include "kinds/common/goal_spec.hpp"

#include "schema/animated_types.hpp"

namespace wobble {

Type<Boxed<GoalSpec>> types::goal() {
  static const Type<GoalSpec> full =
      Fields<GoalSpec>("goal", "Draws each piece to its place in the shape as written.")
          .add("position", &GoalSpec::position, position(), "Where the shape is put. By default where it starts.")
          .add("angle", &GoalSpec::angle, animated(degrees()), "How far it is turned there, clockwise.")
          .add("strength", &GoalSpec::strength, animated(share()),
               "At 0 it is free. At 1 it arrives within half a second, even under gravity.")
          .finish([](const GoalSpec& goal, const Written& written) {
            if (goal.position && goal.position->as<FollowRoute>() != nullptr)
              written.complain("position", "a goal cannot follow an object; join the two with a 'spring'");
          })
          .type();
  Type<Boxed<GoalSpec>> boxed =
      converted<Boxed<GoalSpec>>(full, [](GoalSpec goal, const Node&, Reader&) { return goal; });
  boxed.find_keyed = finder_through<Boxed<GoalSpec>>(full.find_keyed);
  return boxed;
}

}  // namespace wobble

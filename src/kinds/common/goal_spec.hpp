#pragma once

#include <optional>

#include "anim/route.hpp"
#include "base/boxed.hpp"
#include "schema/fields.hpp"

namespace wobble {

struct GoalSpec {
  /// Without one, it is where the object is written.
  std::optional<Route> position;
  Animated<Angle> angle;
  Animated<double> strength{1};

  bool constant() const { return (!position || position->constant()) && angle.constant() && strength.constant(); }
};

namespace types {
Type<Boxed<GoalSpec>> goal();
}

}  // namespace wobble

#pragma once

#include "kinds/common/object_spec.hpp"

namespace wobble {

struct DisturbanceSpec : ObjectSpec {
  struct Magnet {
    Route position;
    Animated<double> strength{1000};
  };
  struct Water {
    Animated<double> density{1};
    Animated<double> drag{2};
    Animated<Vec3> current;
    Animated<double> splash{1};
  };
  struct Eddies {
    Animated<double> amount{0.2};
    double size = 120;
  };

  DisturbanceSpec() { fill = colours::transparent; }

  /// It is centred on `position`, if that is written.
  std::optional<Animated<Aabb>> area;
  /// Null for all.
  ObjectSet affects;

  Animated<Vec3> force;
  Animated<Vec3> acceleration;
  std::optional<Animated<Vec3>> wind;
  Animated<double> air_density{0.01};
  Eddies turbulence;
  Animated<double> gust;
  double gust_time = 1;
  std::optional<double> period;
  Animated<double> drag;
  std::optional<Magnet> attract;
  std::optional<Water> water;

  Colour debug_fill{0, 0, 0.6, 0.3};
};

Fields<DisturbanceSpec> disturbance_fields();

}  // namespace wobble

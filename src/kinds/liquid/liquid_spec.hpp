#pragma once

#include "kinds/common/object_spec.hpp"
#include "kinds/shape/figure.hpp"

namespace wobble {

struct LiquidSpec : ObjectSpec {
  struct Pour {
    Route position;
    Animated<Vec3> velocity{Vec3{0, 200}};
    Animated<double> width{24};
    std::optional<double> until;
  };

  LiquidSpec() { fill = Colour::hex(0x2f9df0); }

  std::optional<Aabb> area;
  std::optional<ShapeSpec> shape;
  std::optional<Pour> pour;
  Vec3 velocity;

  double spacing = 4;
  Animated<double> density{1};
  Animated<double> viscosity;
  Animated<double> tension{0.05};
  Animated<double> foam{1};
  ObjectSet ignores;

  /// What it starts as, round its `position`. It follows from `area` or `shape`.
  std::vector<Contour> contours;
};

Fields<LiquidSpec> liquid_fields();

}  // namespace wobble

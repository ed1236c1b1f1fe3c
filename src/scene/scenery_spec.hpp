// The camera, and the light and floor of a 3D scene, as a scene writes them. Their times are clip time.
#pragma once

#include <optional>

#include "draw/space/scenery.hpp"
#include "schema/animated_types.hpp"

namespace wobble {

struct ShakeSpec {
  Animated<double> amount;
  double frequency = 12;
  std::optional<double> period;
};

struct CameraSpec {
  static constexpr double least_zoom = 1e-6;

  std::optional<Route> position;
  ShakeSpec shake;
  // In 2D.
  Animated<double> zoom{1};
  Animated<Angle> angle;
  // In 3D.
  std::optional<Route> target;
  Animated<Angle> fov{Viewpoint{}.field_of_view};
};

struct LightSpec {
  std::optional<Animated<Vec3>> from;
  Animated<Colour> sun{Light{}.sun};
  Animated<double> sun_strength{Light{}.sun_strength};
  Animated<Colour> ambient{Light{}.ambient};
  Animated<double> ambient_strength{Light{}.ambient_strength};
  Animated<double> shadows{Light{}.shadows};
  double softness = Light{}.softness;
};

struct FloorSpec {
  /// Without a `floor` key, it shows if bodies land on it.
  std::optional<bool> shown;
  std::optional<Animated<Colour>> fill;
  double tile = FloorLook{}.tile;
};

Type<CameraSpec> camera_type();
Type<LightSpec> light_type();
Type<FloorSpec> floor_type();

}  // namespace wobble

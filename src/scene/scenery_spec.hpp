// The camera, its film, and the light and floor of a 3D scene, as a scene writes them. Their times are clip time.
#pragma once

#include <optional>
#include <string>

#include "draw/space/scenery.hpp"
#include "schema/animated_types.hpp"

namespace wobble {

struct ShakeSpec {
  Animated<double> amount;
  double frequency = 12;
  std::optional<double> period;
};

/// One of the two.
struct FocusSpec {
  std::string object;
  Animated<double> distance;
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
  std::optional<FocusSpec> focus;
  Animated<double> aperture{0};
};

struct LightSpec {
  Light::Model model = Light::Model::simple;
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
  Animated<double> reflect{0};
};

struct PostSpec {
  Animated<double> bloom{0};
  Animated<double> vignette{0};
  Animated<double> grain{0};
};

Type<CameraSpec> camera_type();
Type<LightSpec> light_type();
Type<FloorSpec> floor_type();
Type<PostSpec> post_type();

}  // namespace wobble

// What surrounds the solids of a 3D picture.
#pragma once

#include <optional>

#include "base/colour.hpp"
#include "draw/space/viewpoint.hpp"

namespace wobble {

/// A sun and a sky. The defaults show a level, sunlit face in about its own colour.
struct Light {
  enum class Model { simple, studio };

  Model model = Model::simple;
  /// Any vector towards the sun.
  Vec3 sun_direction{-0.65, 1, 0.5};
  Colour sun = Colour::hex(0xffe9c4);
  double sun_strength = 0.46;
  /// Brightest on faces that look up or at the camera.
  Colour ambient = Colour::hex(0xd9e3ff);
  double ambient_strength = 0.7;
  /// How much of the sun a shadow keeps out, from 0 to 1.
  double shadows = 1;
  /// The width of a shadow's edge, in the scene's units. In the studio it grows with the gap to the caster, and is
  /// this at `softness_gap`.
  double softness = 7;
  static constexpr double softness_gap = 25;

  /// The unit vector towards the sun.
  Vec3 sunwards() const { return normalized(sun_direction, {0, 1, 0}); }
};

/// The plane y = 0, seen from above only. It hides what is below and fades into the background with distance.
struct FloorLook {
  /// Shadows show on it even if it is transparent.
  Colour colour = Colour::hex(0x39435a);
  /// The side of its faint squares; 0 for none.
  double tile = 100;
  /// In the studio: how much it mirrors, from 0 to 1.
  double reflect = 0;
};

/// A thin lens. Its lengths are in the scene's units.
struct Lens {
  /// How far ahead things are sharp.
  double focus = 1;
  /// Its diameter. At 0 everything is sharp.
  double aperture = 0;
};

struct Scenery {
  Viewpoint viewpoint;
  /// The picture that the viewpoint's field of view spans, from the origin of the canvas that it is drawn on.
  Vec2 size;
  Light light;
  std::optional<FloorLook> floor;
  Lens lens;
  /// In the studio: the colour of the walls, which gloss and metal reflect.
  Colour walls = Colour::hex(0x10141c);

  bool is_studio() const { return light.model == Light::Model::studio; }
  bool needs_offscreen() const { return is_studio() || lens.aperture > 0; }
};

}  // namespace wobble

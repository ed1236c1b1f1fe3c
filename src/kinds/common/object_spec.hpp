#pragma once

#include <limits>
#include <optional>
#include <string>

#include "anim/route.hpp"
#include "draw/canvas.hpp"
#include "kinds/common/effects.hpp"
#include "kinds/common/fill.hpp"
#include "schema/animated_types.hpp"

namespace wobble {

/// What a scene says about any object. Each kind's spec derives from it, and never changes once read.
struct ObjectSpec {
  std::string name;
  /// Where it is written.
  Place place;
  /// From the scene's seed and the name alone. Fork it for each purpose.
  Random random;

  Route position;
  Animated<Angle> angle;
  double start = 0;
  double end = std::numeric_limits<double>::infinity();
  bool visible = true;
  Animated<double> opacity{1};
  Fill fill = Colour::hex(0xff9f43);
  std::optional<Animated<Colour>> stroke;
  Animated<double> stroke_width{2};
  Animated<double> gloss{0.3};
  bool on_screen = false;
  std::optional<TrailSpec> trail;
  std::optional<ShadowSpec> shadow;

  /// Follows from the keys of its kind.
  bool feels_disturbances = false;

  bool exists_at(double time) const { return has_reached(time, start) && !has_reached(time, end); }
  /// When it next appears or leaves, which may be never.
  double next_change_of_existence(double time) const {
    return !has_reached(time, start) ? start : !has_reached(time, end) ? end : std::numeric_limits<double>::infinity();
  }

  /// Fills and strokes an outline whose box has this centre and size.
  void paint(Canvas canvas, double time, const Path& outline, Vec2 centre, Vec2 size) const;
};

Fields<ObjectSpec> object_fields();

/// Warns of a `fill` that is a gradient, or a picture unless it `shows_pictures`, where only its mean colour is drawn.
void warn_of_flattened_fill(const ObjectSpec& spec, const Written& written, bool shows_pictures);

}  // namespace wobble

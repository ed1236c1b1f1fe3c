#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>

#include "anim/route.hpp"
#include "draw/canvas.hpp"
#include "kinds/common/effects.hpp"
#include "kinds/common/fill.hpp"
#include "schema/animated_types.hpp"
#include "sim/body.hpp"

namespace wobble {

/// What a scene says about any object. Each kind's spec derives from it, and never changes once it is in use: a
/// rule makes a changed copy.
struct ObjectSpec {
  /// A scale of 0 counts as this, so that it can be undone. Nothing is drawn at it.
  static constexpr double least_scale = 1e-6;
  static constexpr double most_scale = 1e4;

  std::string name;
  /// Where it is written.
  Place place;
  /// From the scene's seed and the name alone. Fork it for each purpose.
  Random random;

  Route position;
  bool has_position = false;
  Animated<Angle> angle;
  Animated<double> scale{1};
  /// From a repeat's `step`, in the coordinates that it is written in.
  Vec3 offset;
  /// With its stagger, and within its groups' times.
  double start = 0;
  double end = std::numeric_limits<double>::infinity();
  /// It, or a group round it, waits for a rule to start it.
  bool is_dormant = false;
  bool visible = true;
  Animated<double> opacity{1};
  Fill fill = Colour::hex(0xff9f43);
  std::optional<Animated<Colour>> stroke;
  Animated<double> stroke_width{2};
  Animated<double> gloss{0.3};
  Animated<double> metal{0};
  bool on_screen = false;
  BlendMode blend = BlendMode::normal;
  Animated<double> blur{0};
  Boxed<GlowSpec> glow;
  Boxed<TrailSpec> trail;
  Boxed<ShadowSpec> shadow;

  /// Follows from the keys of its kind.
  bool feels_disturbances = false;
  /// It is one body or gel, which a joint can hold.
  bool can_be_joined = false;
  /// The names of what it holds, if it is a joint.
  std::vector<std::string> joined;
  /// Its shape belongs to the body of a dynamic group, and it has none of its own. Only a BodySpec's can.
  bool is_part = false;
  /// A group round it moves, turns or grows.
  bool group_moves = false;

  /// The innermost round it, if any; and the innermost that is dynamic.
  std::shared_ptr<const ObjectSpec> group;
  ObjectId group_id = ObjectId::none;
  ObjectId rigid_group_id = ObjectId::none;
  /// In a 3D scene: its `position` is on the screen, where the place of a group means nothing.
  bool is_caption = false;
  /// How often rules have made it jump. Motion blur does not smear one jump into the next.
  std::uint32_t jumps = 0;
  /// The written object that it is, or that it was spawned from.
  ObjectId model = ObjectId::none;

  /// These take in its groups'.
  double scale_at(double time) const;
  bool scale_changes() const { return !scale.constant() || (group != nullptr && group->scale_changes()); }
  double opacity_at(double time) const;
  double metal_at(double time) const;
  double blur_at(double time) const;
  /// Its own, or else that of the innermost group that has one.
  BlendMode shared_blend() const {
    return blend != BlendMode::normal || group == nullptr ? blend : group->shared_blend();
  }
  std::optional<Glow> glow_at(double time) const;
  bool is_shown_at(double time) const { return visible && scale_at(time) > least_scale; }
  /// For what is drawn in the world's coordinates.
  double stroke_width_at(double time) const { return stroke_width.at(time) * scale_at(time); }

  /// These leave them out. An easing may overshoot the largest.
  double own_scale_at(double time) const { return std::clamp(scale.at(time), least_scale, most_scale); }
  double largest_own_scale() const;

  /// Of its vectors, as they are written.
  int components(const Context& context) const { return is_caption ? 2 : context.dimensions; }

  /// Whether its `position` and its groups leave it in one place.
  bool stays_put() const { return position.constant() && !group_moves; }

  bool exists_at(double time) const { return !is_dormant && has_reached(time, start) && !has_reached(time, end); }
  /// No later than this. One that has not started by then never does.
  void end_at(double time) {
    is_dormant = is_dormant || !has_reached(time, start);
    end = std::min(end, std::max(time, start));
  }
  /// When it next appears or leaves, which may be never.
  double next_change_of_existence(double time) const {
    if (is_dormant || has_reached(time, end)) return std::numeric_limits<double>::infinity();
    return has_reached(time, start) ? end : start;
  }

  /// A rule is about to set its `fill`. A kind that may take its colours from elsewhere hides this with its own.
  void give_way_to_fill(double /*time*/) {}

  /// Fills and strokes an outline whose box has this centre and size.
  void paint(Canvas canvas, double time, const Path& outline, Vec2 centre, Vec2 size) const;
  void paint_stroke(Canvas canvas, double time, const Path& outline) const;
};

const Fields<ObjectSpec>& object_fields();

/// When a kind draws only the mean colour of a gradient or a picture.
enum class Flattened { always, in_simple_3d, gradients_in_simple_3d };

void warn_of_flattened_fill(const ObjectSpec& spec, const Written& written, Flattened flattened);

}  // namespace wobble

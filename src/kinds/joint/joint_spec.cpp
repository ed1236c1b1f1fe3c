#include "kinds/joint/joint_spec.hpp"

#include <fmt/core.h>

#include "anim/rate.hpp"
#include "base/text.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

using namespace types;

Fields<JointSpec> common_fields(JointKind kind, const std::string& name, std::string summary) {
  return kind_fields<JointSpec>(name, std::move(summary), object_fields())
      .require("bodies", &JointSpec::joined, one_or_more(object_name()),
               "The two bodies or gels that it joins, or one, which it joins to the world.")
      .add("collide", &JointSpec::collide, boolean(), "Whether the two still collide with each other.")
      .add("break_force", &JointSpec::break_force, animated(number(Range::above(0), "mass x px/s²")),
           "Above this force it is gone. By default it never breaks.")
      .finish([kind](JointSpec& spec, const Written& written) {
        spec.kind = kind;
        spec.is_drawn = spec.is_cord() || written.has("fill");
        if (spec.joined.size() > 2) {
          written.complain("bodies", fmt::format("a joint has one body or two, not {}; add a joint for each pair",
                                                 spec.joined.size()));
        }
        if (spec.joined.size() == 2 && spec.joined[0] == spec.joined[1]) {
          written.complain("bodies", fmt::format("{} cannot be joined to itself; name it once to join it to the world",
                                                 quote(spec.joined[0])));
        }
        if (spec.joined.size() == 2 && !spec.second_anchor().constant()) {
          written.complain(spec.is_cord() ? "to" : "position",
                           "between two bodies a joint is placed once, at its start; write a plain point");
        }
        warn_of_flattened_fill(spec, written, Flattened::always);
        spec.stroke_width = 0;  // or the studio would outline it
      })
      .no_effect({"angle", "stroke", "stroke_width"}, "on a joint")
      .no_effect(
          {"collide"}, [](const JointSpec& spec) { return spec.joined.size() == 1; }, "on a joint to the world")
      .no_effect(
          {"opacity", "gloss", "metal", "on_screen", "shadow", "glow", "blur", "blend", "scale"},
          [](const JointSpec& spec) { return !spec.is_drawn && !spec.trail; }, "on a joint that is not drawn",
          "add a 'fill'")
      .only_in_3d({"gloss"});
}

Fields<JointSpec> pinned_fields(JointKind kind, const std::string& name, std::string summary) {
  return common_fields(kind, name, std::move(summary))
      .add("radius", &JointSpec::pin_radius, pixels(), "Of the pin that is drawn if it has a `fill`.")
      .cosmetic({"radius"})
      .no_effect(
          {"radius"}, [](const JointSpec& spec) { return !spec.is_drawn; }, "on a joint that is not drawn",
          "add a 'fill'");
}

void check_limits(const JointSpec& spec, const Written& written) {
  if (!spec.limits || (spec.limits->x <= 0 && spec.limits->y >= 0)) return;
  written.complain("limits",
                   spec.limits->x > spec.limits->y
                       ? "'limits' are the least and then the most; swap them"
                       : "'limits' count from how it stands at its start, so they must include 0; widen them, "
                         "or write the body where the joint allows it");
}

Type<JointSpec::Motor> motor_type(const std::string& speed_unit, std::string force, const std::string& force_unit) {
  return Fields<JointSpec::Motor>()
      .add("speed", &JointSpec::Motor::speed, animated(number({-1e6, 1e6}, speed_unit)), "At 0 it is a brake.")
      .add(std::move(force), &JointSpec::Motor::force, animated(number(Range::at_least(0), force_unit)),
           "The most that it can give. By default, as much as any contact could bear.")
      .type();
}

Type<std::optional<Vec3>> axis_type() {
  const Type<Vec3> plain = vector("");
  return {any_of({plain.form, words({"free"})}),
          [read = plain.read](const Node& node, Reader& reader) -> std::optional<Vec3> {
            if (is_word(node, "free")) return std::nullopt;
            if (reader.context.flat()) throw Diagnostic(node.place, "in 2D a hinge has only one axis; remove 'axis'");
            const Vec3 axis = read(node, reader);
            if (axis == Vec3{}) reader.refuse(node, "a direction such as [0, 1, 0], or free");
            return normalized(axis);
          },
          [](const std::optional<Vec3>& /*axis*/) { return "[0, 0, 1]"; }};
}

Fields<JointSpec> hinge_fields() {
  return pinned_fields(JointKind::hinge, "hinge",
                       "A joint that lets the first body turn about its `position`, which is that body's centre by "
                       "default. A hinge to the world may move.")
      .add("axis", &JointSpec::axis, axis_type(),
           "In 3D: angles are clockwise as seen from there. `free` makes a ball joint.")
      .add("limits", &JointSpec::limits, pair("degrees"),
           "The least and the most that the first body may turn against the second, clockwise from its start.")
      .add("motor", &JointSpec::motor, motor_type("degrees/s", "torque", "mass x px²/s²"),
           "Turns the first body at its `speed`, in degrees a second, with at most its `torque`.")
      .finish(check_limits)
      .finish([](JointSpec& spec, const Written& written) {
        if (written.context().flat()) spec.axis = Vec3{0, 0, 1};
        for (const char* key : {"limits", "motor"}) {
          if (!spec.axis && written.has(key))
            written.complain(key, fmt::format("a ball joint cannot have '{}'; give it an 'axis'", key));
        }
      })
      .only_in_3d({"axis"});
}

Fields<JointSpec> slider_fields() {
  return pinned_fields(JointKind::slider, "slider",
                       "A joint that lets the first body move along a line that turns with the second, and not turn.")
      .add("direction", &JointSpec::direction, vector(""), "Of the line; by default along x.")
      .add("limits", &JointSpec::limits, pair(), "The least and the most that it may move along that, from its start.")
      .add("motor", &JointSpec::motor, motor_type("px/s", "force", "mass x px/s²"),
           "Moves the first body at its `speed`, in px/s, with at most its `force`.")
      .finish(check_limits)
      .finish([](JointSpec& spec, const Written& written) {
        if (spec.direction == Vec3{})
          written.complain("direction", "'direction' must point somewhere; write a vector that is not all zeros");
        spec.direction = normalized(spec.direction);
      });
}

Fields<JointSpec> cord_fields(JointKind kind, const std::string& name, std::string summary) {
  return common_fields(kind, name, std::move(summary))
      .add("from", &JointSpec::from, vector(), "Where it holds the first body; by default at its centre.")
      .add("to", &JointSpec::to, position(), "The same for the second. On the world it is needed, and may move.")
      .add("length", &JointSpec::length, animated(pixels()), "By default the distance between the two at its start.")
      .add("thickness", &JointSpec::thickness, pixels(), "Of what is drawn.")
      .cosmetic({"thickness"})
      .finish([](JointSpec& spec, const Written& written) {
        if (spec.joined.size() == 1 && !spec.to) {
          written.complain(
              "bodies",
              "with one body it needs 'to', the place in the world that it hangs from; add that, or a second body");
        }
        if (written.has("position")) written.complain("position", "its ends place it; write 'from' and 'to' instead");
        if (!written.has("fill"))
          spec.fill = Colour::hex(spec.kind == JointKind::rope && !spec.rigid ? 0xd8bf94 : 0xc3ccdb);
      });
}

}  // namespace

JointType JointSpec::type() const {
  if (kind == JointKind::hinge) return axis ? JointType::hinge : JointType::ball;
  return is_cord() ? JointType::distance : kind == JointKind::slider ? JointType::slider : JointType::weld;
}

bool JointSpec::has_keys() const {
  const auto is_keyed = [](const std::optional<Animated<double>>& value) { return value && !value->constant(); };
  return is_keyed(break_force) || is_keyed(length) || !frequency.constant() || !damping.constant() ||
         (motor && (!motor->speed.constant() || is_keyed(motor->force)));
}

JointSettings JointSpec::settings_at(double time, double first_length, double scale_of_group) const {
  JointSettings settings;
  if (break_force) settings.break_force = std::max(break_force->at(time), 0.0);
  const double unit = kind == JointKind::hinge ? pi / 180 : scale_of_group;
  if (limits) std::tie(settings.least, settings.most) = std::pair(limits->x * unit, limits->y * unit);
  if (motor) {
    settings.motor_speed = motor->speed.at(time + tick_seconds / 2) * unit;
    settings.motor_force = motor->force ? std::max(motor->force->at(time), 0.0) : Aabb::endless;
  }

  const auto length_at = [&](double when) {
    return Vec2{length ? std::max(length->at(when), 0.0) * unit : first_length};
  };
  if (kind == JointKind::spring) {
    settings.rest_length = length_at(time).x;
    settings.frequency = std::max(frequency.at(time), 0.0);
    settings.damping = std::max(damping.at(time), 0.0);
  } else if (kind == JointKind::rope) {
    settings.most = length_at(time).x;
    if (rigid) settings.least = settings.most;
    settings.limit_speed = rate_over_tick(length_at, time).x;
  }
  return settings;
}

Fields<JointSpec> joint_fields(JointKind kind) {
  switch (kind) {
    case JointKind::hinge:
      return hinge_fields();
    case JointKind::slider:
      return slider_fields();
    case JointKind::weld:
      return pinned_fields(
          kind, "weld",
          "A joint that holds two things together at its `position`, which is the first body's centre by default.");
    case JointKind::spring:
      return cord_fields(kind, "spring",
                         "A joint that pulls and pushes two points towards its `length`. It is drawn as a coil.")
          .add("frequency", &JointSpec::frequency, animated(number({0, 10'000}, "Hz")),
               "At which its two bodies would bounce on it alone. So a mass on it hangs lower by gravity / (2π x "
               "frequency)².")
          .add("damping", &JointSpec::damping, animated(number({0, 1000})), "At 1 it returns without overshooting.")
          .add("radius", &JointSpec::coil_radius, pixels(), "Of its coils.")
          .cosmetic({"radius"});
    default:
      return cord_fields(kind, "rope",
                         "A weightless joint that keeps two points within its `length`. Things pass through it.")
          .add("rigid", &JointSpec::rigid, boolean(), "It also pushes, as a bar does.");
  }
}

}  // namespace wobble

#pragma once

#include "kinds/common/object_spec.hpp"
#include "sim/joint.hpp"

namespace wobble {

enum class JointKind : std::uint8_t { hinge, slider, weld, spring, rope };

/// One spec serves all five kinds, and each has a field table of its own.
struct JointSpec : ObjectSpec {
  struct Motor {
    Animated<double> speed;
    std::optional<Animated<double>> force;
  };

  JointKind kind = JointKind::hinge;
  bool collide = false;
  std::optional<Animated<double>> break_force;

  /// Of unit length. A ball joint has none.
  std::optional<Vec3> axis = Vec3{0, 0, 1};
  Vec3 direction{1, 0, 0};
  std::optional<Vec2> limits;
  std::optional<Motor> motor;

  std::optional<Vec3> from;
  std::optional<Route> to;
  std::optional<Animated<double>> length;
  Animated<double> frequency{2};
  Animated<double> damping{0.1};
  bool rigid = false;

  bool is_drawn = true;
  double thickness = 3;
  double coil_radius = 12;
  double pin_radius = 5;

  /// A spring or a rope, whose two anchors are apart.
  bool is_cord() const { return kind == JointKind::spring || kind == JointKind::rope; }
  JointType type() const;
  /// Where its second anchor is, if that is written.
  const Route& second_anchor() const { return to ? *to : position; }
  bool has_keys() const;
  /// `first_length` is the distance between its anchors when it was connected.
  JointSettings settings_at(double time, double first_length, double scale_of_group) const;
};

Fields<JointSpec> joint_fields(JointKind kind);

}  // namespace wobble

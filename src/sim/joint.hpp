// A joint as the world is told of it, and as it is seen from outside.
#pragma once

#include <array>

#include "base/aabb.hpp"
#include "sim/body.hpp"

namespace wobble {

enum class GelId : std::uint32_t;
enum class JointId : std::uint32_t {};

/// Each leaves at most one coordinate free that can be limited or driven. It is the first end's, against the second.
enum class JointType : std::uint8_t {
  /// The turn about the axis, right-handed and in radians. In 2D the axis is z.
  hinge,
  /// In 3D: the anchors coincide, and any turn is free.
  ball,
  /// The travel along the axis.
  slider,
  weld,
  /// The distance between the anchors. It holds nothing else.
  distance,
};

/// What acts on a joint's coordinate, and when it breaks. All of it may change at any tick.
struct JointSettings {
  double least = -Aabb::endless;
  double most = Aabb::endless;
  /// At which both limits are moving.
  double limit_speed = 0;

  /// A motor, unless its greatest force or torque is 0.
  double motor_speed = 0;
  double motor_force = 0;

  /// In its place a spring, unless its frequency in Hz is 0. A damping of 1 is critical.
  double rest_length = 0;
  double frequency = 0;
  double damping = 0;

  double break_force = Aabb::endless;

  bool is_limited() const { return least > -Aabb::endless || most < Aabb::endless; }
  bool is_driven() const { return motor_force > 0 || frequency > 0; }

  friend bool operator==(const JointSettings&, const JointSettings&) = default;
};

/// On a gel, a joint holds the material round its anchor. To hold the world, it holds a kinematic body without a shape.
using JointEnd = std::variant<BodyId, GelId>;

/// Places and directions are in the world, as things stand.
struct JointDefinition {
  JointType type = JointType::hinge;
  std::array<JointEnd, 2> ends;
  std::array<Vec3, 2> anchors;
  /// Of unit length.
  Vec3 axis{0, 0, 1};
  /// Whether its two ends still collide.
  bool collide = false;
  JointSettings settings;
};

struct JointState {
  bool connected = false;
  std::array<Vec3, 2> anchors;
  double coordinate = 0;
  /// The size of the force between its ends.
  double force = 0;
};

/// The state between two ticks.
inline JointState mix(const JointState& a, const JointState& b, double share) {
  return {a.connected,
          {mix(a.anchors[0], b.anchors[0], share), mix(a.anchors[1], b.anchors[1], share)},
          mix(a.coordinate, b.coordinate, share),
          mix(a.force, b.force, share)};
}

}  // namespace wobble

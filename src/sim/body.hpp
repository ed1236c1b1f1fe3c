#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "base/math.hpp"
#include "base/rotation.hpp"

namespace wobble {

/// An object's place in the scene's list.
enum class ObjectId : std::uint32_t { none = 0xffffffff };
/// A body's place in the world. Bodies added one after another have consecutive ids.
enum class BodyId : std::uint32_t {};

constexpr std::size_t index_of(ObjectId id) { return static_cast<std::size_t>(id); }
constexpr std::size_t index_of(BodyId id) { return static_cast<std::size_t>(id); }
constexpr BodyId operator+(BodyId id, std::size_t steps) { return static_cast<BodyId>(index_of(id) + steps); }

// Shapes are given around the body's position, before it is turned.

struct BallShape {
  double radius = 0;
};
struct RodShape {
  Vec3 from;
  Vec3 to;
  double radius = 0;
};
struct BoxShape {
  Vec3 size;
  double corner_radius = 0;
};
struct PolygonShape {
  std::vector<Vec2> corners;
};
/// In 3D: a convex outline in the x-z plane, clockwise from above, that reaches half its height to either side.
struct PrismShape {
  std::vector<Vec2> corners;
  double height = 0;
};
using Shape = std::variant<BallShape, RodShape, BoxShape, PolygonShape, PrismShape>;

/// The latest hit that mattered, which a ball shows by squashing.
struct Hit {
  double time = -1e9;
  /// From the surface towards the body.
  Vec3 normal{0, 1, 0};
  double speed = 0;
};

struct BodyState {
  Vec3 position;
  Vec3 velocity;
  /// A 2D body's turn, clockwise on screen.
  Angle angle;
  /// A 3D body's.
  Rotation orientation;
  /// Degrees per second about each axis, right-handed. In 2D only z is used, and is the rate of `angle`.
  Vec3 spin;
  Hit hit;
};

/// The state between two ticks, at `time`.
inline BodyState mix(const BodyState& a, const BodyState& b, double share, double time) {
  return {.position = mix(a.position, b.position, share),
          .velocity = mix(a.velocity, b.velocity, share),
          .angle = mix(a.angle, b.angle, share),
          .orientation = mix(a.orientation, b.orientation, share),
          .spin = mix(a.spin, b.spin, share),
          .hit = b.hit.time <= time ? b.hit : a.hit};
}

/// How a body takes part in a tick.
enum class BodyType : std::uint8_t {
  /// It touches nothing, and stays as it was placed.
  disabled,
  /// It pushes and is not pushed. Its owner places it before each tick, with its velocity for that tick.
  kinematic,
  /// Forces and contacts move it.
  dynamic,
};

struct BodyDefinition {
  ObjectId owner = ObjectId::none;
  /// While it is driven it does not push this object, which it would chase for ever.
  ObjectId leader = ObjectId::none;
  Shape shape;
  double density = 1;
  /// In place of `density`, if above 0.
  double mass = 0;
  double bounce = 0;
  double friction = 0;
  double rolling_friction = 0;
  /// Contacts cannot change its spin.
  bool spin_driven = false;
  /// It will be reshaped.
  bool changes_shape = false;
  /// Its shape does not matter, because it stays absent until it is reshaped, or for ever.
  bool ghost = false;
};

}  // namespace wobble

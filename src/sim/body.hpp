// A rigid body as the world is told of it, and as it is seen from outside.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/ids.hpp"
#include "base/math.hpp"
#include "base/rotation.hpp"

namespace wobble {

namespace physics {
struct Decomposition;
}

/// An object's place in the scene's list.
enum class ObjectId : std::uint32_t { none = 0xffffffff };
/// A body's place in the world. Bodies added one after another have consecutive ids.
enum class BodyId : std::uint32_t {};

constexpr BodyId operator+(BodyId id, std::size_t steps) { return static_cast<BodyId>(index_of(id) + steps); }

/// A density is the mass of a square or cube of 100 px.
constexpr double mass_per_volume(double density, bool flat) { return density / (flat ? 1e4 : 1e6); }

// Shapes are given around the body's position, before it is turned.

struct BallShape {
  double radius = 0;

  friend bool operator==(const BallShape&, const BallShape&) = default;
};
struct RodShape {
  Vec3 from;
  Vec3 to;
  double radius = 0;

  friend bool operator==(const RodShape&, const RodShape&) = default;
};
struct BoxShape {
  Vec3 size;
  double corner_radius = 0;
};
struct PolygonShape {
  std::vector<Vec2> corners;
  /// In 3D it is drawn out along z, by half of this to either side.
  double depth = 0;
};
/// In 3D: a convex outline in the x-z plane, clockwise from above, that reaches half its height to either side.
struct PrismShape {
  std::vector<Vec2> corners;
  double height = 0;
};
/// Convex parts that are found once, however its scale changes. See sim/decomposed_shape.hpp.
struct DecomposedShape {
  std::shared_ptr<const physics::Decomposition> parts;
  double scale = 1;
};
/// Everything behind the plane where dot(point, normal) = offset. Its normal is along an axis, and it never moves.
struct HalfSpace {
  Vec3 normal;
  double offset = 0;

  friend bool operator==(const HalfSpace&, const HalfSpace&) = default;
};
/// Several shapes as one. Where they overlap, each has its mass.
struct CompoundShape {
  struct Part {
    std::variant<BallShape, RodShape, BoxShape, PolygonShape, DecomposedShape> shape;
    Vec3 position;
    /// As in BodyState.
    Angle angle;
    Rotation orientation;
    /// Times the body's.
    double density = 1;
  };
  std::vector<Part> parts;
};
using Shape =
    std::variant<BallShape, RodShape, BoxShape, PolygonShape, PrismShape, DecomposedShape, HalfSpace, CompoundShape>;

/// Of the origin of a body's shape.
struct BodyState {
  Vec3 position;
  Vec3 velocity;
  /// A 2D body's turn, clockwise on screen.
  Angle angle;
  /// A 3D body's.
  Rotation orientation;
  /// Degrees per second about each axis, right-handed. In 2D only z is used, and is the rate of `angle`.
  Vec3 spin;

  friend bool operator==(const BodyState&, const BodyState&) = default;
};

/// The state between two ticks.
inline BodyState mix(const BodyState& a, const BodyState& b, double share) {
  return {.position = mix(a.position, b.position, share),
          .velocity = mix(a.velocity, b.velocity, share),
          .angle = mix(a.angle, b.angle, share),
          .orientation = mix(a.orientation, b.orientation, share),
          .spin = mix(a.spin, b.spin, share)};
}

enum class BodyType : std::uint8_t {
  /// It touches nothing, and stays as it was placed.
  disabled,
  /// It pushes and is not pushed. To move it, its owner places it before each tick, with its velocity for that tick.
  kinematic,
  /// Forces and contacts move it.
  dynamic,
};

/// In rising order, perhaps with repeats. It never changes, so it can be shared. Null is the empty set.
using ObjectSet = std::shared_ptr<const std::vector<ObjectId>>;

/// With the object once more, or once less. `none` changes nothing.
inline ObjectSet with_object(const ObjectSet& set, ObjectId object) {
  if (object == ObjectId::none) return set;
  std::vector<ObjectId> objects = set ? *set : std::vector<ObjectId>();
  objects.insert(std::ranges::upper_bound(objects, object), object);
  return std::make_shared<const std::vector<ObjectId>>(std::move(objects));
}
inline ObjectSet without_object(const ObjectSet& set, ObjectId object) {
  WOBBLE_ASSERT(set && std::ranges::binary_search(*set, object));
  std::vector<ObjectId> objects = *set;
  objects.erase(std::ranges::lower_bound(objects, object));
  return std::make_shared<const std::vector<ObjectId>>(std::move(objects));
}

/// Which of the pieces of one object pass through each other. Beyond 64, pieces share their bits.
struct PieceFilter {
  std::uint64_t bit = 0;
  /// The bits of those that it passes through.
  std::uint64_t passed = 0;

  static PieceFilter of(std::size_t number) { return {std::uint64_t{1} << number % 64}; }
  bool passes(const PieceFilter& other) const { return ((passed & other.bit) | (bit & other.passed)) != 0; }

  friend bool operator==(const PieceFilter&, const PieceFilter&) = default;
};

/// Two things collide if each one's mask has the other's category, and neither ignores the other's object.
struct CollisionFilter {
  /// The category of everything but the walls of the bounds, which have one each.
  static constexpr std::uint32_t ordinary = 1;

  ObjectSet ignored;
  ObjectId object = ObjectId::none;
  std::uint32_t category = ordinary;
  std::uint32_t mask = ~0U;
  PieceFilter piece;
  /// It passes through every copy that is made of these while the scene runs.
  ObjectSet ignored_models;
  /// What `object` is such a copy of, if anything. The world fills it in.
  ObjectId model = ObjectId::none;

  /// The object that the scene's names stand for.
  ObjectId written() const { return model != ObjectId::none ? model : object; }

  bool accepts(const CollisionFilter& other) const {
    const auto holds = [](const ObjectSet& set, ObjectId id) { return set && std::ranges::binary_search(*set, id); };
    return (mask & other.category) != 0 && !holds(ignored, other.object) &&
           (other.model == ObjectId::none || !holds(ignored_models, other.model));
  }
  bool collides_with(const CollisionFilter& other) const {
    return (object != other.object || !piece.passes(other.piece)) && accepts(other) && other.accepts(*this);
  }

  friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// A 2D body's surface that runs round it, as a conveyor belt does.
struct SurfaceMotion {
  /// Clockwise.
  double speed = 0;
  /// Only the part runs whose outward normal, in the body's own coordinates, has a greater cosine with `facing`.
  Vec2 facing{0, 1};
  double least_cosine = -2;

  friend bool operator==(const SurfaceMotion&, const SurfaceMotion&) = default;
};

struct ContactMaterial {
  double bounce = 0;
  double friction = 0;
  double rolling_friction = 0;
};

struct BodyDefinition {
  CollisionFilter filter;
  /// One without a shape touches nothing, but a joint can hold it.
  std::optional<Shape> shape;
  /// Either follows from the other. With both, the body displaces their ratio of water, whatever its size.
  std::optional<double> density;
  std::optional<double> mass;
  /// In 2D: from the shape's centroid to the centre of mass.
  Vec2 ballast;
  ContactMaterial material;
  /// Contacts cannot change its spin.
  bool fixed_spin = false;
};

}  // namespace wobble

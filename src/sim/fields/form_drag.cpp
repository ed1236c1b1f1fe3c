#include "sim/fields/form_drag.hpp"

#include "base/overloaded.hpp"

namespace wobble::physics {
namespace {

/// A flat rectangle of a body's surface, in its own coordinates.
struct Face {
  Vec3 centre;
  Vec3 normal;
  /// From the centre to the middles of two sides. In 2D there is only the first.
  std::array<Vec3, 2> halves;
  double area = 0;
};

using FaceVisitor = FunctionRef<void(const Face&)>;

/// A rounded corner is shared out between its two sides.
void visit_sides(const ConvexPolygon& polygon, FaceVisitor visit) {
  for (std::size_t i = 0; i < polygon.sides.size(); ++i) {
    const auto& [from, normal, inner] = polygon.sides[i];
    if (inner) continue;
    const Vec2 half = (polygon.end_of(i) - from) / 2;
    const Vec3 centre = to_vec3(from + half + normal * polygon.radius);
    const Vec3 along = to_vec3(perpendicular(normal));
    const double rounding = pi / 2 * polygon.radius;
    visit({centre, to_vec3(normal), {along * (length(half) + rounding / 2)}, 2 * length(half) + rounding});
    if (polygon.sides.size() == 2) visit({to_vec3(from), along * (i == 0 ? 1 : -1), {}, rounding});
  }
}

void visit_faces(const Cuboid& cuboid, FaceVisitor visit) {
  const std::array axes{cuboid.frame.x, cuboid.frame.y, cuboid.frame.z};
  for (int axis = 0; axis < 3; ++axis) {
    const auto half = [&](int step) {
      return axes[(axis + step) % 3] * (cuboid.half[(axis + step) % 3] + 0.75 * cuboid.radius);
    };
    for (const Vec3 normal : {axes[axis], -axes[axis]}) {
      visit({cuboid.frame.origin + normal * (cuboid.half[axis] + cuboid.radius),
             normal,
             {half(1), half(2)},
             4 * length(half(1)) * length(half(2))});
    }
  }
}

void visit_faces(const Prism& prism, FaceVisitor visit) {
  const auto lifted = [&](Vec2 v) { return prism.frame.vector_to_world({v.x, 0, v.y}); };
  const Vec3 up = prism.frame.y * prism.half_height;
  visit_sides(prism.base, [&](const Face& side) {
    visit({prism.frame.origin + lifted(side.centre.xy()),
           lifted(side.normal.xy()),
           {lifted(side.halves[0].xy()), up},
           2 * prism.half_height * side.area});
  });
  Moments base;
  for (std::size_t i = 0; i < prism.base.sides.size(); ++i)
    base.add_edge(prism.base.sides[i].corner, prism.base.end_of(i));
  if (base.area == 0) return;
  const double half = std::sqrt(std::abs(base.area)) / 2;
  for (const double side : {1, -1}) {
    visit({prism.frame.origin + lifted(base.first / base.area) + up * side,
           prism.frame.y * side,
           {prism.frame.x * half, prism.frame.z * half},
           std::abs(base.area)});
  }
}

/// The integral of the squared cosine over half of a ball's surface.
double facing_area(double radius, bool flat) { return flat ? pi / 2 * radius : 2 * pi / 3 * radius * radius; }

void press_on_ball(FormDrag& drag, Vec3 relative, double density, double radius, bool flat) {
  const double resistance = mass_per_volume(density, flat) * length(relative) * facing_area(radius, flat);
  drag.force += relative * resistance;
  drag.resistance += resistance;
}

/// `flow_at(place, height)` gives the velocity and the density round a part of a face that is so high.
template <class FlowAt>
void press_on_faces(FormDrag& drag, const Compound& shape, const Pose& pose, const Twist& twist, bool flat,
                    const FlowAt& flow_at) {
  // Two Gauss points along each side. The one upstream bears more, so that a glancing flow presses at the quarter
  // chord, as on a wing. That is what makes a plank rock and tumble.
  constexpr double gauss = 0.5773502691896258;
  constexpr double upstream_share = 0.5 / gauss;
  const int points = flat ? 2 : 4;
  const auto press = [&](const Face& face) {
    const Vec3 centre = pose.vector_to_world(face.centre);
    const Vec3 normal = pose.vector_to_world(face.normal);
    const std::array halves{pose.vector_to_world(face.halves[0]), pose.vector_to_world(face.halves[1])};
    for (int point = 0; point < points; ++point) {
      const Vec3 outwards = halves[0] * ((point & 1) != 0 ? 1 : -1) + halves[1] * ((point & 2) != 0 ? 1 : -1);
      const Vec3 arm = centre + outwards * gauss;
      const auto [velocity, density] = flow_at(pose.origin + arm, std::abs(halves[0].y) + std::abs(halves[1].y));
      const Vec3 relative = velocity - twist.at(arm);
      const double speed = length(relative) - upstream_share * dot(relative, normalized(outwards, Vec3{}));
      const double resistance = mass_per_volume(density, flat) * speed * face.area / (2 * points);
      const Vec3 force = normal * (resistance * dot(relative, normal));
      drag.force += force;
      drag.torque += cross(arm, force);
      drag.resistance += resistance;
      drag.spin_resistance += resistance * dot(arm, arm);
    }
  };
  for (const Collider& collider : shape.colliders) {
    std::visit(Overloaded{[&](const ConvexPolygon& s) { visit_sides(s, press); },
                          [&](const Cuboid& s) { visit_faces(s, press); },
                          [&](const RodShape& s) { visit_faces(Cuboid::of(s), press); },
                          [&](const Prism& s) { visit_faces(s, press); }, [](const auto&) {}},
               collider);
  }
}

}  // namespace

void FormDrag::add(const Wind& wind, const Compound& shape, const Pose& pose, const Twist& twist, bool flat) {
  if (shape.is_ball())
    return press_on_ball(*this, wind.at(pose.origin) - twist.velocity, wind.density, shape.bounding_radius, flat);
  press_on_faces(*this, shape, pose, twist, flat,
                 [&](Vec3 place, double /*height*/) { return std::pair(wind.at(place), wind.density); });
}

void FormDrag::add(const Zone::Water& water, double level, double share, const Compound& shape, const Pose& pose,
                   const Twist& twist, bool flat) {
  const double density = Zone::Water::drag_coefficient * water.density;
  if (shape.is_ball())
    return press_on_ball(*this, water.current - twist.velocity, density * share, shape.bounding_radius, flat);
  press_on_faces(*this, shape, pose, twist, flat, [&](Vec3 place, double height) {
    const double depth = flat ? place.y - level : level - place.y;
    return std::pair(water.current, density * saturate(0.5 + depth / std::max(height, 1.0)));
  });
}

}  // namespace wobble::physics

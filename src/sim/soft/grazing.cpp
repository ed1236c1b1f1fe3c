#include "sim/soft/grazing.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

double grazing_depth(const Surface& surface) { return std::min(0.25, surface.spacing() / 16); }

/// The facets at the vertices of a place on a collision mesh.
struct OneRing {
  const Surface& surface;
  const BarycentricPoint& location;

  template <class Visit>
  void for_each_facet(const Visit& visit) const {
    for (const VertexIndex vertex : std::span(location.vertices).first(location.count)) {
      for (const FacetIndex facet : surface.facets_at(vertex)) visit(facet);
    }
  }

  double support(Vec3 direction) const {
    double farthest = -Aabb::endless;
    for_each_facet([&](FacetIndex facet) {
      for (const VertexIndex corner : surface.corners(facet))
        farthest = std::max(farthest, dot(surface.positions()[corner], direction));
    });
    return farthest;
  }

  Vec3 velocity() const { return location.in(surface.velocities()); }
};

/// Calls `visit` with the outward normal of each flat face that a point is less than `depth` behind, all in the
/// collider's own coordinates.
template <class Visit>
void for_each_face_near(const Collider& collider, Vec3 point, double depth, const Visit& visit) {
  const auto each_side = [&](const ConvexPolygon& polygon, Vec2 at, const auto& each) {
    for (const ConvexPolygon::Side& side : polygon.sides)
      if (dot(side.corner - at, side.normal) + polygon.radius < depth) each(side.normal);
  };
  if (const auto* polygon = std::get_if<ConvexPolygon>(&collider)) {
    each_side(*polygon, point.xy(), [&](Vec2 normal) { visit(to_vec3(normal)); });
  } else if (const auto* prism = std::get_if<Prism>(&collider)) {
    each_side(prism->base, {point.x, point.z}, [&](Vec2 normal) { visit(Vec3{normal.x, 0, normal.y}); });
    if (prism->half_height - std::abs(point.y) < depth) visit(Vec3{0, point.y < 0 ? -1.0 : 1.0, 0});
  } else if (const auto* box = std::get_if<Cuboid>(&collider)) {
    const Vec3 own = box->frame.to_local(point);
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 normal;
      normal[axis] = own[axis] < 0 ? -1 : 1;
      if (box->half[axis] + box->radius - std::abs(own[axis]) < depth) visit(box->frame.vector_to_world(normal));
    }
  }
}

/// Most contacts are only a precaution, and do no harm whatever their normals.
bool will_touch(const MeshContact& contact, Vec3 velocity) {
  constexpr double hair = 0.01;
  return contact.separation < hair + std::max(dot(velocity, contact.normal), 0.0) * look_ahead;
}

/// Axes point the way of the contact's normal, and `overlap(axis)` is how far the two ends overlap along one.
template <class Overlap>
class AxisSearch {
 public:
  /// `velocity` is that of the contact's other end, seen from the end that its normal pushes.
  AxisSearch(MeshContact& contact, Vec3 velocity, double depth, Overlap overlap)
      : contact_(contact), normal_(contact.normal), velocity_(velocity), depth_(depth), overlap_(overlap) {}

  void offer(Vec3 axis) {
    constexpr double near = 0.8;
    // In px/s. It keeps the normals of a contact at rest from flickering.
    constexpr double clearly = 0.1;
    const double cosine = dot(axis, normal_);
    const double closing = dot(velocity_, axis);
    const auto separates = [&] { return overlap_(axis) + std::max(closing, 0.0) * look_ahead < depth_; };
    if (std::abs(cosine) < near) {
      is_needed_ = is_needed_ && (axis == Vec3{} || !separates());
    } else if (cosine > 0 && std::abs(closing) + clearly < std::abs(dot(velocity_, contact_.normal)) && separates()) {
      contact_.normal = axis;
    }
  }

  bool is_needed() const { return is_needed_; }

 private:
  MeshContact& contact_;
  Vec3 normal_;
  Vec3 velocity_;
  double depth_;
  Overlap overlap_;
  bool is_needed_ = true;
};

}  // namespace

bool correct_grazing(MeshContact& contact, const Surface& surface, const Surface& other,
                     const BarycentricPoint& location) {
  if (surface.thin() || other.thin() || &surface == &other) return true;
  const OneRing own{surface, contact.location};
  const OneRing facing{other, location};
  const Vec3 velocity = facing.velocity() - own.velocity();
  if (!will_touch(contact, velocity)) return true;
  AxisSearch search(contact, velocity, std::min(grazing_depth(surface), grazing_depth(other)),
                    [&](Vec3 axis) { return own.support(-axis) + facing.support(axis); });
  own.for_each_facet([&](FacetIndex facet) { search.offer(-surface.facet_normal(facet)); });
  facing.for_each_facet([&](FacetIndex facet) { search.offer(other.facet_normal(facet)); });
  return search.is_needed();
}

bool correct_grazing(MeshContact& contact, const Surface& surface, const MovingCollider& placed) {
  if (surface.thin()) return true;
  const OneRing own{surface, contact.location};
  const Vec3 velocity = placed.velocity - own.velocity();
  if (!will_touch(contact, velocity)) return true;
  AxisSearch search(contact, velocity, grazing_depth(surface) - placed.surface_speed * look_ahead,
                    [&](Vec3 axis) { return own.support(-axis) + support(placed, axis); });
  own.for_each_facet([&](FacetIndex facet) { search.offer(-surface.facet_normal(facet)); });
  for_each_face_near(placed.collider, placed.pose.to_local(contact.location.in(surface.positions())),
                     grazing_depth(surface), [&](Vec3 face) { search.offer(placed.pose.vector_to_world(face)); });
  return search.is_needed();
}

}  // namespace wobble::physics

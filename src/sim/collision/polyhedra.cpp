// The separating axis test on the sharp cores gives the normal. The two faces that best match it are then clipped
// against each other along it, also where edges cross, so a body that rocks finds its next point there already. See
// Dirk Gregorius, "Robust Contact Creation for Physics Simulations" (2015). A rod is a cuboid whose core is a line.
#include "sim/collision/polyhedra.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace wobble::physics {
namespace {

/// A later axis or point must be better by this much, in px, so that the choice does not flicker between equals.
constexpr double preference = 0.01;

/// A convex polygon in the x-y plane of a pose whose z points outwards. A rectangle may have no width.
struct Face {
  Pose plane;
  std::array<ConvexPolygon::Side, 4> rectangle;
  const ConvexPolygon* other_outline = nullptr;

  static Face of_rectangle(const Pose& plane, Vec2 half) {
    return {plane, {{{-half, {0, -1}}, {{half.x, -half.y}, {1, 0}}, {half, {0, 1}}, {{-half.x, half.y}, {-1, 0}}}}};
  }
  std::span<const ConvexPolygon::Side> sides() const {
    return other_outline != nullptr ? std::span(other_outline->sides) : rectangle;
  }
  Vec3 corner(std::size_t i) const {
    const Vec2 own = sides()[i < sides().size() ? i : 0].corner;
    return plane.origin + plane.x * own.x + plane.y * own.y;
  }
};

struct Interval {
  double centre = 0;
  double extent = 0;
};

// A core is a polyhedron in the world, without its rounding.

struct CuboidCore {
  CuboidCore(const Cuboid& cuboid, const Pose& body)
      : pose(body * cuboid.frame), half(cuboid.half), radius(cuboid.radius) {}

  Pose pose;
  Vec3 half;
  double radius;

  double thinnest() const { return std::min({half.x, half.y, half.z}); }
  [[gnu::always_inline]] Interval project(Vec3 axis) const {
    return {dot(pose.origin, axis), dot(absolute(pose.vector_to_local(axis)), half)};
  }
  void for_each_normal(const auto& visit) const {
    for (const Vec3* axis : {&pose.y, &pose.x, &pose.z}) visit(*axis);
  }
  void for_each_edge_direction(const auto& visit) const { for_each_normal(visit); }

  Face face_towards(Vec3 direction) const {
    const Vec3 own = pose.vector_to_local(direction);
    const Vec3 size = absolute(own);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const std::array axes{&pose.x, &pose.y, &pose.z};
    const Vec3 normal = own[axis] < 0 ? -*axes[axis] : *axes[axis];
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    return Face::of_rectangle({pose.origin + normal * half[axis], *axes[u], *axes[v], normal}, {half[u], half[v]});
  }
};

struct PrismCore {
  PrismCore(const Prism& of, const Pose& body) : pose(body * of.frame), prism(of) {}

  Pose pose;
  const Prism& prism;
  static constexpr double radius = 0;

  Vec3 level(Vec2 v) const { return pose.x * v.x + pose.z * v.y; }
  double thinnest() const { return prism.half_height; }
  Interval project(Vec3 axis) const {
    const Vec3 own = pose.vector_to_local(axis);
    const double ahead = prism.base.support({own.x, own.z});
    const double behind = prism.base.support({-own.x, -own.z});
    return {dot(pose.origin, axis) + (ahead - behind) / 2, std::abs(own.y) * prism.half_height + (ahead + behind) / 2};
  }
  void for_each_normal(const auto& visit) const {
    visit(pose.y);
    for (const ConvexPolygon::Side& side : prism.base.sides) visit(level(side.normal));
  }
  void for_each_edge_direction(const auto& visit) const {
    visit(pose.y);
    for (const ConvexPolygon::Side& side : prism.base.sides) visit(level(perpendicular(side.normal)));
  }

  /// Of the faces at its farthest corner.
  Face face_towards(Vec3 direction) const {
    const Vec3 own = pose.vector_to_local(direction);
    const auto alignment = [&](const ConvexPolygon::Side& side) { return dot(side.normal, Vec2{own.x, own.z}); };
    const auto side = std::ranges::max_element(prism.base.sides, {}, alignment);
    if (std::abs(own.y) >= alignment(*side)) {
      const Vec3 normal = own.y < 0 ? -pose.y : pose.y;
      return {{pose.origin + normal * prism.half_height, pose.x, pose.z, normal}, {}, &prism.base};
    }
    const Vec2 end = prism.base.end_of(side - prism.base.sides.begin());
    return Face::of_rectangle({pose.origin + level((side->corner + end) / 2), level(perpendicular(side->normal)),
                               pose.y, level(side->normal)},
                              {length(end - side->corner) / 2, prism.half_height});
  }
};

/// From the first core to the second, and the gap between them along it.
struct Axis {
  Vec3 normal;
  double gap = -Aabb::endless;
};

[[gnu::always_inline]] inline Axis test_axis(const auto& a, const auto& b, Vec3 axis) {
  const Interval first = a.project(axis);
  const Interval second = b.project(axis);
  const double offset = second.centre - first.centre;
  return {axis * std::copysign(1.0, offset), std::abs(offset) - first.extent - second.extent};
}

/// Points of the incident face over the reference face: their place on that in x and y, and the gap in z.
using Clipped = std::vector<Vec3>;

/// Sutherland-Hodgman along `normal`, which points away from the reference face. What lies within `slack` outside is
/// drawn in, so that round edges which are nearly parallel touch at both ends.
[[gnu::flatten]] void clip_faces(const Face& reference, const Face& incident, Vec3 normal, double slack,
                                 Clipped& points) {
  thread_local Clipped kept;
  const Vec3 along = reference.plane.vector_to_local(normal);
  const double stretch = 1 / std::max(along.z, 1e-3);
  points.clear();
  for (std::size_t i = 0; i < incident.sides().size(); ++i) {
    const Vec3 corner = reference.plane.to_local(incident.corner(i));
    const double gap = corner.z * stretch;
    points.push_back({corner.x - along.x * gap, corner.y - along.y * gap, gap});
  }
  for (const ConvexPolygon::Side& side : reference.sides()) {
    const double offset = dot(side.corner, side.normal);
    const auto excess = [&](Vec3 point) { return dot(point.xy(), side.normal) - offset; };
    if (std::ranges::all_of(points, [&](Vec3 point) { return excess(point) <= 0; })) continue;
    kept.clear();
    Vec3 from = points.back();
    for (const Vec3 to : points) {
      const double start = excess(from);
      const double end = excess(to);
      if ((start > slack) != (end > slack)) kept.push_back(mix(from, to, saturate(start / (start - end))));
      if (end <= slack) kept.push_back(to);
      from = to;
    }
    for (Vec3& point : kept) point -= to_vec3(side.normal) * std::max(excess(point), 0.0);
    std::swap(points, kept);
  }
}

/// Leaves the deepest point, the farthest from it, and the farthest to either side of those two, unless they are nearer
/// than `least`.
void reduce_to_four(Clipped& points, double least) {
  const auto best = [&](const auto& score) {
    std::pair found{points.front(), score(points.front())};
    for (const Vec3 point : points) {
      if (const double own = score(point); own > found.second + preference) found = {point, own};
    }
    return found;
  };
  const Vec3 first = best([](Vec3 point) { return -4 * point.z; }).first;
  const auto [second, span] = best([&](Vec3 point) { return length((point - first).xy()); });
  if (span < least) return points.assign(1, first);
  const Vec2 across = perpendicular((second - first).xy()) / span;
  const std::array sides{best([&](Vec3 point) { return dot((point - first).xy(), across); }),
                         best([&](Vec3 point) { return dot((first - point).xy(), across); })};
  points.assign({first, second});
  for (const auto& [point, distance] : sides) {
    if (distance >= least) points.push_back(point);
  }
}

/// `axis` points away from the reference face.
Manifold manifold_of(Clipped& points, const Face& reference, const Axis& axis, std::array<double, 2> radii) {
  const double both = radii[0] + radii[1];
  Manifold manifold{axis.normal, axis.gap - both};
  if (points.empty()) return manifold;
  reduce_to_four(points, 0.02 + both / 20);
  for (const Vec3 point : points) {
    const double separation = std::max(point.z, axis.gap) - both;
    manifold.points[manifold.count++] = {
        reference.plane.to_world(to_vec3(point.xy())) + axis.normal * (radii[0] + separation / 2), separation};
  }
  return manifold;
}

/// The nearest points of two segments. See Christer Ericson, "Real-Time Collision Detection", 5.1.9.
std::array<Vec3, 2> nearest_between(Vec3 a_from, Vec3 a_to, Vec3 b_from, Vec3 b_to) {
  const Vec3 a = a_to - a_from;
  const Vec3 b = b_to - b_from;
  const Vec3 square_to_both = cross(a, b);
  const double size = dot(square_to_both, square_to_both);
  const double share = size > 1e-18 ? saturate(dot(cross(b_from - a_from, b), square_to_both) / size) : 0;
  const Vec3 on_b = nearest_on_segment(b_from, b_to, a_from + a * share);
  return {nearest_on_segment(a_from, a_to, on_b), on_b};
}

std::array<Vec3, 2> nearest_on_edges(const Face& a, const Face& b) {
  std::array<Vec3, 2> best;
  double least = Aabb::endless;
  for (std::size_t i = 0; i < a.sides().size(); ++i) {
    for (std::size_t j = 0; j < b.sides().size(); ++j) {
      const auto pair = nearest_between(a.corner(i), a.corner(i + 1), b.corner(j), b.corner(j + 1));
      if (const double squared = dot(pair[1] - pair[0], pair[1] - pair[0]); squared < least)
        std::tie(best, least) = std::pair(pair, squared);
    }
  }
  return best;
}

Manifold reversed(Manifold manifold) {
  manifold.normal = -manifold.normal;
  return manifold;
}

template <class A, class B>
[[gnu::noinline]] Manifold clip_along(const A& a, const B& b, Axis axis) {
  thread_local Clipped points;
  const double radii = a.radius + b.radius;
  std::optional<std::array<Vec3, 2>> nearest;
  for (int round = 0;; ++round) {
    const Face first = a.face_towards(axis.normal);
    const Face second = b.face_towards(-axis.normal);
    const bool is_first = dot(first.plane.z, axis.normal) + 1e-4 >= -dot(second.plane.z, axis.normal);
    const Axis outwards{is_first ? axis.normal : -axis.normal, axis.gap};
    clip_faces(is_first ? first : second, is_first ? second : first, outwards.normal, 1e-6 + radii / 50, points);

    // Cores that are apart may be nearest at a corner, in a direction that is none of the axes.
    const bool is_nearest = std::ranges::any_of(points, [&](Vec3 p) { return p.z <= axis.gap + 2 * preference; });
    if (!is_nearest && axis.gap > 0 && round < 3) {
      nearest = nearest_on_edges(first, second);
      const Axis better = test_axis(a, b, normalized((*nearest)[1] - (*nearest)[0], axis.normal));
      if (better.gap > axis.gap + 1e-9) {
        axis = better;
        continue;
      }
    }
    if (points.empty() && nearest) {
      const double separation = length((*nearest)[1] - (*nearest)[0]) - radii;
      return {axis.normal,
              axis.gap - radii,
              {{{(*nearest)[0] + axis.normal * (a.radius + separation / 2), separation}}},
              1};
    }
    return is_first ? manifold_of(points, first, outwards, {a.radius, b.radius})
                    : reversed(manifold_of(points, second, outwards, {b.radius, a.radius}));
  }
}

template <class A, class B>
[[gnu::flatten]] Manifold collide_cores(const A& a, const B& b, double reach) {
  const double radii = a.radius + b.radius;
  // Edges that only graze make no contact. Resting bodies sink in a little, and would trip over each other's edges.
  const double graze = std::min({0.2, a.thinnest() / 2, b.thinnest() / 2});
  thread_local std::vector<Vec3> grazing;
  grazing.clear();
  Axis best;
  const auto try_face = [&](const Vec3& normal) {
    const Axis axis = test_axis(a, b, normal);
    if (axis.gap > best.gap + preference) best = axis;
    if (std::abs(axis.gap) < graze) grazing.push_back(normal);
  };
  a.for_each_normal(try_face);
  b.for_each_normal(try_face);
  if (best.gap - radii > reach) return {best.normal, best.gap - radii};
  const auto is_across = [&](Vec3 normal) { return std::abs(dot(normal, best.normal)) < 0.6; };
  if (radii == 0 && best.gap < 1 && std::ranges::any_of(grazing, is_across)) return {best.normal, best.gap};

  double to_beat = best.gap + preference;
  a.for_each_edge_direction([&](const Vec3& one) {
    b.for_each_edge_direction([&](const Vec3& other) {
      const Vec3 across = cross(one, other);
      const double size = length(across);
      if (size < 1e-6) return;
      const Axis axis = test_axis(a, b, across);
      if (axis.gap <= to_beat * size) return;
      best = {axis.normal / size, axis.gap / size};
      to_beat = best.gap;
    });
  });
  return best.gap - radii > reach ? Manifold{best.normal, best.gap - radii} : clip_along(a, b, best);
}

template <class B>
Manifold collide_cores(const HalfSpace& space, const B& b, double reach) {
  const auto [centre, extent] = b.project(space.normal);
  const Axis axis{space.normal, centre - extent - space.offset};
  if (axis.gap - b.radius > reach) return {axis.normal, axis.gap - b.radius};
  const Face incident = b.face_towards(-space.normal);
  const Pose plane = Pose::facing(space.normal * space.offset, space.normal);
  thread_local Clipped points;
  points.clear();
  for (std::size_t i = 0; i < incident.sides().size(); ++i) points.push_back(plane.to_local(incident.corner(i)));
  return manifold_of(points, {plane}, axis, {0, b.radius});
}

template <class Visit>
Manifold with_core(const PlacedCollider& placed, const Visit& visit) {
  if (const auto* prism = std::get_if<Prism>(&placed.collider)) return visit(PrismCore(*prism, placed.pose));
  const auto* rod = std::get_if<RodShape>(&placed.collider);
  return visit(rod != nullptr ? CuboidCore(Cuboid::of(*rod), placed.pose)
                              : CuboidCore(std::get<Cuboid>(placed.collider), placed.pose));
}

}  // namespace

Manifold collide_polyhedra(const PlacedCollider& first, const PlacedCollider& second, double reach) {
  if (std::holds_alternative<HalfSpace>(second.collider)) return reversed(collide_polyhedra(second, first, reach));
  return with_core(second, [&](const auto& b) {
    if (const auto* space = std::get_if<HalfSpace>(&first.collider)) return collide_cores(*space, b, reach);
    return with_core(first, [&](const auto& a) { return collide_cores(a, b, reach); });
  });
}

}  // namespace wobble::physics

#include "sim/fields/blasting.hpp"

namespace wobble::physics {
namespace {

/// The spin, in radians per second, that best fits the pushes on a body's corners. The nearer end leaves faster.
double tumble_of(const Blast& blast, const Compound& solid, const Pose& pose) {
  const Vec2 middle = blast.push_at(pose.origin.xy());
  double moment = 0;
  double inertia = 0;
  for (const Collider& piece : solid.pieces) {
    const auto* outline = std::get_if<ConvexPolygon>(&piece);
    if (outline == nullptr) continue;
    for (const ConvexPolygon::Side& side : outline->sides) {
      const Vec2 arm = pose.vector_to_world(to_vec3(side.corner)).xy();
      moment += cross(arm, blast.push_at(pose.origin.xy() + arm) - middle);
      inertia += dot(arm, arm) + square(outline->radius);
    }
  }
  return inertia > 1e-9 ? moment / inertia : 0;
}

}  // namespace

void blast_gel(const Blast& blast, GelBody& gel, std::vector<Rubble>& rubble) {
  Lattice& lattice = gel.lattice();
  const TopologyPtr before = gel.definition().topology;
  std::vector<Vec3> places(before->grid.size());
  for (PointIndex point = 0; point < places.size(); ++point) places[point] = lattice.position(point);

  gel.carve(blast.centre, blast.radius);
  if (const TopologyPtr& after = gel.definition().topology; after != before) {
    for (const Crumb& crumb : after->crumbs) {
      const Vec3 place = blended(after->grid.blend(crumb.place), [&](PointIndex point) { return places[point]; });
      rubble.push_back({gel.definition().owner, place.xy(), crumb.amount * square(after->grid.spacing)});
    }
  }

  if (gel.type() != BodyType::dynamic) return;
  for (PointIndex point = 0; point < places.size(); ++point) {
    if (!lattice.exists(point) || lattice.inverse_mass(point) == 0) continue;
    if (const Vec2 push = blast.push_at(places[point].xy()); push != Vec2{}) lattice.add_velocity(point, to_vec3(push));
  }
}

bool blast_body(const Blast& blast, Bodies& bodies, BodyId id) {
  const Body& body = bodies[id];
  if (body.type != BodyType::dynamic) return false;
  Course& course = bodies.courses[body.slot];
  const Vec2 push = blast.push_at(course.position.xy());
  if (push == Vec2{}) return false;

  course.velocity += to_vec3(push);
  if (!body.spin_driven) course.spin.z += tumble_of(blast, body.solid, bodies.pose(body.slot)) * (180 / pi);
  bodies.refresh_rows(body.slot);
  return true;
}

}  // namespace wobble::physics

#include "sim/fields/blasts.hpp"

namespace wobble::physics {
namespace {

/// The spin, in radians per second, that best fits the pushes on a body's corners. The nearer end leaves faster.
Vec3 tumble_of(const Blast& blast, const Compound& shape, const Pose& pose) {
  const Vec3 middle = blast.push_at(pose.origin);
  Vec3 moment;
  Mat3 inertia = Mat3::scaling(1e-9);
  for (const Collider& collider : shape.colliders) {
    for_each_corner(collider, [&](Vec3 corner, double radius, std::initializer_list<Vec3> /*neighbours*/) {
      const Vec3 arm = pose.vector_to_world(corner);
      moment += cross(arm, blast.push_at(pose.origin + arm) - middle);
      inertia += Mat3::scaling(dot(arm, arm) + square(radius)) - Mat3::outer(arm, arm);
    });
  }
  return inertia.inverse() * moment;
}

/// Digs the crater, adds what was there to `rubble`, and throws the free points that remain.
void blast_gel(const Blast& blast, GelBody& gel, std::vector<Rubble>& rubble) {
  // A lattice reaches a little past it.
  const Aabb extent = gel.surface().bounds().grown(4 * gel.surface().spacing() + Blast::reach * blast.radius);
  if (!gel.is_awake() && !extent.contains(blast.centre)) return;
  gel.wake();
  Lattice& lattice = gel.lattice();
  const GridBox near = lattice.cells_near(blast.centre, Blast::reach * blast.radius);
  if (blast.digs()) gel.carve(blast, near, rubble);

  if (gel.type() != BodyType::dynamic) return;
  const Grid& grid = gel.surface().topology().grid;
  grid.for_each_in(grid.around(near, 1), [&](PointIndex point) {
    if (lattice.inverse_mass(point) == 0) return;
    const Vec3 push = blast.push_at(lattice.position(point));
    if (push != Vec3{}) lattice.add_velocity(point, push);
  });
}

void blast_bodies(const Blast& blast, RigidWorld& rigid) {
  const Aabb reach = Aabb{blast.centre, blast.centre}.grown(Blast::reach * blast.radius);
  std::vector<Proxy> near = rigid.broad_phase().overlap(reach, Proxy::Kind::collider);
  near.erase(std::ranges::unique(near, {}, &Proxy::owner).begin(), near.end());
  for (const Proxy& proxy : near) {
    const BodyId id{proxy.owner};
    const Body& body = rigid.bodies()[id];
    if (!body.is_dynamic() || !body.filter.collides_with({})) continue;
    const Pose pose = rigid.bodies().pose(body);
    if (const Vec3 push = blast.push_at(pose.origin); push != Vec3{})
      rigid.nudge(id, {push, tumble_of(blast, body.shape, pose)});
  }
}

}  // namespace

void Blasts::detonate(double time, RigidWorld& rigid, Gels& gels, Liquids& liquids, EventStream& stream) {
  rubble.resize(spent);
  rubble.resize(pending.size());
  for (std::size_t i = spent; i < pending.size(); ++i) {
    const Blast& blast = pending[i];
    for (GelBody& gel : gels.list) {
      if (gel.type() != BodyType::disabled) blast_gel(blast, gel, rubble[i]);
    }
    blast_bodies(blast, rigid);
    liquids.blast(blast, time);
    stream.events.push_back({Event::Type::explosion, time, {blast.owner, ObjectId::none}, blast.centre, blast.speed});
  }
  spent = pending.size();
}

}  // namespace wobble::physics

#include "sim/connections.hpp"

#include <algorithm>

#include "sim/dynamics/joints.hpp"

namespace wobble::physics {
namespace {

std::size_t ignoring_end(const std::array<JointEnd, 2>& ends) { return ends[0].index() > ends[1].index() ? 1 : 0; }

CollisionFilter filter_of(const JointEnd& end, const RigidWorld& rigid, const Gels& gels) {
  const auto* body = std::get_if<BodyId>(&end);
  return body != nullptr ? rigid.bodies()[*body].filter : gels.list[index_of(std::get<GelId>(end))].filter();
}

void set_filter_of(const JointEnd& end, const CollisionFilter& filter, RigidWorld& rigid, Gels& gels) {
  if (const auto* body = std::get_if<BodyId>(&end)) return rigid.set_filter(*body, filter);
  gels.list[index_of(std::get<GelId>(end))].set_ignored(filter.ignored);
}

}  // namespace

JointId Connections::add(ObjectId owner, RigidWorld& rigid) {
  list.push_back({owner});
  return rigid.add_joint();
}

bool Connections::connect(JointId id, JointDefinition definition, RigidWorld& rigid, Gels& gels) {
  const auto is_missing = [&](const JointEnd& end) {
    if (const auto* body = std::get_if<BodyId>(&end)) return rigid.bodies()[*body].type == BodyType::disabled;
    const GelBody& gel = gels.list[index_of(std::get<GelId>(end))];
    return gel.type() == BodyType::disabled || gel.surface().topology().pieces == 0;
  };
  if (std::ranges::any_of(definition.ends, is_missing)) return false;

  Connection& connection = list[index_of(id)];
  connection.ends = definition.ends;
  const std::size_t own = ignoring_end(connection.ends);
  CollisionFilter filter = filter_of(connection.ends[own], rigid, gels);
  const bool may_collide = !definition.collide && filter.object != ObjectId::none;
  connection.ignored = may_collide ? filter_of(connection.ends[1 - own], rigid, gels).object : ObjectId::none;
  if (connection.ignored != ObjectId::none) {
    filter.ignored = with_object(filter.ignored, connection.ignored);
    set_filter_of(connection.ends[own], filter, rigid, gels);
  }

  std::array<std::optional<double>, 2> sprung_masses;
  for (std::size_t end = 0; end < 2; ++end) {
    const auto* number = std::get_if<GelId>(&definition.ends[end]);
    if (number == nullptr) continue;
    GelBody& gel = gels.list[index_of(*number)];
    gel.wake();
    sprung_masses[end] = gel.lattice().mass();
    definition.ends[end] =
        gel.attachments.emplace_back(gel.lattice(), gel.surface().topology().grid, definition.anchors[end], rigid)
            .body();
  }
  rigid.connect(id, definition, sprung_masses);
  return true;
}

void Connections::release_ended(double time, RigidWorld& rigid, Gels& gels, EventStream& stream) {
  for (const auto [id, broke] : rigid.take_ended_joints()) {
    const auto& [owner, ends, ignored] = list[index_of(id)];
    const Joint& joint = rigid.state()[id];
    if (broke) {
      const JointJacobian jacobian(rigid.bodies(), joint);
      const auto velocity = [&](std::size_t end) {
        return jacobian.twists[end].at(jacobian.anchors()[end] - rigid.bodies().motion(joint.bodies[end]).position);
      };
      stream.events.push_back({Event::Type::joint_break,
                               time,
                               {owner, ObjectId::none},
                               jacobian.anchors()[0],
                               length(velocity(0) - velocity(1))});
    }
    if (ignored != ObjectId::none) {
      CollisionFilter filter = filter_of(ends[ignoring_end(ends)], rigid, gels);
      filter.ignored = without_object(filter.ignored, ignored);
      set_filter_of(ends[ignoring_end(ends)], filter, rigid, gels);
    }
    for (std::size_t end = 0; end < 2; ++end) {
      const auto* number = std::get_if<GelId>(&ends[end]);
      if (number == nullptr) continue;
      GelBody& gel = gels.list[index_of(*number)];
      std::erase_if(gel.attachments, [&](const Attachment& one) { return one.body() == joint.bodies[end]; });
      rigid.set_type(joint.bodies[end], BodyType::disabled);
      gel.wake();
    }
  }
}

}  // namespace wobble::physics

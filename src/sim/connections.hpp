#pragma once

#include "sim/joint.hpp"
#include "sim/soft/gels.hpp"

namespace wobble::physics {

/// What a joint needs besides its constraint: attachments where its ends are gels, and the filter that lets its two
/// ends pass through each other.
struct Connections {
  struct Connection {
    ObjectId owner = ObjectId::none;
    std::array<JointEnd, 2> ends;
    /// The first of the ends that is a body, or else the first, ignores this object for its sake.
    ObjectId ignored = ObjectId::none;
  };
  /// By JointId.
  std::vector<Connection> list;

  JointId add(ObjectId owner, RigidWorld& rigid);
  /// Does nothing, and returns false, if an end is disabled or has no material left.
  bool connect(JointId id, JointDefinition definition, RigidWorld& rigid, Gels& gels);
  /// Undoes all of it for the joints that have ended, and reports those that broke.
  void release_ended(double time, RigidWorld& rigid, Gels& gels, EventStream& stream);
};

}  // namespace wobble::physics

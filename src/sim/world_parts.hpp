#pragma once

#include "sim/body_goals.hpp"
#include "sim/connections.hpp"
#include "sim/fields/blasts.hpp"
#include "sim/world.hpp"

namespace wobble {

/// All of the world's state. It is apart from World so that the layers above need not compile the solver's headers.
struct World::Parts {
  physics::RigidWorld rigid;
  physics::Bounds bounds;
  physics::Gels gels;
  physics::Connections connections;
  physics::BodyGoals goals;
  physics::Zones zones;
  physics::Liquids liquids;
  physics::Blasts blasts;
  EventStream stream;
  Tick tick = 0;
  /// By object, as far as the last that is a copy.
  std::vector<ObjectId> models;

  ObjectId model_of(ObjectId object) const {
    return index_of(object) < models.size() ? models[index_of(object)] : ObjectId::none;
  }

  physics::GelBody& operator[](GelId id) { return gels.list[index_of(id)]; }

  physics::SolidSources surroundings() const { return {rigid.state(), bounds, gels}; }

  void release_joints() { connections.release_ended(seconds_at(tick), rigid, gels, stream); }

  std::vector<Zone> zones_at(Vec3 point, ObjectId object) const {
    std::vector<Zone> found = zones.near({point, point}, rigid.state().broad_phase);
    if (model_of(object) != ObjectId::none) object = model_of(object);
    std::erase_if(found, [&](const Zone& zone) { return !zone.area.contains(point) || !zone.acts_on(object); });
    return found;
  }
};

}  // namespace wobble

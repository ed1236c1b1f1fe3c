#pragma once

#include <memory>
#include <optional>

#include "draw/space/viewpoint.hpp"
#include "kinds/common/mover.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// What a 3D scene's camera needs beyond its spec: how it frames the objects, and where those are that it follows.
/// Like an actor, it is stepped and copied into snapshots. Nothing simulated depends on it.
class CameraRig {
 public:
  /// One that does nothing, as in a 2D scene.
  CameraRig() = default;
  /// From the world and the cast at time 0. `scene` must outlive it.
  CameraRig(const Scene& scene, World& world, const Cast& cast);

  void advance(const Stage& stage);
  /// Moves to the simulated `time`, which is `share` of the way to `next`'s tick.
  void interpolate(const CameraRig& next, double share, double time);

  Viewpoint at(double clip_time) const;
  /// Where the sun is, unless the scene says.
  Vec3 usual_sun() const { return usual_sun_; }

 private:
  /// Keeps up with a route's leader. The offset is left out, because it runs on the clip's clock.
  struct Follower {
    std::shared_ptr<const Route> route;
    Mover mover;
  };
  static std::optional<Follower> follower_for(const std::optional<Route>& route, const Spawn& spawn);

  const CameraSpec* spec_ = nullptr;
  std::optional<Follower> position_;
  std::optional<Follower> target_;
  Vec3 usual_target_;
  /// From the target to the camera.
  Vec3 usual_offset_;
  Vec3 usual_sun_;
};

}  // namespace wobble

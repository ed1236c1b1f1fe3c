#pragma once

#include <optional>

#include "draw/space/scenery.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// What a scene's camera needs beyond its spec: where the objects are that it follows, and in 3D how it frames them.
/// Like an actor, it is stepped and copied into snapshots. Nothing simulated depends on it.
class CameraRig {
 public:
  CameraRig() = default;
  /// From the world and the cast at time 0. `scene` must outlive it.
  CameraRig(const Scene& scene, World& world, const Actors& actors);

  void advance(const StepContext& tick);
  /// From now on, in place of the scene's.
  void go_by(std::shared_ptr<const Surroundings> surroundings) { surroundings_ = std::move(surroundings); }

  /// A shake that dies away. Its times are clip time.
  struct Jolt {
    double start = 0;
    double duration = 0;
    double amount = 0;

    double amount_at(double time) const {
      return time < start ? 0 : amount * square(saturate(1 - (time - start) / duration));
    }
  };
  /// Of several at once, the strongest counts.
  void jolt(const Jolt& next);

  /// It remembers only its jolts, and how far it lags behind what it follows. So a rig can load what another has saved
  /// at this tick, if the two add the same to a hash here.
  void hash_lag(Hash& hash) const;
  void save(ArchiveWriter& archive) const;
  void load(ArchiveReader& archive, const StepContext& tick);

  /// Moves `share` of the way to `next`'s tick.
  void interpolate(const CameraRig& next, double share);

  bool lags() const { return (position_ && position_->lag > 0) || (target_ && target_->lag > 0); }

  /// Where a point of the scene is seen. One behind the camera is on its own side.
  Vec2 on_canvas(Vec3 point, double clip_time) const;

  /// In 2D: from the scene to the canvas.
  Affine to_canvas(double clip_time) const;

  /// In 3D.
  Viewpoint at(double clip_time) const;
  Lens lens_at(double clip_time) const;
  /// Where the sun is, unless the scene says.
  Vec3 usual_sun() const { return usual_sun_; }

 private:
  /// Keeps up with a route's leader. Its lag runs on the clip's clock, so it catches up even while time is frozen.
  struct Follower {
    ObjectId id = ObjectId::none;
    double lag = 0;
    Vec3 leader;
    /// Where it was itself at the last tick, and the clip time of that.
    Vec3 place;
    double since = 0;

    Vec3 at(double clip_time) const;
  };

  const CameraSpec& camera() const { return surroundings_ ? surroundings_->camera : scene_->camera; }
  std::optional<Follower> follower_for(const std::optional<Route>& route) const;
  Viewpoint steady_at(double clip_time) const;
  /// How far the picture is moved on the canvas.
  Vec2 shake_at(double clip_time) const;

  const Scene* scene_ = nullptr;
  std::shared_ptr<const Surroundings> surroundings_;
  std::vector<Jolt> jolts_;
  std::optional<Follower> position_;
  std::optional<Follower> target_;
  std::optional<Follower> focus_;
  Vec3 usual_target_;
  /// From the target to the camera.
  Vec3 usual_offset_;
  Vec3 usual_sun_;
};

}  // namespace wobble

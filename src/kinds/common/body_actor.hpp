#pragma once

#include "kinds/common/body_spec.hpp"
#include "kinds/common/mover.hpp"

namespace wobble {

/// The part that every object with one rigid body shares: it either leaves the body to the world, or moves it as a
/// kinematic one.
class BodyActor : public Actor {
 public:
  void advance(const StepContext& tick) override;
  double idle_until(double time) const override;
  Whereabouts whereabouts(const World& world) const override;
  void interpolate(const Actor& next, double share, double time, WorldState& world) override;
  Readings read(const FrameContext& frame) const override;
  void hash(const FrameContext& frame, Hash& hash) const override;
  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override;

 protected:
  /// `shape` is the one at time 0; if `shape_changes`, `shape_at` is asked again at every tick.
  BodyActor(const BodySpec& spec, const Spawn& spawn, Shape shape, bool shape_changes, Vec2 ballast = {});

  virtual Shape shape_at(double time) const = 0;
  /// Whether the world moves it at this time.
  virtual bool is_dynamic(double time) const;
  /// Whether `kinematic_state` changes with time.
  virtual bool moves() const;
  /// Its state while it is not dynamic.
  virtual BodyState kinematic_state(double time) const;

  BodyId body() const { return body_; }
  int dimensions() const { return dimensions_; }
  /// From the body's own coordinates to a 2D scene's.
  Affine placement(const FrameContext& frame) const;

 private:
  const BodySpec* spec_;
  int dimensions_;
  bool shape_changes_;
  Mover mover_;
  BodyId body_;
  BodyType type_ = BodyType::disabled;
  bool was_dynamic_ = false;
};

}  // namespace wobble

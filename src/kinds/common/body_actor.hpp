#pragma once

#include "kinds/common/body_spec.hpp"
#include "kinds/common/mover.hpp"
#include "sim/scaled_shape.hpp"

namespace wobble {

/// The part that every object with one rigid body shares: it either leaves the body to the world, or moves it as a
/// kinematic one.
class BodyActor : public Actor {
 public:
  void bind(const ObjectSpec& spec) override;
  void revise(const StepContext& tick) override;
  void advance(const StepContext& tick) override;
  double idle_until(double time) const override;
  std::vector<JointEnd> free_parts() const override;
  Whereabouts whereabouts(const World& world) const override;
  Vec3 centre(const World& world) const override;
  JointEnd joint_end(const StepContext& tick, Vec3 anchor) const override;
  void interpolate(const Actor& next, double share, double time, WorldState& world) override;
  Readings read(const FrameContext& frame) const override;
  void hash(const FrameContext& frame, Hash& hash) const override;
  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override;

  BodyId body() const { return body_; }
  /// Whether its own keys move it or change its shape.
  virtual bool moves() const;
  Shape scaled_shape_at(double time) const { return scaled_shape(shape_at(time), spec_->scale_at(time)); }
  /// Where its keys put it in its group, at any time. It must not be a follower.
  BodyState written_state(double time) const;

  static auto members(auto& self) {
    return std::tie(self.shape_changes_, self.mover_, self.body_, self.type_, self.was_dynamic_, self.is_placed_);
  }

 protected:
  struct Weighting {
    /// In 2D: from the shape's centroid to the centre of mass.
    Vec2 ballast;
    /// Of the object's `mass`, if that has other bodies too.
    double mass_share;
  };

  /// `shape` is the one at time 0; if `shape_changes`, `shape_at` is asked again at every tick.
  BodyActor(const BodySpec& spec, const Spawn& spawn, Shape shape, bool shape_changes,
            const Weighting& weighting = {{}, 1});

  /// As its spec is now. See the constructor.
  virtual bool shape_changes() const { return false; }
  /// As it is written, without its `scale`.
  virtual Shape shape_at(double time) const = 0;
  virtual void update_shape(const StepContext& tick);
  /// Whether it touches things at this time.
  virtual bool takes_part(double time) const;
  /// Whether the world moves it at this time.
  virtual bool is_dynamic(double time) const;
  /// Its state while it is not dynamic, in the coordinates that it is written in.
  virtual BodyState kinematic_state(double time) const;

  const Transform& transform() const { return mover_.transform(); }
  int dimensions() const { return dimensions_; }
  /// From the body's own coordinates to a 2D scene's.
  Affine placement(const FrameContext& frame) const;

 private:
  /// `kinematic_state` in the world.
  BodyState guided_state(double time) const;

  const BodySpec* spec_;
  int dimensions_;
  bool shape_changes_;
  Mover mover_;
  BodyId body_;
  BodyType type_ = BodyType::disabled;
  bool was_dynamic_ = false;
  bool is_placed_ = false;
};

}  // namespace wobble
